package ui

import (
	"tetris/internal/term"
	"tetris/internal/ui/board"
	"tetris/internal/ui/view"
)

// size is that of the board, with a row for the bar if the window has one.
func (w *watch) size(d term.Display) term.Size {
	size := board.Size(w.playback.Game, d)
	if size.Rows < d.Rows {
		size.Rows++
	}
	return size
}

// Layout implements term.Scene.
func (w *watch) Layout(d term.Display) term.Size { return w.warning.Grow(d, w.size(d)) }

// Draw implements term.Scene.
func (w *watch) Draw(c *term.Canvas) {
	p, d := w.playback, &c.Display
	if w.help {
		view.Dialog(c, view.Area{Size: c.Size}, w.allKeys(d))
		return
	}
	state := view.Line{Key: "Replay", Text: w.label()}
	if p.AtEnd() {
		state.Text = "ended"
	}
	notes := []view.Line{state}
	if p.Game.Seats() == 1 {
		notes = append(notes, view.Line{Key: "By", Text: d.Truncate(p.Replay.Name, 16)})
	}
	b := board.Board{State: &p.State, Look: w.app.look(w.paused || p.AtEnd()), Legend: w.legend(d), Notes: notes}
	bar := view.SeekBar{Now: p.Now().Duration(), End: p.End.Duration(), Theme: w.app.Settings.Theme}
	if p.Game.Bot > 0 {
		b.Names[0] = p.Replay.Name
	}
	if w.review != nil {
		w.review.decorate(&b, *d, p.End)
		bar.Flags = w.review.times()
	}
	b.Draw(c)
	rows := w.size(*d).Rows
	if rows > board.Size(p.Game, *d).Rows {
		bar.Draw(c, rows-1)
	}
	w.warning.Draw(c, rows)
}

func arrows(d *term.Display) (sideways, upDown string) {
	if d.ASCII {
		return "Left Right", "Up Down"
	}
	return "← →", "↑ ↓"
}

func (w *watch) legend(d *term.Display) []view.Line {
	sideways := "← →"
	if d.ASCII {
		sideways = "Right"
	}
	review := view.Line{Key: "V", Text: "review"}
	if w.review != nil {
		review = view.Line{Key: "N B", Text: "mistake"}
	}
	return []view.Line{
		{Key: "Space", Text: "pause"},
		{Key: sideways, Text: "seek"},
		{Key: "+ -", Text: "speed"},
		{Key: "< >", Text: "piece"},
		{Key: "T", Text: "take over"},
		review,
		{Key: "Esc", Text: w.app.escLabel()},
		{Key: "?", Text: "all keys"},
	}
}

func (w *watch) allKeys(d *term.Display) []view.Line {
	sideways, upDown := arrows(d)
	return []view.Line{
		view.Title("REPLAY"),
		{Key: "Space", Text: "Pause or play"},
		{Key: sideways, Text: "Five seconds"},
		{Key: "+ - " + upDown, Text: "Speed"},
		{Key: "< > , .", Text: "One piece"},
		{Key: "0 to 9", Text: "That many tenths in"},
		{Key: "Home End", Text: "Start, end"},
		{Key: "T Enter", Text: "Take over, unranked"},
		{Key: "V", Text: "Review by the bot"},
		{Key: "N B", Text: "Next, previous mistake"},
		{Key: "Esc", Text: "Leave"},
		view.Hint("Press any key"),
	}
}

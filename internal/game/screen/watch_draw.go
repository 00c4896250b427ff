package screen

import (
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// size is that of the board, with a row for the bar if the window has one.
func (w *watch) size(d tui.Display) tui.Size {
	size := draw.Size(w.playback.Game, d)
	if size.Rows < d.Rows {
		size.Rows++
	}
	return size
}

// Layout implements tui.Scene.
func (w *watch) Layout(d tui.Display) tui.Size { return w.warning.Grow(d, w.size(d)) }

// Draw implements tui.Scene.
func (w *watch) Draw(c *tui.Canvas) {
	p, d := w.playback, &c.Display
	if w.help {
		c.Dialog(tui.Area{Size: c.Size}, w.allKeys(d))
		return
	}
	state := tui.Line{Key: "Replay", Text: w.label()}
	if p.AtEnd() {
		state.Text = "ended"
	}
	notes := []tui.Line{state}
	if p.Game.Seats() == 1 {
		notes = append(notes, tui.Line{Key: "By", Text: d.Truncate(p.Replay.Name, 16)})
	}
	b := draw.Board{State: &p.State, Look: w.app.look(w.paused || p.AtEnd()), Legend: w.legend(d), Notes: notes}
	bar := draw.SeekBar{Now: p.Now().Duration(), End: p.End.Duration(), Theme: w.app.Settings.Theme}
	if p.Game.Bot > 0 {
		b.Names[0] = p.Replay.Name
	}
	if w.review != nil {
		w.review.decorate(&b, *d, p.End)
		bar.Flags = w.review.times()
	}
	b.Draw(c)
	rows := w.size(*d).Rows
	if rows > draw.Size(p.Game, *d).Rows {
		bar.Draw(c, rows-1)
	}
	w.warning.Draw(c, rows)
}

func arrows(d *tui.Display) (sideways, upDown string) {
	if d.ASCII {
		return "Left Right", "Up Down"
	}
	return "← →", "↑ ↓"
}

func (w *watch) legend(d *tui.Display) []tui.Line {
	sideways := "← →"
	if d.ASCII {
		sideways = "Right"
	}
	review := tui.Line{Key: "V", Text: "review"}
	if w.review != nil {
		review = tui.Line{Key: "N B", Text: "mistake"}
	}
	return []tui.Line{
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

func (w *watch) allKeys(d *tui.Display) []tui.Line {
	sideways, upDown := arrows(d)
	return []tui.Line{
		tui.Title("REPLAY"),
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
		tui.Prompt("Press any key"),
	}
}

package watch

import (
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// size is that of the board, with a row for the bar if the window has one.
func (s *Screen) size(d tui.Display) tui.Size {
	size := draw.Size(s.playback.Game, d)
	if size.Rows < d.Rows {
		size.Rows++
	}
	return size
}

// Layout implements tui.Scene.
func (s *Screen) Layout(d tui.Display) tui.Size { return s.warning.Grow(d, s.size(d)) }

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	p, d := s.playback, &c.Display
	if s.help {
		c.Dialog(tui.Area{Size: c.Size}, s.allKeys(d))
		return
	}
	state := tui.Line{Key: "Replay", Text: s.clock.Label()}
	if p.AtEnd() {
		state.Text = "ended"
	}
	notes := []tui.Line{state}
	if !p.Game.Mode.IsMatch() {
		notes = append(notes, tui.Line{Key: "By", Text: d.Truncate(p.Replay.Name, 16)})
	}
	b := draw.Board{State: &p.State, Look: draw.LookOf(s.host.Settings(), s.clock.Paused || p.AtEnd()), Legend: s.legend(d), Notes: notes}
	bar := draw.SeekBar{Now: p.Now().Duration(), End: p.End.Duration(), Theme: s.host.Settings().Theme}
	if s.review != nil {
		s.review.decorate(&b, *d, p.End)
		bar.Flags = s.review.times()
	}
	b.Draw(c)
	rows := s.size(*d).Rows
	if rows > draw.Size(p.Game, *d).Rows {
		bar.Draw(c, rows-1)
	}
	s.warning.Draw(c, rows)
}

func (s *Screen) legend(d *tui.Display) []tui.Line {
	sideways := "← →"
	if d.ASCII {
		sideways = "Right"
	}
	review := tui.Line{Key: "V", Text: "review"}
	if s.review != nil {
		review = tui.Line{Key: "N B", Text: "mistake"}
	}
	return []tui.Line{
		{Key: "Space", Text: "pause"},
		{Key: sideways, Text: "seek"},
		{Key: "+ -", Text: "speed"},
		{Key: "< >", Text: "piece"},
		{Key: "T", Text: "take over"},
		review,
		{Key: "Esc", Text: s.host.EscLabel()},
		{Key: "?", Text: "all keys"},
	}
}

func (s *Screen) allKeys(d *tui.Display) []tui.Line {
	sideways, upDown := screen.KeyLabels(d, "left", "right"), screen.KeyLabels(d, "up", "down")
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

package watch

import (
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

func (s *Screen) gameView() draw.GameView {
	p := s.playback
	view := draw.GameView{State: &p.State, Look: s.clock.Look(s.host.Settings())}
	view.Viewer, _ = p.Replay.OwnSeat()
	if p.AtEnd() {
		view.SinceStop = max(s.clock.SinceStop(p.End), 1)
		view.Look.Effects = view.Look.Effects && p.Ended()
	}
	return view
}

// pictureSize returns the size of the game, or of the mistake that is shown in its place.
func (s *Screen) pictureSize(d tui.Display) tui.Size {
	if s.showsMistake() {
		return s.mistakeSize(d)
	}
	return draw.Size(s.playback.Game, s.gameView().Look, d)
}

// size adds a row for the seek bar, if the window has a row to spare.
func (s *Screen) size(d tui.Display) tui.Size {
	size := s.pictureSize(d)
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
	picture, rows := s.pictureSize(*d), s.size(*d).Rows
	if s.showsMistake() {
		s.drawMistake(c, tui.Area{Size: picture})
	} else {
		s.drawGame(c)
	}
	if rows > picture.Rows {
		bar := draw.SeekBar{Now: p.Now().Duration(), End: p.End.Duration(), Theme: s.host.Settings().Theme}
		if s.review != nil {
			bar.Flags = s.review.times()
		}
		bar.Draw(c, rows-1)
	}
	s.warning.Draw(c, rows)
}

func (s *Screen) drawGame(c *tui.Canvas) {
	p, d, view := s.playback, &c.Display, s.gameView()
	view.Legend, view.Notes = s.legend(d), []tui.Line{{Key: "Replay", Text: s.clock.Label()}}
	if p.AtEnd() {
		view.Notes[0].Text = "ended"
	}
	isMatch := p.Game.Mode.IsMatch()
	if !isMatch {
		view.Notes = append(view.Notes, tui.Line{Key: d.T("By"), Text: d.Truncate(p.Replay.Name, 16), Verbatim: true})
	}
	if s.review != nil {
		view.Notes = s.review.addNote(view.Notes, p.End)
	}
	place := view.Draw(c)
	if s.refusal != nil {
		c.Dialog(tui.Area{Size: c.Size}, []tui.Line{tui.Title("REVIEW"), {Text: s.refusal.Error()}})
	} else if isMatch && p.Ended() {
		c.Dialog(place, draw.MatchResult(d, &p.State))
	}
}

// sidewaysKeys names the left and right arrows in a narrow legend.
func sidewaysKeys(d *tui.Display) string {
	if d.ASCII {
		return "Right"
	}
	return "← →"
}

func (s *Screen) legend(d *tui.Display) []tui.Line {
	review := tui.Line{Key: "V", Text: "review"}
	if s.review != nil {
		review = tui.Line{Key: "N B", Text: "mistake"}
	}
	return []tui.Line{
		tui.Hint("Space", "pause"),
		tui.Hint(sidewaysKeys(d), "seek"),
		tui.Hint("+ -", "speed"),
		tui.Hint("< >", "piece"),
		tui.Hint("T", "take over"),
		review,
		tui.Hint("Esc", s.host.EscLabel()),
		tui.Hint("?", "all keys"),
	}
}

func (s *Screen) allKeys(d *tui.Display) []tui.Line {
	sideways, upDown := screen.KeyLabels(d, "left", "right"), screen.KeyLabels(d, "up", "down")
	return []tui.Line{
		tui.Title("REPLAY"),
		tui.Hint("Space", "Pause or play"),
		tui.Hint(sideways, "Five seconds"),
		tui.Hint("+ - "+upDown, "Speed"),
		tui.Hint("< > , .", "One piece"),
		tui.Hint("0 to 9", "That many tenths in"),
		tui.Hint("Home End", "Start, end"),
		tui.Hint("T Enter", "Take over, unranked"),
		tui.Hint("V", "Review by the bot"),
		tui.Hint("N B", "Next, previous mistake"),
		tui.Hint("Esc", "Leave"),
		tui.Prompt("Press any key"),
	}
}

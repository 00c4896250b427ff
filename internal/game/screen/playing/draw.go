package playing

import (
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// layout is what differs between the mode.Layouts.
type layout interface {
	// drawPlay paints a game that is not over, and returns the place for a dialog.
	drawPlay(c *tui.Canvas) tui.Area
	drawEnd(c *tui.Canvas)

	// summary is the line to print on exit.
	summary(*tui.Catalog) string
}

const replayIsFull = "THE REPLAY IS FULL"

var layouts = [mode.Layouts]func(*Screen) layout{
	mode.CourseLayout: func(s *Screen) layout { return classicLayout{s} },
	mode.ModernLayout: newModernLayout,
	mode.NESLayout:    newModernLayout,
	mode.VersusLayout: func(s *Screen) layout { return versusLayout{s} },
}

func (s *Screen) warning() draw.Warning {
	if s.host.IsGuest() && s.session.Match.Over() {
		return draw.Warning{Brief: screen.BriefGuestNote, Full: screen.GuestNote}
	}
	brief, full := s.host.Records().Warning()
	return draw.Warning{Brief: brief, Full: full}
}

func (s *Screen) isClassic() bool { return s.session.Match.Game.Mode.Layout == mode.CourseLayout }

// previews is the most coming pieces that the player sees. The setting is only for the modern modes.
func (s *Screen) previews() int {
	if s.isClassic() {
		return engine.MaxPreviews
	}
	return s.host.Settings().Previews
}

func (s *Screen) size(d tui.Display) tui.Size {
	return draw.PlayingSize(s.session.Match.Game, draw.LookOf(s.host.Settings()), d)
}

// Layout implements tui.Scene.
func (s *Screen) Layout(d tui.Display) tui.Size { return s.warning().Grow(d, s.size(d)) }

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	m, warning, rows := s.session.Match, s.warning(), s.size(c.Display).Rows
	if m.Over() {
		s.layout.drawEnd(c)
		warning.Draw(c, rows)
		return
	}
	place := tui.Area{Size: c.Size}
	if !s.help || s.isClassic() { // In the modern modes, the list of keys replaces the game.
		place = s.layout.drawPlay(c)
	}
	warning.Draw(c, rows)
	switch {
	case s.help:
		c.Dialog(place, s.helpLines(&c.Display))
	case s.showsPause():
		lines := []tui.Line{tui.Title("PAUSED"), tui.Prompt("Press any key")}
		if s.notice != "" {
			lines = append(lines, tui.Line{}, tui.Line{Text: s.notice})
		} else if warning.Full != "" && c.Rows == rows {
			lines = append(lines, tui.Line{}, tui.Line{Text: warning.Full})
		}
		c.Dialog(place, lines)
	}
}

// gameView is the game with what every layout shows around it.
func (s *Screen) gameView() draw.GameView {
	m := s.session.Match
	view := draw.GameView{State: &m.State, FewFrames: s.host.Crowded(), Look: draw.LookOf(s.host.Settings())}
	if m.Over() {
		view.SinceStop = play.TimeOf(s.now - s.endedAt)
	}
	view.Look.Effects = view.Look.Effects && !view.FewFrames && m.Closed == replay.Open && (m.Ended() || !m.Paused())
	view.Banner, _ = s.banner()
	view.Hint, _ = s.session.Hint()
	if s.session.Ranking().LostRank() {
		view.Notes = []tui.Line{{Key: "Unranked"}}
	}
	return view
}

// fault describes the keys wasted on the last piece, unless two people share the keyboard.
func (s *Screen) fault(d *tui.Display) string {
	if s.sharesKeyboard() {
		return ""
	}
	return screen.LiveFault(d, s.host.Settings(), s.session.Match.Player())
}

// sinceEffects is how long ago the last effects of a game that is over ended. It is
// negative until then.
func (s *Screen) sinceEffects() play.Time {
	view := s.gameView()
	if view.Look.Effects {
		return view.SinceStop - draw.FinalEffectsTime
	}
	return view.SinceStop
}

func (s *Screen) deadlineAfterEnd() time.Duration {
	view, since := s.gameView(), s.sinceEffects()
	switch {
	case since < 0:
		return nextAfterglowFrame(view, s.endedAt)
	case view.Look.Effects && since < draw.CelebrationTime && s.celebrates():
		return s.now + (draw.CelebrationStep - since%draw.CelebrationStep).Duration()
	}
	return tui.Never
}

// nextAfterglowFrame is when to draw the next frame of the effects that outlast a game.
func nextAfterglowFrame(view draw.GameView, endedAt time.Duration) time.Duration {
	return endedAt + min(view.NextRedraw()-view.State.Now(), draw.FinalEffectsTime).Duration()
}

// scoreSummary starts the line that a game of one seat leaves on the terminal.
func (s *Screen) scoreSummary(c *tui.Catalog) string {
	game := s.session.Ranking()
	if game.LostRank() {
		return c.Sprintf("Score: %d (unranked)", game.Result.Score)
	}
	return c.Sprintf("Score: %d", game.Result.Score)
}

// recordSummary is the part of that line which gives the record.
func (s *Screen) recordSummary(c *tui.Catalog) string {
	record := "unknown"
	if best, _ := s.session.Record(); s.host.Records().Readable() {
		record = text.Achievement(s.session.Match.Game.Mode.Rank, best)
	}
	return "  " + c.Sprintf("Record: %v", record)
}

// Summary is the line to leave on the terminal.
func (s *Screen) Summary(c *tui.Catalog) string {
	if s.session.Resumable() {
		return s.layout.summary(c) + "  " + c.Translate("To go on: tetris resume")
	}
	return s.layout.summary(c)
}

package playing

import (
	"fmt"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/report"
	"tetris/internal/tui"
)

// layout is what differs between the mode.Layouts.
type layout interface {
	// drawPlay paints a game that is not over, and returns the place for a dialog.
	drawPlay(c *tui.Canvas) tui.Area
	drawEnd(c *tui.Canvas)
	// previews is how many coming pieces the player sees.
	previews() int
	summary() string
}

var layouts = [mode.Layouts]func(*Screen) layout{
	mode.CourseLayout: func(s *Screen) layout { return course{s} },
	mode.ModernLayout: newModern,
	mode.VersusLayout: func(s *Screen) layout { return versus{s} },
}

func (s *Screen) warning() draw.Warning {
	brief, full := s.host.Records().Warning()
	return draw.Warning{Brief: brief, Full: full}
}

// Layout implements tui.Scene.
func (s *Screen) Layout(d tui.Display) tui.Size {
	return s.warning().Grow(d, draw.Size(s.session.Match.Game, d))
}

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	m, warning := s.session.Match, s.warning()
	rows := draw.Size(m.Game, c.Display).Rows
	if m.Over() {
		s.layout.drawEnd(c)
		warning.Draw(c, rows)
		return
	}
	place := s.layout.drawPlay(c)
	warning.Draw(c, rows)
	switch {
	case s.help:
		c.Dialog(place, s.helpLines(&c.Display))
	case m.Paused():
		lines := []tui.Line{tui.Title("PAUSED"), tui.Prompt("Press any key")}
		if s.notice != "" {
			lines = append(lines, tui.Line{}, tui.Line{Text: s.notice})
		} else if warning.Full != "" && c.Rows == rows {
			lines = append(lines, tui.Line{}, tui.Line{Text: warning.Full})
		}
		c.Dialog(place, lines)
	}
}

// board is the game with what every layout shows around it.
func (s *Screen) board() draw.Board {
	m := s.session.Match
	b := draw.Board{State: &m.State, Look: draw.LookOf(s.host.Settings(), m.Paused())}
	if place, known := s.session.Hint(); known {
		b.Marks = []draw.Mark{{Piece: place, Good: true}}
	}
	if s.session.Ranking().LostRank() {
		b.Notes = []tui.Line{{Key: "Unranked"}}
	}
	return b
}

// scoreSummary starts the line that a game of one seat leaves on the terminal.
func (s *Screen) scoreSummary() string {
	game := s.session.Ranking()
	if game.LostRank() {
		return fmt.Sprintf("Score: %d (unranked)", game.Result.Score)
	}
	return fmt.Sprintf("Score: %d", game.Result.Score)
}

// recordSummary ends it.
func (s *Screen) recordSummary() string {
	if !s.host.Records().Readable() {
		return "  Record: unknown"
	}
	record, _ := s.session.Record()
	return "  Record: " + report.Achievement(s.session.Match.Game.Mode.Rank, record)
}

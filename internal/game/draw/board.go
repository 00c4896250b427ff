package draw

import (
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Board is a game with what is shown around it. Playing, watching and exporting all
// draw through it.
type Board struct {
	State *match.State
	Look  Look
	// Bare leaves out the keys and the record.
	Bare bool
	// Legend lists the keys. Without it the classic game shows its own.
	Legend []tui.Line
	// Notes go under the figures. The classic game has room for the first, in
	// place of Record, which is negative if it is unknown.
	Notes  []tui.Line
	Record int
	Marks  []Mark
}

// layouts has how each mode.Layout is measured and drawn.
var layouts = [mode.Layouts]struct {
	size func(mode.Game, tui.Display) tui.Size
	draw func(Board, *tui.Canvas) tui.Area
	// timed is set if it shows a clock and fading callouts.
	timed bool
}{
	mode.CourseLayout: {
		size: func(_ mode.Game, d tui.Display) tui.Size { return ClassicSize(d) },
		draw: func(b Board, c *tui.Canvas) tui.Area { return b.classic().Draw(c) },
	},
	mode.ModernLayout: {
		size:  func(_ mode.Game, d tui.Display) tui.Size { return ModernSize(d) },
		draw:  func(b Board, c *tui.Canvas) tui.Area { return b.modern().Draw(c) },
		timed: true,
	},
	mode.VersusLayout: {
		size:  func(g mode.Game, d tui.Display) tui.Size { return VersusSize(len(g.Seats), d) },
		draw:  func(b Board, c *tui.Canvas) tui.Area { return b.versus().Draw(c) },
		timed: true,
	},
}

// Size returns the size of a game's layout on a display.
func Size(game mode.Game, d tui.Display) tui.Size { return layouts[game.Mode.Layout].size(game, d) }

// Draw paints the board, and returns the place for a dialog.
func (b Board) Draw(c *tui.Canvas) tui.Area { return layouts[b.State.Game.Mode.Layout].draw(b, c) }

func (b Board) classic() Classic {
	return Classic{
		Game: &b.State.Player().Game, Theme: b.Look.Theme, Record: b.Record, Marks: b.Marks,
		Guest: b.Bare || b.Legend != nil, Legend: b.Legend, Notes: b.Notes,
	}
}

func (b Board) modern() Modern {
	game, p := b.State.Game, b.State.Player()
	return Modern{
		Well:    Well{Player: p, Look: b.Look, Marks: b.Marks},
		Title:   GameTitle(game),
		Figures: append(append(figures(game.Mode, p), tui.Line{}), b.Notes...),
		Legend:  b.Legend,
	}
}

// NextRedraw is when the board changes though the game does not, or play.Never.
func NextRedraw(s *match.State) play.Time {
	if !layouts[s.Game.Mode.Layout].timed || s.Ended() {
		return play.Never
	}
	next := (s.Now()/clockStep + 1) * clockStep
	for seat := range s.Seats {
		if change := NextChange(&s.Seats[seat].Player); change != play.Never {
			next = min(next, s.Round.Began+change)
		}
	}
	return next
}

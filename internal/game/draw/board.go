package draw

import (
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Board is a game with what is shown around it.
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
	// Names, where not empty, are those of the two players of a match.
	Names [2]string
}

// Size returns the size of the layout that suits a display.
func Size(game mode.Game, d tui.Display) tui.Size {
	switch {
	case game.Mode == mode.Classic:
		return ClassicSize(d)
	case game.Seats() == 2:
		return VersusSize(d)
	}
	return ModernSize(d)
}

// Draw paints the board, and returns the place for a dialog.
func (b Board) Draw(c *tui.Canvas) tui.Area {
	game, p := b.State.Game, b.State.Player()
	if game.Seats() == 2 {
		return b.versus().Draw(c)
	}
	if game.Mode == mode.Classic {
		v := Classic{Game: &p.Game, Theme: b.Look.Theme, Record: b.Record, Legend: b.Legend, Notes: b.Notes, Marks: b.Marks}
		v.Guest = b.Bare || b.Legend != nil
		return v.Draw(c)
	}
	return Modern{
		Well:    Well{Player: p, Look: b.Look, Marks: b.Marks},
		Title:   GameTitle(game),
		Figures: append(append(figures(game.Mode, p), tui.Line{}), b.Notes...),
		Legend:  b.Legend,
	}.Draw(c)
}

// NextRedraw is when the board changes though the game does not, or play.Never.
func NextRedraw(s *match.State) play.Time {
	if s.Game.Mode == mode.Classic || s.Ended() {
		return play.Never
	}
	next := (s.Now()/clockStep + 1) * clockStep
	for seat := range s.Game.Seats() {
		if change := NextChange(&s.Players[seat]); change != play.Never {
			next = min(next, s.Rounds.Began+change)
		}
	}
	return next
}

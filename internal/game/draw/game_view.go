// Package draw draws wells, panels and effects. It knows nothing of keys, and has no
// clock: each function paints what it is given.
package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// GameView is a game with what is shown around it. Playing, watching and exporting all
// draw through it.
type GameView struct {
	State *match.State
	Look  Look
	// Viewer is the seat that is drawn first. In a match of more than two, only its well is at full
	// size.
	Viewer int
	// SinceStop is how long ago the game's clock stopped. Effects go on after the clock has stopped.
	SinceStop play.Time
	// FewFrames asks for one frame a second, besides those of the game's own changes.
	FewFrames bool
	// HideKeys leaves out the legend and the record.
	HideKeys bool
	// Legend lists the keys. If it is nil, the classic game shows the course's legend.
	Legend []tui.Line
	// Notes go under the figures. The classic game shows only the first note, in place of Record.
	// Record is negative if it is unknown.
	Notes  []tui.Line
	Record int
	// WellNote is a remark shown in the classic game's well.
	WellNote string
	// Hint, Concealed, Banner and Footnote are as in Well.
	Hint             engine.Piece
	Concealed        bool
	Banner, Footnote string
}

// Size returns the size of a game's largest layout that fits a display, or of its smallest.
func Size(game mode.Game, look Look, d tui.Display) tui.Size {
	switch game.Mode.Layout {
	case mode.CourseLayout:
		return classicSize(d)
	case mode.VersusLayout:
		return versusLayoutOf(game, look, d).sizeOn(d)
	case mode.NESLayout:
		return nesLayoutOf(game.Mode.Config.Rules, look, d).size()
	}
	return modernLayoutOf(game.Mode.Config.Rules, look, d).size()
}

// Draw paints the game, and returns the place for a dialog.
func (v GameView) Draw(c *tui.Canvas) tui.Area {
	v.Legend, v.Notes = c.Display.Translated(v.Legend), c.Display.Translated(v.Notes)
	switch v.State.Game.Mode.Layout {
	case mode.CourseLayout:
		return classic{v}.draw(c)
	case mode.VersusLayout:
		return versus{v}.draw(c)
	case mode.NESLayout:
		return nes{v}.draw(c)
	}
	return v.modern(&c.Display).draw(c)
}

// NextRedraw returns when the picture next changes although the game does not, or play.Never. The time
// is on the game's clock, with SinceStop added.
func (v GameView) NextRedraw() play.Time {
	if v.SinceStop >= FinalEffectsTime {
		return play.Never
	}
	var next play.Time
	switch v.State.Game.Mode.Layout {
	case mode.CourseLayout:
		next = classic{v}.nextChange()
	case mode.NESLayout:
		next = nes{v}.nextChange()
	default:
		next = v.nextInWells()
	}
	if v.FewFrames && next != play.Never {
		return (next + play.Second - 1) / play.Second * play.Second
	}
	return next
}

// Well returns the well of a seat.
func (v GameView) Well(seat int) Well {
	s := v.State
	p := &s.Seats[seat].Player
	w := Well{Player: p, Look: v.Look, Concealed: v.Concealed, Banner: v.Banner}
	w.SinceStop = s.Now() - s.Round.Began - p.Now() + v.SinceStop
	if seat == v.Viewer {
		w.Hint, w.Footnote = v.Hint, v.Footnote
	}
	if s.Game.Linked && !p.Ended() && !s.Ended() { // A remote field may lag, and its effects must lag with it.
		w.SinceStop = 0
	}
	if s.Game.Mode.Layout == mode.NESLayout {
		w.nes = nesColoursOf(&p.Game)
	}
	return w
}

func (v GameView) modern(d *tui.Display) modern {
	game, p := v.State.Game, v.State.Player()
	return modern{
		Well: v.Well(0), title: GameTitle(d, game), headline: headlineOf(p), legend: v.Legend,
		figures: append(append(figures(game.Mode, p), tui.Line{}), v.Notes...),
	}
}

func (v GameView) nextInWells() play.Time {
	s, next := v.State, play.Never
	if !s.Ended() && v.SinceStop == 0 {
		next = (s.Now()/clockStep + 1) * clockStep
	}
	for seat := range s.Seats {
		if isCrowd(s.Game) && seat != v.Viewer { // a small well has no effects
			continue
		}
		if change := v.Well(seat).NextChange(); change != play.Never && s.Round.Began+change > s.Now()+v.SinceStop {
			next = min(next, s.Round.Began+change)
		}
	}
	return next
}

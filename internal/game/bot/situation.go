// Package bot is the computer player. It searches copies of the field for a good
// place, and then finds the keys that lead there.
//
// It sees what a player sees. Its budget is counted in positions and its arithmetic
// is in integers, so a seed gives the same game on every machine.
package bot

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Motion is how a piece may travel.
type Motion uint8

const (
	// Free is any sequence of moves, turns and steps down.
	Free Motion = iota
	// Heavy is the same under very fast gravity: a piece moves only while it rests.
	Heavy
	// Straight is a form and a column, dropped from above, as in research papers.
	Straight
)

// Situation is what a player can see when choosing.
type Situation struct {
	Rules  *engine.Rules
	Motion Motion
	Field  engine.Field
	Piece  engine.Piece
	Next   [engine.MaxPreviews]engine.Piece
	// Previews is how many of Next are known.
	Previews int
	Held     engine.Kind
	// CanHold is for the piece in play. Later ones can be held if the rules have a hold.
	CanHold bool
	Streak  engine.Streak

	// Incoming is the rows of garbage that wait to rise. LinesToGo is the lines left to
	// the goal, or 0 if there is none.
	Incoming, LinesToGo int
	// Garbage is how many of the lowest rows must be cleared. That ends the game, unless
	// there is MoreGarbage to come.
	Garbage     int
	MoreGarbage bool
}

// See returns the situation in an untimed game.
func See(g *engine.Game, motion Motion) Situation {
	s := Situation{
		Rules: g.Rules, Motion: motion, Field: g.Field, Piece: g.Piece,
		Held: g.Held, CanHold: g.CanHold(), Streak: g.Streak,
	}
	for ; s.Previews < g.Rules.Dealing.Previews && g.Next(s.Previews).Kind != engine.None; s.Previews++ {
		s.Next[s.Previews] = g.Next(s.Previews)
	}
	return s
}

// SeePlayer returns the situation in a timed game.
func SeePlayer(p *play.Player) Situation {
	s := See(&p.Game, motionOf(p))
	s.Incoming, s.Garbage, s.MoreGarbage = p.Incoming(), p.GarbageShown(), p.GarbageLeft > p.GarbageShown()
	if goal := p.Config().Goal.Lines; goal > 0 && p.GarbageLeft == 0 {
		s.LinesToGo = goal - p.Game.Lines
	}
	return s
}

// With less than heavyGravity for a row, a piece lands before it can be steered.
const heavyGravity = 30 * play.Millisecond

func motionOf(p *play.Player) Motion {
	if p.Gravity() < heavyGravity {
		return Heavy
	}
	return Free
}

// Placement is where a piece comes to rest, and the spin that it would score.
type Placement struct {
	Piece engine.Piece
	Spin  engine.Spin
}

// Choice is a placement, of the piece in play or of the one that Hold brings.
type Choice struct {
	Placement
	Hold bool
}

// turnsOf lists the turns that the bot uses. It does without the half turn.
func turnsOf(r *engine.Rules) []engine.Turn {
	if r.ClockwiseOnly {
		return quarterTurns[:1]
	}
	return quarterTurns[:]
}

var quarterTurns = [...]engine.Turn{engine.Clockwise, engine.Anticlockwise}

// SameCells reports whether two pieces cover the same cells.
func SameCells(r *engine.Rules, a, b engine.Piece) bool {
	return sameColumns(r, a, b) && a.Y+r.Form(a).Min.Y == b.Y+r.Form(b).Min.Y
}

func sameColumns(r *engine.Rules, a, b engine.Piece) bool {
	one, other := r.Form(a), r.Form(b)
	return a.X+one.Min.X == b.X+other.Min.X && one.Rows == other.Rows
}

package play

import "tetris/internal/engine"

// Action is something that a player does.
type Action uint8

// Replays store these numbers, so they never change.
const (
	// Left, Right and Down are taps: one step each.
	Left Action = iota
	Right
	Down
	Drop
	TurnClockwise
	TurnAnticlockwise
	TurnHalf
	Hold
	Undo
	// A press steps once and then repeats, as Handling says, until its release.
	PressLeft
	PressRight
	PressDown
	ReleaseLeft
	ReleaseRight
	ReleaseDown

	// Actions is the number of those that keys make.
	Actions = iota
)

// These actions come from the referee of a networked match, not from keys.
// Number 15 is reserved by the replay format.
const (
	// Receive queues an attack. It needs a number of rows, so it is applied
	// by Player.Receive and not by Player.Apply.
	Receive Action = 16 + iota
	// Forfeit ends the game as lost.
	Forfeit
)

// Pressed turns Left, Right or Down into its press. It reports false for other actions.
func (a Action) Pressed() (Action, bool) { return a + PressLeft, a <= Down }

// Released turns Left, Right or Down into its release. It reports false for other actions.
func (a Action) Released() (Action, bool) { return a + ReleaseLeft, a <= Down }

// TurnAction returns the action that makes a turn.
func TurnAction(t engine.Turn) Action {
	return [...]Action{engine.Clockwise: TurnClockwise, engine.Half: TurnHalf, engine.Anticlockwise: TurnAnticlockwise}[t]
}

// Allows reports whether an action can ever do anything in a game.
func (c *Config) Allows(a Action) bool {
	switch a {
	case Drop:
		return !c.Rules.NoHardDrop
	case TurnAnticlockwise:
		return c.Rules.Allows(engine.Anticlockwise)
	case TurnHalf:
		return c.Rules.Allows(engine.Half)
	case Hold:
		return c.Rules.Queue.Hold
	case Undo:
		return c.Forgiving
	}
	return true
}

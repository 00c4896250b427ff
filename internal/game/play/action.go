package play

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

	// Actions is the number of actions.
	Actions = iota
)

// Pressed turns Left, Right or Down into its press. It reports false for other actions.
func (a Action) Pressed() (Action, bool) { return a + PressLeft, a <= Down }

// Released turns Left, Right or Down into its release. It reports false for other actions.
func (a Action) Released() (Action, bool) { return a + ReleaseLeft, a <= Down }

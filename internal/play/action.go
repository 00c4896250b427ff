package play

// Action is something that a player does.
type Action uint8

// The actions.
const (
	Left Action = iota
	Right
	Down
	Drop
	TurnClockwise
)

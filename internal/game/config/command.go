package config

import "tetris/internal/game/play"

// Command is something that a key does in a modern game.
type Command uint8

// The commands, and their number.
const (
	Left Command = iota
	Right
	SoftDrop
	HardDrop
	TurnClockwise
	TurnAnticlockwise
	TurnHalf
	Hold
	Undo
	Hint
	PerfectClear
	Pause
	Restart
	Menu

	Commands = iota
)

// commands has each command's name in the file, its label, and a shorter label for a legend.
var commands = [Commands]struct{ name, label, legend string }{
	Left:              {"left", "Move left", "left"},
	Right:             {"right", "Move right", "right"},
	SoftDrop:          {"soft_drop", "Soft drop", "soft drop"},
	HardDrop:          {"hard_drop", "Hard drop", "hard drop"},
	TurnClockwise:     {"turn_clockwise", "Turn clockwise", "turn"},
	TurnAnticlockwise: {"turn_anticlockwise", "Turn anticlockwise", "turn back"},
	TurnHalf:          {"turn_half", "Half turn", "half turn"},
	Hold:              {"hold", "Hold", "hold"},
	Undo:              {"undo", "Undo", "undo"},
	Hint:              {"hint", "Hint (unranked)", "hint"},
	PerfectClear:      {"perfect_clear", "Perfect clear?", "all clear?"},
	Pause:             {"pause", "Pause", "pause"},
	Restart:           {"restart", "Restart", "restart"},
	Menu:              {"menu", "Menu", "menu"},
}

// String returns the command's name in the file.
func (c Command) String() string { return commands[c].name }

// Label is what the command is called on the screen.
func (c Command) Label() string { return commands[c].label }

// Legend is its name beside a well, where there is little room.
func (c Command) Legend() string { return commands[c].legend }

// Action returns what a tap of the command does on the field, if anything.
func (c Command) Action() (play.Action, bool) {
	actions := [...]play.Action{
		Left: play.Left, Right: play.Right, SoftDrop: play.Down, HardDrop: play.Drop,
		TurnClockwise: play.TurnClockwise, TurnAnticlockwise: play.TurnAnticlockwise,
		TurnHalf: play.TurnHalf, Hold: play.Hold, Undo: play.Undo,
	}
	if int(c) >= len(actions) {
		return 0, false
	}
	return actions[c], true
}

// CommandFor returns the command whose key makes a move, by a tap or by a press that is held.
func CommandFor(a play.Action) (c Command) {
	for c = range Command(Commands) {
		tap, _ := c.Action()
		if press, holdable := tap.Pressed(); tap == a || holdable && press == a {
			break
		}
	}
	return c
}

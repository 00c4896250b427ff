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
	Pause
	Restart
	Menu

	Commands = iota
)

// Labels are what a command is called on the screen.
type Labels struct {
	// Legend stands beside the well, Help in the list of all keys, and Setting in the settings.
	Legend, Help, Setting string
}

var commands = [Commands]struct {
	name string
	Labels
}{
	Left:              {"left", Labels{"left", "Move left", "Move left"}},
	Right:             {"right", Labels{"right", "Move right", "Move right"}},
	SoftDrop:          {"soft_drop", Labels{"soft drop", "Soft drop", "Soft drop"}},
	HardDrop:          {"hard_drop", Labels{"hard drop", "Hard drop", "Hard drop"}},
	TurnClockwise:     {"turn_clockwise", Labels{"turn", "Rotate", "Turn clockwise"}},
	TurnAnticlockwise: {"turn_anticlockwise", Labels{"turn back", "Rotate back", "Turn anticlockwise"}},
	TurnHalf:          {"turn_half", Labels{"half turn", "Half turn", "Half turn"}},
	Hold:              {"hold", Labels{"hold", "Hold", "Hold"}},
	Undo:              {"undo", Labels{"undo", "Undo", "Undo"}},
	Hint:              {"hint", Labels{"hint", "Hint (unranks the game)", "Hint"}},
	Pause:             {"pause", Labels{"pause", "Pause", "Pause"}},
	Restart:           {"restart", Labels{"restart", "Restart", "Restart"}},
	Menu:              {"menu", Labels{"menu", "Menu", "Menu"}},
}

// String returns the command's name in the file.
func (c Command) String() string { return commands[c].name }

// Labels returns the command's names on the screen.
func (c Command) Labels() Labels { return commands[c].Labels }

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

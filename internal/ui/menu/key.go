package menu

import (
	"tetris/internal/config"
	"tetris/internal/term"
)

// namedKeys is in the order of the codes from term.Left.
var namedKeys = [term.Esc - term.Left]config.Key{
	"left", "right", "up", "down", "home", "end", "pageup", "pagedown",
	"insert", "delete", "enter", "tab", "backspace",
}

// KeyOf returns a key's name in the settings, or "" if it cannot be bound. It
// allocates only for characters beyond ASCII.
func KeyOf(code term.Code) config.Key {
	if i := int(code - term.Left); i >= 0 && i < len(namedKeys) {
		return namedKeys[i]
	}
	return config.CharacterKey(rune(code))
}

// Intent returns what a key means on a page. The letters hjkl and wasd become
// arrows and Space becomes Enter. A release, or the repeat of anything but a
// movement, becomes term.Unnamed.
func Intent(k term.Key) term.Code {
	if k.Phase == term.Release {
		return term.Unnamed
	}
	switch code := k.Plain(); {
	case code == term.Up || code == 'k' || code == 'w':
		return term.Up
	case code == term.Down || code == 'j' || code == 's':
		return term.Down
	case code == term.Left || code == 'h' || code == 'a':
		return term.Left
	case code == term.Right || code == 'l' || code == 'd':
		return term.Right
	case !k.Struck() && code != term.PageUp && code != term.PageDown:
		return term.Unnamed
	case code == term.Space:
		return term.Enter
	default:
		return code
	}
}

// direction is -1 for Left and 1 for Right.
func direction(code term.Code) int {
	if code == term.Left {
		return -1
	}
	return 1
}

// cycle steps from i among count choices, round from the last to the first.
func cycle(i, step, count int) int { return ((i+step)%count + count) % count }

package menu

import (
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// namedKeys is in the order of the codes from tui.Left.
var namedKeys = [tui.Esc - tui.Left]config.Key{
	"left", "right", "up", "down", "home", "end", "pageup", "pagedown",
	"insert", "delete", "enter", "tab", "backspace",
}

// KeyOf returns a key's name in the settings, or "" if it cannot be bound. It
// allocates only for characters beyond ASCII.
func KeyOf(code tui.Code) config.Key {
	if i := int(code - tui.Left); i >= 0 && i < len(namedKeys) {
		return namedKeys[i]
	}
	return config.CharacterKey(rune(code))
}

// Intent returns what a key means on a page. The letters hjkl and wasd become
// arrows and Space becomes Enter. A release, or the repeat of anything but a
// movement, becomes tui.Unnamed.
func Intent(k tui.Key) tui.Code {
	if k.Phase == tui.Release {
		return tui.Unnamed
	}
	switch code := k.Plain(); {
	case code == tui.Up || code == 'k' || code == 'w':
		return tui.Up
	case code == tui.Down || code == 'j' || code == 's':
		return tui.Down
	case code == tui.Left || code == 'h' || code == 'a':
		return tui.Left
	case code == tui.Right || code == 'l' || code == 'd':
		return tui.Right
	case !k.Struck() && code != tui.PageUp && code != tui.PageDown:
		return tui.Unnamed
	case code == tui.Space:
		return tui.Enter
	default:
		return code
	}
}

// direction is -1 for Left and 1 for Right.
func direction(code tui.Code) int {
	if code == tui.Left {
		return -1
	}
	return 1
}

// cycle steps from i among count choices, round from the last to the first.
func cycle(i, step, count int) int { return ((i+step)%count + count) % count }

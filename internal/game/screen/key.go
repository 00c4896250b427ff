package screen

import (
	"strings"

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

// KeyLabels names keys as a display can show them, with spaces between.
func KeyLabels(d *tui.Display, keys ...config.Key) string {
	labels := make([]string, len(keys))
	for i, key := range keys {
		labels[i] = key.Label(d.ASCII)
	}
	return strings.Join(labels, " ")
}

package playing

import (
	"fmt"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// label names as many of the keys as fit in width, and at least one.
func label(d *tui.Display, keys []config.Key, width int) string {
	text := ""
	for _, key := range keys {
		more := strings.TrimPrefix(text+" "+key.Label(d.ASCII), " ")
		if text == "" || d.Width(more) <= width {
			text = more
		}
	}
	return text
}

// commands lists the first person's that have a key and a use in this game.
func (s *Screen) commands(yield func(config.Command, []config.Key) bool) {
	for c, keys := range &s.keys()[0] {
		command := config.Command(c)
		useless := command == config.Undo && !s.session.Match.Player().Config().Forgiving
		if len(keys) > 0 && !useless && !yield(command, keys) {
			return
		}
	}
}

// helpLines is the list of all keys.
func (s *Screen) helpLines(d *tui.Display) (lines []tui.Line) {
	switch {
	case s.sharesKeyboard():
		lines = sharedHelp(d)
	case s.hasPlayerKeys():
		lines = []tui.Line{tui.Title("PAUSED"), {}}
		for command, keys := range s.commands {
			lines = append(lines, tui.Hint(label(d, keys, 24), command.Labels().Help))
		}
	default:
		lines = courseHelp(d)
	}
	if s.host.EscLabel() == "exit" {
		return append(lines, tui.Hint("Esc Ctrl-C", "Exit"), tui.Prompt("Press any key"))
	}
	return append(lines, tui.Hint("Esc", "Back"), tui.Hint("Ctrl-C", "Exit"), tui.Prompt("Press any key"))
}

func courseHelp(d *tui.Display) []tui.Line {
	return []tui.Line{
		tui.Title("PAUSED"),
		tui.Hint(screen.KeyLabels(d, "left", "right"), "Move"),
		tui.Hint(screen.KeyLabels(d, "down"), "Down one row"),
		tui.Hint(screen.KeyLabels(d, "up"), "Drop and lock"),
		tui.Hint("Space", "Rotate"),
		tui.Hint("S", "Pause"),
		tui.Hint("R", "Restart"),
		tui.Hint("H", "Hint (unranked)"),
		tui.Hint("M", "Menu"),
		tui.Hint("?", "All keys"),
	}
}

// sharedHelp lists both players' keys, and warns of what taps mean for two.
func sharedHelp(d *tui.Display) []tui.Line {
	row := func(what, first, second string) tui.Line {
		return tui.Line{Key: what, Text: fmt.Sprintf("%-10s%s", first, second)}
	}
	lines := []tui.Line{tui.Title("TWO PLAYERS"), {}, row(" ", "Player 1", "Player 2")}
	for c, keys := range &sharedKeys[1] {
		if len(keys) > 0 {
			lines = append(lines, row(config.Command(c).Labels().Help, label(d, sharedKeys[0][c], 0), label(d, keys, 0)))
		}
	}
	lines = append(lines, tui.Line{})
	if d.Keyboard == tui.Taps {
		lines = append(lines,
			tui.Line{Text: "This terminal reports only taps, so one"},
			tui.Line{Text: "player's key can cut off the other's repeat."},
			tui.Line{})
	}
	return append(lines, tui.Hint("P", "Pause"), tui.Hint("M", "Menu"))
}

package playing

import (
	"fmt"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// label names as many of the keys as fit in width, and at least one. It passes over
// Shift and Ctrl where they do not work.
func label(d *tui.Display, keys []config.Key, width int) string {
	text := ""
	for _, key := range keys {
		if d.Keyboard == tui.Taps && key.IsModifier() {
			continue
		}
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
		action, isMove := command.Action()
		if len(keys) > 0 && (!isMove || s.session.Match.Player().Config().Allows(action)) && !yield(command, keys) {
			return
		}
	}
}

// helpLines is the list of all keys.
func (s *Screen) helpLines(d *tui.Display) (lines []tui.Line) {
	words := s.phrases().On(*d)
	switch {
	case s.sharesKeyboard():
		lines = sharedHelp(d)
	case s.hasPlayerKeys():
		lines = []tui.Line{tui.Title(words.Paused), {}}
		for command, keys := range s.commands {
			lines = append(lines, tui.Hint(label(d, keys, 24), command.Label()))
		}
	default:
		lines = courseHelp(d, words)
	}
	if s.host.EscLabel() == "exit" {
		return append(lines, tui.Hint("Esc Ctrl-C", words.Exit), tui.Line{}, tui.Prompt(words.AnyKey))
	}
	return append(lines, tui.Hint("Esc", words.Back), tui.Hint("Ctrl-C", words.Exit), tui.Prompt(words.AnyKey))
}

func courseHelp(d *tui.Display, words *draw.Phrases) []tui.Line {
	return []tui.Line{
		tui.Title(words.Paused),
		tui.Hint(screen.KeyLabels(d, "left", "right"), words.Move),
		tui.Hint(screen.KeyLabels(d, "down"), words.DownOneRow),
		tui.Hint(screen.KeyLabels(d, "up"), words.DropAndLock),
		tui.Hint(words.Space, words.Rotate),
		tui.Hint("S", words.Pause),
		tui.Hint("R", words.Restart),
		tui.Hint("H", words.Hint),
		tui.Hint("M", words.OpenMenu),
		tui.Hint("?", words.ListKeys),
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
			lines = append(lines, row(config.Command(c).Label(), label(d, sharedKeys[0][c], 0), label(d, keys, 0)))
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

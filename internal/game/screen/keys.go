package screen

import (
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// classicKeys are fixed, as its legend is.
var classicKeys = config.Keys{
	config.Left: {"left"}, config.Right: {"right"}, config.SoftDrop: {"down"}, config.HardDrop: {"up"},
	config.TurnClockwise: {"space"}, config.Pause: {"s"}, config.Restart: {"r"}, config.Menu: {"m"},
	config.Hint: {"h"},
}

// actionOf returns what a tap of a command does on the field.
func actionOf(c config.Command) (play.Action, bool) {
	actions := [...]play.Action{
		config.Left: play.Left, config.Right: play.Right, config.SoftDrop: play.Down, config.HardDrop: play.Drop,
		config.TurnClockwise: play.TurnClockwise, config.TurnAnticlockwise: play.TurnAnticlockwise,
		config.TurnHalf: play.TurnHalf, config.Hold: play.Hold, config.Undo: play.Undo,
	}
	if int(c) >= len(actions) {
		return 0, false
	}
	return actions[c], true
}

// commandNames has each command's name for the legend, and for the list of all keys.
var commandNames = [config.Commands]struct{ brief, full string }{
	config.Left:              {"left", "Move left"},
	config.Right:             {"right", "Move right"},
	config.SoftDrop:          {"soft drop", "Soft drop"},
	config.HardDrop:          {"hard drop", "Hard drop"},
	config.TurnClockwise:     {"turn", "Rotate"},
	config.TurnAnticlockwise: {"turn back", "Rotate back"},
	config.TurnHalf:          {"half turn", "Half turn"},
	config.Hold:              {"hold", "Hold"},
	config.Undo:              {"undo", "Undo"},
	config.Hint:              {"hint", "Hint (unranks the game)"},
	config.Pause:             {"pause", "Pause"},
	config.Restart:           {"restart", "Restart"},
	config.Menu:              {"menu", "Menu"},
}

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

// commands lists those that have a key and a use in this game.
func (g *game) commands(yield func(config.Command, []config.Key) bool) {
	for c, keys := range g.keys() {
		command := config.Command(c)
		useless := command == config.Undo && !g.player().Config().Forgiving
		if len(keys) > 0 && !useless && !yield(command, keys) {
			return
		}
	}
}

func (g *game) legend(d *tui.Display) []tui.Line {
	switch {
	case g.twoPeople():
		return sharedLegend(d)
	case g.versus():
		return g.botLegend(d)
	}
	lines := make([]tui.Line, 0, config.Commands+3)
	for command, keys := range g.commands {
		if command == config.Hint {
			lines = append(lines, tui.Line{})
		}
		lines = append(lines, tui.Line{Key: label(d, keys, 5), Text: commandNames[command].brief})
	}
	return append(lines, tui.Line{Key: "?", Text: "all keys"}, tui.Line{Key: "Esc", Text: g.app.escLabel()})
}

func (g *game) allKeys(d *tui.Display) []tui.Line {
	switch {
	case g.classic():
		return classicHelp(d)
	case g.twoPeople():
		return sharedHelp(d)
	}
	lines := []tui.Line{tui.Title("PAUSED"), {}}
	for command, keys := range g.commands {
		lines = append(lines, tui.Line{Key: label(d, keys, 24), Text: commandNames[command].full})
	}
	return lines
}

func classicHelp(d *tui.Display) []tui.Line {
	sideways, upDown := arrows(d)
	up, down, _ := strings.Cut(upDown, " ")
	return []tui.Line{
		tui.Title("PAUSED"),
		{Key: sideways, Text: "Move"},
		{Key: down, Text: "Down one row"},
		{Key: up, Text: "Drop and lock"},
		{Key: "Space", Text: "Rotate"},
		{Key: "S", Text: "Pause"},
		{Key: "R", Text: "Restart"},
		{Key: "H", Text: "Hint (unranked)"},
		{Key: "M", Text: "Menu"},
		{Key: "?", Text: "All keys"},
	}
}

// waysOut ends the list of all keys.
func (g *game) waysOut() []tui.Line {
	if g.app.escLabel() == "exit" {
		return []tui.Line{{Key: "Esc Ctrl-C", Text: "Exit"}, tui.Prompt("Press any key")}
	}
	return []tui.Line{{Key: "Esc", Text: "Back"}, {Key: "Ctrl-C", Text: "Exit"}, tui.Prompt("Press any key")}
}

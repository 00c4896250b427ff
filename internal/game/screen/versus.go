package screen

import (
	"fmt"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// sharedKeys are for two people at one keyboard, a half each. There is no restart,
// which a stray finger would strike.
var sharedKeys = [2]config.Keys{
	{
		config.Left: {"a"}, config.Right: {"d"}, config.SoftDrop: {"s"}, config.HardDrop: {"space"},
		config.TurnClockwise: {"w"}, config.TurnAnticlockwise: {"q"}, config.Hold: {"e"},
		config.Pause: {"p"}, config.Menu: {"m"},
	},
	{
		config.Left: {"left"}, config.Right: {"right"}, config.SoftDrop: {"down"}, config.HardDrop: {"enter"},
		config.TurnClockwise: {"up"}, config.TurnAnticlockwise: {"."}, config.Hold: {"/"},
	},
}

func (g *game) versus() bool { return g.match.Game.Seats() == 2 }

func (g *game) twoPeople() bool { return g.versus() && g.match.Game.Bot == 0 }

func (g *game) seatNames() [2]string {
	if !g.versus() {
		return [2]string{}
	}
	names := [2]string{g.match.Header.Name, draw.SeatName(g.match.Game, 1)}
	if g.twoPeople() {
		names[0] = draw.SeatName(g.match.Game, 0)
	}
	return names
}

func sharedLegend(d *tui.Display) []tui.Line {
	arrows := "←↑↓→"
	if d.ASCII {
		arrows = "Arrows"
	}
	return []tui.Line{
		{Key: "WASD Q E Space", Text: "player 1"},
		{Key: arrows + " . / Enter", Text: "player 2"},
		{Key: "P", Text: "pause"},
		{Key: "Esc", Text: "leave"},
	}
}

// sharedHelp lists both players' keys, and warns of what taps mean for two.
func sharedHelp(d *tui.Display) []tui.Line {
	row := func(what, first, second string) tui.Line {
		return tui.Line{Key: what, Text: fmt.Sprintf("%-10s%s", first, second)}
	}
	lines := []tui.Line{tui.Title("TWO PLAYERS"), {}, row(" ", "Player 1", "Player 2")}
	for command, keys := range sharedKeys[1] {
		if len(keys) > 0 {
			lines = append(lines, row(commandNames[command].full, label(d, sharedKeys[0][command], 0), label(d, keys, 0)))
		}
	}
	lines = append(lines, tui.Line{})
	if d.Keyboard == tui.Taps {
		lines = append(lines,
			tui.Line{Text: "This terminal reports only taps, so one"},
			tui.Line{Text: "player's key can cut off the other's repeat."},
			tui.Line{})
	}
	return append(lines, tui.Line{Key: "P", Text: "Pause"}, tui.Line{Key: "M", Text: "Menu"})
}

// botLegend is the one row of keys under a match against the bot.
func (g *game) botLegend(d *tui.Display) []tui.Line {
	keys := g.keys()
	first := func(c config.Command) string { return label(d, keys[c], 0) }
	return []tui.Line{
		{Key: strings.TrimSpace(first(config.Left) + " " + first(config.Right)), Text: "move"},
		{Key: first(config.HardDrop), Text: "drop"},
		{Key: first(config.TurnClockwise), Text: "turn"},
		{Key: first(config.Hold), Text: "hold"},
		{Key: first(config.Pause), Text: "pause"},
		{Key: first(config.Menu), Text: "menu"},
		{Key: "Esc", Text: g.app.escLabel()},
	}
}

// matchSummary says who has won, or how the rounds stand.
func (g *game) matchSummary() string {
	rounds, names := &g.match.Rounds, g.seatNames()
	if !g.match.Ended() {
		return fmt.Sprintf("Unfinished: %s %d, %s %d", names[0], rounds.Wins[0], names[1], rounds.Wins[1])
	}
	return fmt.Sprintf("%s wins, %d to %d", names[rounds.Winner], rounds.Wins[rounds.Winner], rounds.Wins[1-rounds.Winner])
}

func (g *game) matchResult() []tui.Line {
	s := &g.match.State
	row := func(what string, figure func(seat int) string) tui.Line {
		return tui.Line{Key: what, Text: fmt.Sprintf("%6s %6s", figure(0), figure(1))}
	}
	return []tui.Line{
		tui.Title(g.matchSummary()),
		{},
		row("Pieces", func(seat int) string { return fmt.Sprint(s.Total(seat).Pieces) }),
		row("Lines", func(seat int) string { return fmt.Sprint(s.Total(seat).Lines) }),
		row("Rows sent", func(seat int) string { return fmt.Sprint(s.Total(seat).Sent) }),
		{},
		tui.Prompt("Enter: again  W: watch  M: menu  Esc: " + g.app.escLabel()),
	}
}

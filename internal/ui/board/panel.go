package board

import (
	"strconv"
	"strings"

	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/term"
	"tetris/internal/ui/view"
)

// clockStep is the last digit of a running clock.
const clockStep = 100 * play.Millisecond

// Title names a game.
func Title(g mode.Game) string {
	text := string(g.Mode.Name)
	switch {
	case g.Setup.Pieces != "" || g.Position != "":
		text += " practice"
	case g.Endless:
		text = "endless " + text
	}
	return strings.ToUpper(text)
}

// Pace writes the pieces per second.
func Pace(p *play.Player) string { return strconv.FormatFloat(p.PiecesPerSecond(), 'f', 2, 64) }

// figures is the live panel of a modern game. The figure that ranks it is bold.
func figures(m *mode.Mode, p *play.Player) []view.Line {
	figure := func(name, value string, ranks mode.Rank) view.Line {
		line := view.Line{Key: name, Text: value}
		if ranks == m.Rank && ranks != mode.Unranked {
			line.Style.Attr = term.Bold
		}
		return line
	}
	goal := p.Config().Goal
	lines := strconv.Itoa(p.Game.Lines)
	if goal.Lines > 0 {
		lines += "/" + strconv.Itoa(goal.Lines)
	}
	elapsed := p.Now() / clockStep * clockStep
	clock := figure("Time", view.Clock(elapsed.Duration(), 1), mode.ByTime)
	if goal.Time > 0 {
		clock.Key, clock.Text = "Time left", view.Clock((goal.Time-elapsed).Duration(), 1)
	}
	panel := []view.Line{
		figure("Score", strconv.Itoa(p.Game.Score), mode.ByScore),
		figure("Lines", lines, mode.ByLines),
		{Key: "Level", Text: strconv.Itoa(p.Game.Level())},
		clock,
		{Key: "Pieces/s", Text: Pace(p)},
	}
	if goal.Garbage > 0 {
		panel = append(panel, view.Line{Key: "Garbage left", Text: strconv.Itoa(p.GarbageLeft)})
	}
	return panel
}

package ui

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

// nextRedraw is when a modern screen changes though the game does not.
func nextRedraw(p *play.Player) play.Time {
	if p.Ended() {
		return play.Never
	}
	return min((p.Now()/clockStep+1)*clockStep, view.NextChange(p))
}

func title(g mode.Game) string {
	text := string(g.Mode.Name)
	switch {
	case g.Setup.Pieces != "" || g.Position != "":
		text += " practice"
	case g.Endless:
		text = "endless " + text
	}
	return strings.ToUpper(text)
}

func pace(p *play.Player) string { return strconv.FormatFloat(p.PiecesPerSecond(), 'f', 2, 64) }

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
	clock := figure("Time", view.Clock(wallTime(elapsed), 1), mode.ByTime)
	if goal.Time > 0 {
		clock.Key, clock.Text = "Time left", view.Clock(wallTime(goal.Time-elapsed), 1)
	}
	panel := []view.Line{
		figure("Score", strconv.Itoa(p.Game.Score), mode.ByScore),
		figure("Lines", lines, mode.ByLines),
		{Key: "Level", Text: strconv.Itoa(p.Game.Level())},
		clock,
		{Key: "Pieces/s", Text: pace(p)},
	}
	if goal.Garbage > 0 {
		panel = append(panel, view.Line{Key: "Garbage left", Text: strconv.Itoa(p.GarbageLeft)})
	}
	return panel
}

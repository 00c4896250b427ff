package draw

import (
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// clockStep is the resolution of a running clock.
const clockStep = 100 * play.Millisecond

// GameTitle returns the heading of a game, such as "SPRINT 40".
func GameTitle(d *tui.Display, g mode.Game) string {
	title := g.Mode.Title()
	if g.Mode.Custom == nil {
		title = d.T(title)
	}
	if g.Length > 0 {
		title += " " + strconv.Itoa(g.Length)
	}
	switch {
	case g.IsPractice():
		title = d.Catalog.Sprintf("%s practice", title)
	case g.Endless:
		title = d.Catalog.Sprintf("endless %s", title)
	}
	return strings.ToUpper(title)
}

// ScoreLabel names what the score counts under some rules.
func ScoreLabel(r *engine.Rules) string {
	if r.Scoring.LongestCombo {
		return "Longest combo"
	}
	return "Score"
}

// PiecesPerSecond formats that figure of a player.
func PiecesPerSecond(p *play.Player) string {
	return strconv.FormatFloat(p.PiecesPerSecond(), 'f', 2, 64)
}

// headline is the figure that matters most while playing.
type headline struct {
	label, value string
	// measures is what it counts, if that is one of the things by which games are ranked.
	measures mode.Rank
}

func headlineOf(p *play.Player) headline {
	switch goal := p.Config().Goal; {
	case p.Game.Rules.Scoring.LongestCombo:
		return headline{"Combo", strconv.Itoa(max(p.Game.Streak.Clears-1, 0)), mode.Unranked}
	case goal.Time > 0:
		return headline{"Time left", text.Clock((goal.Time - p.Now() + play.Second - 1).Duration(), 0), mode.ByTime}
	case goal.Lines+goal.Garbage > 0:
		return headline{"Lines left", strconv.Itoa(p.ToGo()), mode.ByLines}
	}
	return headline{"Lines", strconv.Itoa(p.Game.Lines), mode.ByLines}
}

// figures returns the live panel of a modern game. It leaves out what the headline says, a level that never
// rises, and the score of a race. The figure by which the mode is ranked is bold.
func figures(m *mode.Mode, p *play.Player) (panel []tui.Line) {
	rules, goal, shown := p.Game.Rules, p.Config().Goal, headlineOf(p).measures
	add := func(name, value string, measures mode.Rank) {
		switch measures {
		case shown:
		case m.Rank:
			panel = append(panel, tui.Line{Key: name, Text: value, Style: tui.Strong})
		default:
			panel = append(panel, tui.Line{Key: name, Text: value})
		}
	}
	if m.Rank != mode.ByTime {
		add(ScoreLabel(rules), strconv.Itoa(p.Game.Score), mode.ByScore)
	}
	add("Lines", strconv.Itoa(p.Game.Lines), mode.ByLines)
	if rules.Levelling.Lines > 0 {
		panel = append(panel, tui.Line{Key: "Level", Text: strconv.Itoa(p.Game.ShownLevel())})
	}
	if elapsed := p.Now() / clockStep * clockStep; goal.Time > 0 {
		add("Time left", text.Clock((goal.Time-elapsed).Duration(), 1), mode.ByTime)
	} else {
		add("Time", text.Clock(elapsed.Duration(), 1), mode.ByTime)
	}
	return append(panel, tui.Line{Key: "Pieces/s", Text: PiecesPerSecond(p)})
}

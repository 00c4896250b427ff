package screen

import (
	"fmt"
	"strconv"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/play"
	"tetris/internal/tui"
	"tetris/scores"
)

// result is the screen after a modern game.
func (g *game) result(d *tui.Display) draw.Result {
	p := g.player()
	v := draw.Result{
		Well:    draw.Well{Player: p, Look: draw.Look{Theme: g.app.Settings.Theme}},
		Title:   draw.GameTitle(g.match.Game),
		Outcome: outcome(p),
		Rows:    append(g.rankedRows(), g.statistics()...),
		Keys:    []tui.Line{{Key: "Enter", Text: "play again"}, {Key: "W", Text: "watch"}},
	}
	v.Verdict, v.Beaten = g.verdict()
	if keys := g.keys()[config.Menu]; len(keys) > 0 {
		v.Keys = append(v.Keys, tui.Line{Key: label(d, keys, 0), Text: "menu"})
	}
	v.Keys = append(v.Keys, tui.Line{Key: "Esc", Text: g.app.escLabel()})
	return v
}

func outcome(p *play.Player) string {
	switch {
	case p.Outcome == play.ToppedOut:
		return "GAME OVER"
	case p.Config().Goal.Time > 0:
		return "TIME UP"
	}
	return "FINISHED"
}

func (g *game) verdict() (text string, beaten bool) {
	e, counts := g.entry()
	switch rival, found := g.rival(); {
	case !g.ranked():
		return "This game is not ranked", false
	case !counts:
		return "Not far enough for the table", false
	case !g.app.Scores.readable:
		return "The record is unknown", false
	case !found:
		return "Your first record!", true
	case g.ranking().Better(e, rival):
		return "New personal best!", true
	case g.ranking().Better(rival, e):
		return "The record stands", false
	}
	return "Record tied", false
}

// rankedRows compares what the score table keeps.
func (g *game) rankedRows() []draw.ResultRow {
	e, counts := g.entry()
	rows := []draw.ResultRow{
		scores.ByScore: {Label: "Score", Value: strconv.Itoa(e.Score)},
		scores.ByTime:  {Label: "Time", Value: draw.Clock(e.Played, 3)},
		scores.ByLines: {Label: "Lines", Value: strconv.Itoa(e.Lines)},
	}
	rows[g.ranking()].Ranks = true
	best, found := g.rival()
	if !found {
		return rows
	}
	score, clock, lines := &rows[scores.ByScore], &rows[scores.ByTime], &rows[scores.ByLines]
	score.Best, clock.Best, lines.Best = strconv.Itoa(best.Score), draw.Clock(best.Played, 3), strconv.Itoa(best.Lines)
	if counts {
		score.Gain, lines.Gain = fmt.Sprintf("%+d", e.Score-best.Score), fmt.Sprintf("%+d", e.Lines-best.Lines)
		clock.Gain = fmt.Sprintf("%+.3f", (e.Played - best.Played).Seconds())
	}
	return rows
}

func (g *game) statistics() []draw.ResultRow {
	rows := statistics(g.player())
	if g.best != nil {
		for i, row := range statistics(&g.best.end) {
			rows[i].Best = row.Value
		}
	}
	return rows
}

func statistics(p *play.Player) []draw.ResultRow {
	s := &p.Stats
	count := func(label string, n int) draw.ResultRow { return draw.ResultRow{Label: label, Value: strconv.Itoa(n)} }
	faults := count("Finesse faults", s.Faults)
	if p.Config().Timing.Gravity.At(1+p.Config().Setup.ExtraLevels) == 0 {
		faults.Value = "-" // under instant gravity no piece is judged
	}
	return []draw.ResultRow{
		count("Pieces", s.Pieces),
		{Label: "Pieces/s", Value: draw.Pace(p)},
		{Label: "Keys a piece", Value: fmt.Sprintf("%.2f", float64(s.Keys)/float64(max(s.Pieces, 1)))},
		faults,
		count("Tetrises", s.Clears[4]),
		count("T-spins", s.Spins),
		count("Back-to-backs", s.BackToBacks),
		count("Longest combo", s.LongestCombo),
		count("Perfect clears", s.Perfect),
	}
}

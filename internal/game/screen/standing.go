package screen

import (
	"fmt"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/scores"
)

// This file is how a game stands against its score table.

func rankingOf(m *mode.Mode) scores.Ranking {
	switch m.Rank {
	case mode.ByTime:
		return scores.ByTime
	case mode.ByLines:
		return scores.ByLines
	}
	return scores.ByScore
}

func (g *game) ranking() scores.Ranking { return rankingOf(g.match.Game.Mode) }

func (g *game) ranked() bool { return g.match.Game.Mode.Rank != mode.Unranked && !g.match.Unranked }

// lostRank reports whether a hint or a take-over keeps the game out of its table.
func (g *game) lostRank() bool { return g.match.Game.Mode.Rank != mode.Unranked && g.match.Unranked }

// entry returns the game as it stands, and whether it has earned a place in a table.
func (g *game) entry() (scores.Entry, bool) {
	p := g.player()
	e := scores.Entry{ID: g.match.Header.ID, Score: p.Game.Score, Lines: p.Game.Lines, Played: g.match.Millis().Duration()}
	switch {
	case !g.ranked():
		return e, false
	case g.ranking() == scores.ByTime:
		return e, p.Outcome == play.Finished
	case g.ranking() == scores.ByLines:
		return e, e.Lines > 0
	}
	return e, e.Score > 0
}

// rival is the best game in the table apart from this one.
func (g *game) rival() (scores.Entry, bool) {
	return g.app.Scores.best(g.match.Game.Table(), g.ranking(), g.match.Header.ID)
}

func (g *game) raisedRecord() bool {
	e, counts := g.entry()
	if !counts || e.Score == g.saved.Score && e.Lines == g.saved.Lines {
		return false
	}
	rival, found := g.rival()
	return !found || g.ranking().Better(e, rival)
}

// save files the game as it stands, if it counts.
func (g *game) save() {
	e, counts := g.entry()
	if !counts || e == g.saved {
		return
	}
	g.saved = e
	e.Name, e.Date = g.app.Name(g.app.Settings), g.app.Today()
	g.app.Scores.save(g.match.Game.Table(), g.ranking(), e)
}

// record is the best game in the table, which may be this one.
func (g *game) record() (scores.Entry, bool) {
	if g.lostRank() { // what was played before a hint may hold the record
		return g.app.Scores.best(g.match.Game.Table(), g.ranking(), "")
	}
	best, found := g.rival()
	if e, counts := g.entry(); counts && (!found || g.ranking().Better(e, best)) {
		return e, true
	}
	return best, found
}

// achievement writes the figure by which an entry is ranked.
func achievement(r scores.Ranking, e scores.Entry) string {
	switch r {
	case scores.ByTime:
		return draw.Clock(e.Played, 3)
	case scores.ByLines:
		return fmt.Sprintf("%d lines", e.Lines)
	}
	return fmt.Sprint(e.Score)
}

// summary is the line to leave on the terminal.
func (g *game) summary() string {
	if g.versus() {
		return g.matchSummary()
	}
	e, _ := g.entry()
	line := fmt.Sprintf("Score: %d", e.Score)
	if g.lostRank() {
		line += " (unranked)"
	}
	if !g.classic() {
		line += fmt.Sprintf("  Lines: %d  Time: %s", e.Lines, draw.Clock(e.Played, 3))
	}
	switch record, found := g.record(); {
	case !g.app.Scores.readable:
		return line + "  Record: unknown"
	case found || g.classic():
		return line + "  Record: " + achievement(g.ranking(), record)
	}
	return line
}

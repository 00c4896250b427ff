package playing

import (
	"fmt"
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/game/store/records"
	"tetris/internal/game/text"
	"tetris/internal/tui"
	"tetris/scores"
)

// drawEnd paints the result, once the last effects are over.
func (l modernLayout) drawEnd(c *tui.Canvas) {
	m, since := l.session.Match, l.sinceEffects()
	if since < 0 {
		l.drawPlay(c)
		return
	}
	well := l.gameView().Well(0)
	well.Ghost, well.Hint, well.Banner, well.SinceStop = false, engine.Piece{}, "", since
	well.Advice = screen.Advice(&c.Display, well.Theme, m.Player(), m.Player().Waste)
	v := draw.Result{
		Well:    well,
		Title:   draw.GameTitle(&c.Display, m.Game),
		Outcome: l.outcome(),
		Rows:    append(l.rankedRows(), l.statistics()...),
		Keys:    []tui.Line{tui.Hint("Enter", "again"), tui.Hint("V", "review"), tui.Hint("W", "watch")},
	}
	v.Verdict, v.Beaten = l.verdict()
	if keys := l.keys()[config.Menu]; len(keys) > 0 {
		v.Keys = append(v.Keys, tui.Hint(screen.FirstLabel(&c.Display, keys), "menu"))
	}
	v.Keys = append(v.Keys, tui.Hint("Esc", l.host.EscLabel()))
	v.Draw(c)
}

// outcome is the heading of a game that is over.
func (l modernLayout) outcome() string {
	if l.session.Match.Closed == replay.Full {
		return replayIsFull
	}
	return draw.Outcome(l.session.Match.Player())
}

// celebrates reports whether the result has confetti, as a modern game's has for a personal best.
func (s *Screen) celebrates() bool {
	l, isModern := s.layout.(modernLayout)
	if !isModern {
		return false
	}
	_, beaten := l.verdict()
	return beaten
}

func (l modernLayout) verdict() (text string, beaten bool) {
	game := l.session.Ranking()
	e, earned := game.Entry()
	switch previous, found := l.session.PreviousBest(); {
	case !game.Ranked() || l.host.IsGuest():
		return "This game is not ranked", false
	case !earned:
		return "Not far enough for the table", false
	case !l.host.Records().Readable():
		return "The record is unknown", false
	case !found:
		return "Your first record!", true
	case e.Beats(previous):
		return "New personal best!", true
	case records.RankingOf(e.Rank).Better(previous, e.Entry):
		return "The record stands", false
	}
	return "Record tied", false
}

// rankedRows is comparedRows without the score of a race, which counts for nothing.
func (l modernLayout) rankedRows() []draw.ResultRow {
	rows := l.comparedRows()
	if l.session.Match.Game.Mode.Rank == mode.ByTime {
		return []draw.ResultRow{rows[scores.ByTime], rows[scores.ByLines]}
	}
	return rows
}

// comparedRows compares the score, the time and the lines with those of the personal best.
func (l modernLayout) comparedRows() []draw.ResultRow {
	e, earned := l.session.Ranking().Entry()
	rows := []draw.ResultRow{
		scores.ByScore: {Label: draw.ScoreLabel(l.session.Match.Player().Game.Rules), Value: strconv.Itoa(e.Score)},
		scores.ByTime:  {Label: "Time", Value: text.Clock(e.Played, 3)},
		scores.ByLines: {Label: "Lines", Value: strconv.Itoa(e.Lines)},
	}
	rows[records.RankingOf(e.Rank)].Ranks = true
	best, found := l.session.PreviousBest()
	if !found {
		return rows
	}
	score, clock, lines := &rows[scores.ByScore], &rows[scores.ByTime], &rows[scores.ByLines]
	score.Best, clock.Best, lines.Best = strconv.Itoa(best.Score), text.Clock(best.Played, 3), strconv.Itoa(best.Lines)
	if earned {
		score.Gain, lines.Gain = fmt.Sprintf("%+d", e.Score-best.Score), fmt.Sprintf("%+d", e.Lines-best.Lines)
		clock.Gain = fmt.Sprintf("%+.3f", (e.Played - best.Played).Seconds())
	}
	return rows
}

func (l modernLayout) statistics() []draw.ResultRow {
	rows := statistics(l.session.Match.Player())
	if best := l.session.BestRun(); best != nil {
		for i, row := range statistics(&best.End) {
			rows[i].Best = row.Value
		}
	}
	return rows
}

func statistics(p *play.Player) []draw.ResultRow {
	s := &p.Stats
	count := func(label string, n int) draw.ResultRow { return draw.ResultRow{Label: label, Value: strconv.Itoa(n)} }
	faults := count("Finesse faults", s.Faults)
	if !p.JudgesFinesse() {
		faults.Value = "-"
	}
	rows := []draw.ResultRow{
		count("Pieces", s.Pieces),
		{Label: "Pieces/s", Value: draw.PiecesPerSecond(p)},
	}
	if points := &p.Game.Rules.Scoring; points.Lines[engine.FullSpin] == [5]int{} { // Spins earn nothing under these rules.
		return append(rows,
			count("Level", p.Game.ShownLevel()),
			count("Singles", s.Clears[1]),
			count("Doubles", s.Clears[2]),
			count("Triples", s.Clears[3]),
			count("Tetrises", s.Clears[4]),
			draw.ResultRow{Label: "Tetris rate", Value: strconv.Itoa(s.TetrisRate()) + "%"},
			count("Longest drought", s.LongestDrought),
		)
	}
	spins := count("T-spins", s.Spins)
	if p.Game.Rules.Scoring.Spins == engine.AllSpins {
		spins = count("Spins", s.Spins+s.OtherSpins)
	}
	return append(rows,
		draw.ResultRow{Label: "Keys a piece", Value: fmt.Sprintf("%.2f", float64(s.Keys)/float64(max(s.Pieces, 1)))},
		faults,
		count("Tetrises", s.Clears[4]),
		spins,
		count("Back-to-backs", s.BackToBacks),
		count("Longest combo", s.LongestCombo),
		count("Perfect clears", s.Perfect),
	)
}

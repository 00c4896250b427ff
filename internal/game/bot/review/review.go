// Package review finds the mistakes in a recorded game that can be shown.
//
// The bot's evaluation only picks the suspects. Each is then played out for a few pieces, as the player went on and
// as the bot would have, and counts as a mistake only if the pictures differ in a way that matters to the mode's goal.
package review

import (
	"cmp"
	"context"
	"slices"

	"tetris/internal/background"
	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/bot/autoplay"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/movegen"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

const (
	// maxMistakes is the most mistakes that a review marks.
	maxMistakes = 10
	// slightCost is the least cost, in hundredths of a hole, that makes a placement a suspect.
	slightCost = 30
	// beamWidth keeps the review of a long game within seconds.
	beamWidth = 8
	// longestLine is the most pieces that are played out.
	longestLine = 4
)

// Mistake is a placement that spoilt something which the bot would have kept.
type Mistake struct {
	// At is when the piece arrived, and Number counts the pieces from 1.
	At     play.Time
	Number int
	// Played is how the player went on. Better is the bot's line, which uses only pieces that the player could see.
	Played, Better Line
	Reason         Reason
	cost           int64
}

// placement is one piece of the game.
type placement struct {
	at     play.Time
	number int
	before play.Player
	choice movegen.Choice
}

func placementOf(p match.Placement, number int) placement {
	before, lock := &p.Before.Game, p.After.Last
	isHeld := lock.Piece.Kind != before.Piece.Kind || p.After.Game.Held != before.Held
	return placement{p.ArrivedAt, number, *p.Before, movegen.Choice{Placement: movegen.Placement{Piece: lock.Piece, Spin: lock.Spin}, Hold: isHeld}}
}

// Mistakes finds the costliest mistakes of the replay's own player, in the order played. It calls
// progress for each piece, and gives up once ctx is cancelled.
func Mistakes(ctx context.Context, r *replay.Replay, progress func(at play.Time)) []Mistake {
	j := judge{mode: r.Game.Mode}
	var waiting []placement
	considerFirst := func() {
		background.WithCPUSlot(ctx, func() { j.consider(waiting) })
		waiting = slices.Delete(waiting, 0, 1)
	}
	number := 0
	for p := range match.Placements(r) {
		if ctx.Err() != nil {
			return nil
		}
		number++
		progress(p.LockedAt)
		waiting = append(waiting, placementOf(p, number))
		if len(waiting) == longestLine {
			considerFirst()
		}
	}
	for len(waiting) > 0 {
		considerFirst()
	}
	slices.SortFunc(j.worst, func(a, b Mistake) int { return cmp.Compare(a.Number, b.Number) })
	return j.worst
}

// judge keeps the costliest mistakes so far, the worst first.
type judge struct {
	mode    *mode.Mode
	planner bot.Planner
	worst   []Mistake
}

// consider judges the first of some placements that followed one another.
func (j *judge) consider(placements []placement) {
	first := &placements[0]
	if first.before.BetweenPieces() { // it locked as it arrived, so there was no choice
		return
	}
	s := bot.SeePlayer(&first.before)
	j.planner.Style = autoplay.Best(j.mode).For(s.Motion)
	j.planner.Beam = min(j.planner.Beam, beamWidth)
	better, cost := j.costOf(&s, first.choice)
	if cost < slightCost || len(j.worst) == maxMistakes && cost <= j.worst[maxMistakes-1].cost {
		return
	}
	start := startOf(&first.before.Game, &s)
	m := Mistake{At: first.at, Number: first.number, Played: start.follow(placements), cost: cost}
	m.Better = start.playOut(&j.planner, better, len(m.Played))
	mended := start.playOut(&j.planner, first.choice, len(m.Played))
	if len(m.Played) == 0 || len(m.Better) == 0 {
		return
	}
	lengthOf := func(l Line) int {
		if l.last().ends() {
			return longestLine
		}
		return len(l)
	}
	length := min(lengthOf(m.Played), lengthOf(m.Better), lengthOf(mended))
	m.Played, m.Better, mended = m.Played.upTo(length), m.Better.upTo(length), mended.upTo(length)
	// What the bot can mend after the same first move is the fault of a later move, which is judged in its turn.
	unavoidable := reasonsAgainst(mended, m.Better, &j.planner.Style)
	for _, m.Reason = range reasonsAgainst(m.Played, m.Better, &j.planner.Style) {
		if slices.ContainsFunc(unavoidable, func(r Reason) bool { return r.Flaw == m.Reason.Flaw }) {
			j.worst = append(j.worst, m)
			slices.SortStableFunc(j.worst, func(a, b Mistake) int { return cmp.Compare(b.cost, a.cost) })
			j.worst = j.worst[:min(len(j.worst), maxMistakes)]
			return
		}
	}
}

// costOf returns the bot's own choice, and how much worse the placement was, in hundredths of a hole.
func (j *judge) costOf(s *bot.Situation, played movegen.Choice) (better movegen.Choice, cost int64) {
	better, ok := j.planner.Choose(s)
	isSame := better.Piece.Kind == played.Piece.Kind && movegen.SameCells(s.Rules, better.Piece, played.Piece)
	if !ok || played.Piece.Kind == engine.None || !s.Rules.Fits(&s.Field, played.Piece) || isSame {
		return better, 0
	}
	// Both placements get a full search of their own, because otherwise the bot's choice would be favoured.
	loss := int64(j.planner.Evaluate(s, better) - j.planner.Evaluate(s, played))
	return better, 100 * loss / int64(j.planner.Weights.HoleCost())
}

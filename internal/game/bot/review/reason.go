package review

import (
	"slices"

	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/play"
)

// Flaw is a way in which one line is worse than another, which their pictures show.
type Flaw uint8

// The flaws, the gravest first.
const (
	TopsOut Flaw = iota
	FinishesLater
	BreaksCombo
	// CoversHoles is the first move's own doing. With ForcesHoles, a later piece has nowhere else to go.
	CoversHoles
	ForcesHoles
	DigsLess
	MissesTetris
	MissesSpin
	BlocksWell
	LeavesHolesCovered
	StacksHigh
)

// Reason is a flaw with its particulars.
type Reason struct {
	Flaw Flaw
	// Count is the number of holes or rows, and Piece is the piece that has no place or makes the spin.
	Count int
	Piece engine.Kind
}

// reasonsAgainst lists what is worse in a line than in a better one, as far as it matters to a style of play.
// It lists nothing if the better line is itself seen to cover more, unless that is the price of something graver.
func reasonsAgainst(line, better Line, style *bot.Style) (reasons []Reason) {
	own, best := line.last(), better.last()
	add := func(applies bool, r Reason) {
		if applies {
			reasons = append(reasons, r)
		}
	}
	if best.ToppedOut || own.Finished && len(line) <= len(better) {
		return nil
	}
	add(own.ToppedOut, Reason{Flaw: TopsOut})
	add(best.Finished, Reason{Flaw: FinishesLater})
	add(style.Combo && better[0].Combo > 0 && best.Combo > max(own.Combo, len(better)-1), Reason{Flaw: BreaksCombo})

	spin := slices.IndexFunc(better, isSpinClear)
	// A spin needs an overhang, which is gone by the end of the line.
	isBuildingSpin := style.Attack != nil && spin >= 0
	if style.Combo || best.newHoles > own.newHoles || better[0].newHoles > line[0].newHoles && !isBuildingSpin {
		return reasons
	}
	moreHoles, moreAtOnce := own.newHoles-best.newHoles, line[0].newHoles-better[0].newHoles
	add(moreHoles > 0 && moreAtOnce > 0, Reason{Flaw: CoversHoles, Count: line[0].newHoles})
	if forced := slices.IndexFunc(line, func(s Step) bool { return s.newHoles > 0 }); forced > 0 && best.newHoles == 0 {
		add(moreHoles > 0, Reason{Flaw: ForcesHoles, Piece: line[forced].Piece.Kind})
	}
	add(best.Garbage > own.Garbage, Reason{Flaw: DigsLess, Count: best.Garbage - own.Garbage})
	if style.Attack != nil && !slices.ContainsFunc(line, isSpinClear) && !slices.ContainsFunc(line, isTetris) {
		const deepWell, clearlyMore = 3, 2
		add(slices.ContainsFunc(better, isTetris), Reason{Flaw: MissesTetris})
		if spin >= 0 && better.rowsSent(style.Attack) >= line.rowsSent(style.Attack)+clearlyMore {
			add(true, Reason{Flaw: MissesSpin, Piece: better[spin].Piece.Kind})
		}
		add(best.well >= deepWell && better[0].well >= deepWell && line[0].well == 0 && own.well == 0 && line[0].Lines == 0, Reason{Flaw: BlocksWell})
	}
	stillCovered := own.Holes - own.newHoles - (best.Holes - best.newHoles)
	add(stillCovered > 0, Reason{Flaw: LeavesHolesCovered, Count: stillCovered})
	const muchHigher = 3
	r := own.Game.Rules
	isInDanger := 3*own.height > 2*(r.Height-r.Hidden)
	add(isInDanger && own.height >= best.height+muchHigher, Reason{Flaw: StacksHigh, Count: own.height - best.height})
	return reasons
}

// rowsSent is the worth of a line's clears, as versus counts it.
func (l Line) rowsSent(table *play.Attack) (rows int) {
	for i := range l {
		rows += table.Rows(l[i].Clear)
	}
	return rows
}

func isTetris(s Step) bool { return s.Clear.Lines == 4 }

func isSpinClear(s Step) bool { return s.Clear.Lines > 0 && s.Clear.Spin == engine.FullSpin }

package puzzle

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/engine"
)

// Aim is a kind of goal.
type Aim uint8

// The numbers are part of a puzzle's ID, so they never change.
const (
	PerfectClear Aim = 1 + iota
	Lines
	Combo
	Spin
	Tetris
)

// Goal is what solves a puzzle.
type Goal struct {
	Aim Aim
	// Count is the lines in all, the combo as the game counts it, or the lines that one piece clears.
	Count int
	// For a spin, Piece says which piece must spin, and Mini whether a mini T-spin is wanted.
	Piece engine.Kind
	Mini  bool
}

var clearNames = [...]string{1: "single", "double", "triple"}

// String is the goal as the player is told it.
func (g Goal) String() string {
	switch {
	case g.Aim == PerfectClear:
		return "Clear it all"
	case g.Aim == Lines && g.Count == 1:
		return "Clear a line"
	case g.Aim == Lines:
		return fmt.Sprintf("Clear %d lines", g.Count)
	case g.Aim == Combo:
		return fmt.Sprintf("Reach combo %d", g.Count)
	case g.Aim == Tetris:
		return "Make a tetris"
	case g.Mini:
		return "Mini T-spin " + clearNames[g.Count]
	}
	return fmt.Sprintf("%c-spin %s", g.Piece.Letter(), clearNames[g.Count])
}

// parseGoal reads a goal as a pack has it, or as String writes it.
func parseGoal(text string) (Goal, error) {
	words := slices.DeleteFunc(strings.Fields(strings.ToLower(strings.ReplaceAll(text, "-", " "))), func(word string) bool {
		return word == "clear" || word == "reach" || word == "make" || word == "a"
	})
	count := 1
	if i := slices.IndexFunc(words, func(word string) bool { return word[0] >= '0' && word[0] <= '9' }); i >= 0 {
		count, _ = strconv.Atoi(words[i])
		words[i] = "N"
	}
	phrase := strings.Join(words, " ")
	switch phrase {
	case "perfect", "it all", "all":
		return Goal{Aim: PerfectClear}, nil
	case "tetris":
		return Goal{Aim: Tetris, Count: 4}, nil
	case "N lines", "N line", "line":
		return Goal{Aim: Lines, Count: count}, checkCount(count, maxRows)
	case "combo N", "N combo":
		return Goal{Aim: Combo, Count: count}, checkCount(count, maxQueue-1)
	}
	phrase, mini := strings.CutPrefix(phrase, "mini ")
	letter, name, _ := strings.Cut(phrase, " spin ")
	if piece, _, _ := engine.SequenceOf(letter); len(piece) == 1 {
		g := Goal{Aim: Spin, Count: slices.Index(clearNames[:], name), Mini: mini}
		g.Piece, _ = engine.KindOf(rune(piece[0]))
		if g.Count > 0 && (!mini || g.Piece == engine.T) {
			return g, nil
		}
	}
	return Goal{}, fmt.Errorf(`%.60q is not a goal; try "perfect clear", "3 lines", "tetris", "combo 2" or "T-spin double"`, text)
}

func checkCount(count, most int) error {
	if count < 1 || count > most {
		return fmt.Errorf("the number in this goal must be from 1 to %d", most)
	}
	return nil
}

// Met reports whether a piece reached the goal, by locking on the field of a game.
func (g Goal) Met(before *engine.Game, piece engine.Piece, c engine.Clear) bool {
	switch {
	case g.Aim == PerfectClear:
		return c.Perfect
	case g.Aim == Lines:
		return before.Lines+c.Lines >= g.Count
	case g.Aim == Combo:
		return c.Combo >= g.Count
	case c.Lines != g.Count:
		return false
	case g.Aim == Tetris:
		return true
	case piece.Kind != g.Piece:
		return false
	case g.Mini:
		return c.Spin == engine.MiniSpin
	case g.Piece == engine.T:
		return c.Spin == engine.FullSpin
	}
	return before.Rules.Wedged(&before.Field, piece)
}

// inReach is false if so many more pieces plainly cannot meet the goal.
func (g Goal) inReach(game *engine.Game, pieces int) bool {
	r, lines := game.Rules, g.Count
	top := r.Top(&game.Field)
	switch g.Aim {
	case PerfectClear:
		lines = r.Height - top
	case Lines:
		lines -= game.Lines
	case Combo:
		lines += 1 - game.Streak.Clears
		if lines > pieces {
			return false
		}
	}
	// The fullest rows are the cheapest to clear.
	var rowsLacking [engine.MaxWidth + 1]int
	rowsLacking[r.Width] = lines
	for _, row := range game.Field[top:r.Height] {
		rowsLacking[r.Width-bits.OnesCount32(row)]++
	}
	cells := 0
	for lack, rows := range rowsLacking {
		rows = min(rows, lines)
		cells, lines = cells+lack*rows, lines-rows
	}
	return cells <= len(engine.Form{}.Cells)*pieces
}

package scores

import (
	"cmp"
	"fmt"
)

// Ranking says which of two games is the better.
type Ranking int

// The ways in which a table can be ranked.
const (
	ByScore Ranking = iota // highest score
	ByTime                 // shortest time
	ByLines                // most lines, then shortest time
)

var rankingWords = [...]string{ByScore: "score", ByTime: "time", ByLines: "lines"}

// String returns the word that stands for r in the score file.
func (r Ranking) String() string {
	if !r.known() {
		return fmt.Sprintf("Ranking(%d)", int(r))
	}
	return rankingWords[r]
}

// Better reports whether a beats b. If neither beats the other, they are tied.
func (r Ranking) Better(a, b Entry) bool { return r.compare(a, b) < 0 }

func (r Ranking) known() bool { return r >= 0 && int(r) < len(rankingWords) }

func (r Ranking) compare(a, b Entry) int {
	byTime := cmp.Compare(a.Played.Milliseconds(), b.Played.Milliseconds())
	switch r {
	case ByTime:
		return byTime
	case ByLines:
		return cmp.Or(cmp.Compare(b.Lines, a.Lines), byTime)
	default:
		return cmp.Compare(b.Score, a.Score)
	}
}

// order sorts a table. A tie does not take a place from whoever had it first.
func (r Ranking) order(a, b Entry) int {
	return cmp.Or(r.compare(a, b), a.Date.Compare(b.Date))
}

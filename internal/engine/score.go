package engine

// Clear is what locking one piece did.
type Clear struct {
	// Rows are the cleared rows, numbered as they were before the rows above moved down.
	Rows  RowSet
	Lines int
	Spin  Spin
	// Combo counts the clearing pieces just before this one, if this one cleared.
	Combo int
	// BackToBack is set for a tetris or a spin if the clear before was one too.
	BackToBack bool
	// ChainSteps is how many of Scoring.ChainSteps the chain of back-to-backs has reached with this clear.
	ChainSteps int
	// Perfect is set when the field was left empty.
	Perfect bool
	// Clutch is set if only the clear kept the piece from ending the game.
	Clutch bool
	Points int
}

// BackToBackBonuses is how many times the clear earns the bonus for back-to-back, in points or in garbage.
func (c Clear) BackToBackBonuses() int {
	if !c.BackToBack {
		return 0
	}
	return 1 + c.ChainSteps
}

// Streak is the combo and back-to-back state that carries over to the next clear.
type Streak struct {
	// Clears counts the latest pieces in a row that cleared.
	Clears int
	// Difficult is set if the last clear was of four lines or a spin.
	Difficult bool
	// Chain counts the latest clears in a row that were back-to-back.
	Chain int
}

// ScoreClear describes a clear, given its rows and the field after it, and updates the streak.
func (r *Rules) ScoreClear(f *Field, rows RowSet, spin Spin, s *Streak) Clear {
	c := Clear{Rows: rows, Lines: rows.Count(), Spin: spin}
	if c.Lines == 0 {
		s.Clears = 0
		return c
	}
	if c.Lines == 4 { // The tables have no spin of four lines, so it counts as a tetris.
		c.Spin = NoSpin
	}
	difficult := c.Lines == 4 || spin != NoSpin
	c.Combo, c.BackToBack, c.Perfect = s.Clears, difficult && s.Difficult, r.Top(f) == r.Height
	chain := 0
	if c.BackToBack {
		chain = s.Chain + 1
	}
	for _, length := range r.Scoring.ChainSteps {
		if chain >= length {
			c.ChainSteps++
		}
	}
	*s = Streak{Clears: s.Clears + 1, Difficult: difficult, Chain: chain}
	return c
}

// Scoring is the score table. Its arrays are indexed by the lines cleared at once.
type Scoring struct {
	Spins   Spins
	Lines   [FullSpin + 1][5]int
	Perfect [5]int
	// PerfectBackToBack, unless zero, takes the place of Perfect for a back-to-back tetris.
	PerfectBackToBack int
	// BackToBackPercent is added to the points of Lines.
	BackToBackPercent int
	// ChainSteps are lengths of a chain of back-to-backs. From each of them on, the bonus is given once more.
	ChainSteps []int
	// Combo is multiplied by the combo's count.
	Combo int
	// LevelMultiplier is what all of the above is multiplied by.
	LevelMultiplier Multiplier
	// SoftDrop and HardDrop are for each row.
	SoftDrop, HardDrop int
	// LongestCombo makes that the score, in place of all points.
	LongestCombo bool
}

// Multiplier is a factor of the points for a clear.
type Multiplier uint8

// The multipliers: none, or the level as it is before or after the clear.
const (
	Once Multiplier = iota
	LevelBefore
	LevelAfter
)

// TenALine gives ten points for each line and nothing else.
func TenALine() Scoring {
	return Scoring{Lines: [FullSpin + 1][5]int{NoSpin: {0, 10, 20, 30, 40}}}
}

// award counts the lines of a clear, and returns its points.
func (g *Game) award(c Clear) int {
	s, before := &g.Rules.Scoring, g.Level()
	g.Lines += c.Lines
	if s.LongestCombo {
		gain := max(c.Combo-g.Score, 0)
		g.Score += gain
		return gain
	}
	factor := [...]int{Once: 1, LevelBefore: before, LevelAfter: g.Level()}[s.LevelMultiplier]
	points := int(min(min(s.points(c), MaxScore)*int64(factor), MaxScore))
	g.addScore(points)
	return points
}

func (s *Scoring) points(c Clear) int64 {
	points := int64(s.Lines[c.Spin][c.Lines])
	points += points * int64(s.BackToBackPercent*c.BackToBackBonuses()) / 100
	if c.Perfect && c.BackToBack && c.Lines == 4 && s.PerfectBackToBack > 0 {
		points += int64(s.PerfectBackToBack)
	} else if c.Perfect {
		points += int64(s.Perfect[c.Lines])
	}
	return points + int64(s.Combo)*int64(c.Combo)
}

// MaxScore is where the score stops, so that it is the same with 32-bit integers.
const MaxScore = 2_000_000_000

func (g *Game) addScore(points int) {
	if !g.Rules.Scoring.LongestCombo {
		g.Score += min(points, MaxScore-g.Score)
	}
}

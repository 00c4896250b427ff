package engine

// Levelling says how the level rises. Inside the engine the lowest is always level 1.
type Levelling struct {
	// Lines is how many cleared lines raise the level by one, or 0 if the level never rises.
	Lines int
	// LateFirst makes a game that starts on a high level wait longer for the next, as
	// the NES does.
	LateFirst bool
	// FromZero calls the lowest level 0.
	FromZero bool
}

// EveryTenLines is the usual levelling.
func EveryTenLines() Levelling { return Levelling{Lines: 10} }

// Lowest is the number that the player sees for the lowest level.
func (l Levelling) Lowest() int {
	if l.FromZero {
		return 0
	}
	return 1
}

// gained is how many levels a game has gained by some lines, if it began so many levels above the lowest.
func (l Levelling) gained(above, lines int) int {
	if l.Lines == 0 {
		return 0
	}
	skipped := 0
	if l.LateFirst {
		// The NES reads the decimal digits of the lines as hexadecimal. That is why
		// levels 9 to 15 all wait for 100 lines, and those from 25 for 200.
		skipped = min(above+1, max(10, above-5), 20) - 1
	}
	return max(lines/l.Lines-skipped, 0)
}

// Level starts at 1 and rises with the lines cleared.
func (g *Game) Level() int {
	return 1 + g.extraLevels + g.Rules.Levelling.gained(g.extraLevels, g.Lines)
}

// ShownLevel is the level as the player counts it.
func (g *Game) ShownLevel() int { return g.Level() - 1 + g.Rules.Levelling.Lowest() }

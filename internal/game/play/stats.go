package play

import "tetris/internal/engine"

// Stats counts what happened in a game. Undo takes nothing back from it.
type Stats struct {
	Pieces, Keys int
	// Faults counts finesse faults: key presses beyond the fewest possible.
	Faults int
	// Clears is indexed by the number of lines, from 1.
	Clears [5]int
	// Spins counts the T-spins, and OtherSpins the spins of the other pieces.
	Spins, OtherSpins    int
	BackToBacks, Perfect int
	LongestCombo         int
	// Attack counts the rows of garbage that clears earned, and Sent those that were left
	// after cancelling.
	Attack, Sent int
	// Dealt counts the pieces of each kind that were spawned after a lock.
	// Drought counts the pieces since the last I.
	Dealt                   [engine.Kinds + 1]int
	Drought, LongestDrought int

	// usedDAS is set once a move key has been held, which not every terminal allows.
	usedDAS bool
}

func (s *Stats) add(kind engine.Kind, c engine.Clear) {
	s.Pieces++
	s.Clears[c.Lines]++
	s.LongestCombo = max(s.LongestCombo, c.Combo)
	switch {
	case c.Spin == engine.NoSpin:
	case kind == engine.T:
		s.Spins++
	default:
		s.OtherSpins++
	}
	if c.BackToBack {
		s.BackToBacks++
	}
	if c.Perfect {
		s.Perfect++
	}
}

func (s *Stats) dealt(kind engine.Kind) {
	s.Dealt[kind]++
	s.Drought++
	if kind == engine.I {
		s.Drought = 0
	}
	s.LongestDrought = max(s.LongestDrought, s.Drought)
}

// TetrisRate is the share of the lines that went four at a time, in whole percent.
func (s *Stats) TetrisRate() int {
	lines := 0
	for atOnce, count := range s.Clears {
		lines += atOnce * count
	}
	return int(400 * int64(s.Clears[4]) / int64(max(lines, 1)))
}

// Plus returns the statistics of two games together.
func (s Stats) Plus(other Stats) Stats {
	s.Pieces += other.Pieces
	s.Keys += other.Keys
	s.Faults += other.Faults
	for lines, count := range other.Clears {
		s.Clears[lines] += count
	}
	s.Spins += other.Spins
	s.OtherSpins += other.OtherSpins
	s.BackToBacks += other.BackToBacks
	s.Perfect += other.Perfect
	s.LongestCombo = max(s.LongestCombo, other.LongestCombo)
	s.LongestDrought = max(s.LongestDrought, other.LongestDrought)
	s.Attack += other.Attack
	s.Sent += other.Sent
	return s
}

// PiecesPerSecond is the pace so far.
func (p *Player) PiecesPerSecond() float64 {
	if p.now == 0 {
		return 0
	}
	return float64(p.Stats.Pieces) * float64(Second) / float64(p.now)
}

// countKey counts a key press, before it acts.
func (p *Player) countKey(a Action) {
	switch a {
	case ReleaseLeft, ReleaseRight, ReleaseDown, Receive, Forfeit:
		return
	case Left, Right:
		// Taps against a wall are the terminal repeating a key that is held.
		if !p.Game.CanMove(directionOf(a), 0) {
			return
		}
		p.presses++
	case PressLeft, PressRight:
		p.Stats.usedDAS = true
		p.presses++
	case TurnClockwise, TurnAnticlockwise, TurnHalf:
		p.presses++
	}
	p.Stats.Keys++
}

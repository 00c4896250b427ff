package match

import (
	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// Seat is one player's field in this round, and what it did in those before.
type Seat struct {
	play.Player
	Wins int

	// target is the seat that its latest attack went to, or at first its own.
	target       int
	earlier      Total
	earlierStats play.Stats
	earlierWaste play.Waste
	// earlierPlay counts each round up to its last lock, and earlierTime to its end.
	earlierPlay, earlierTime play.Time
}

// Total is what one player has done in all rounds.
type Total struct{ Score, Lines, Pieces, Attack, Sent int }

// Total adds up the rounds.
func (s *Seat) Total() Total {
	t := s.earlier
	score := t.Score + min(s.Game.Score, engine.MaxScore-t.Score)
	return Total{score, t.Lines + s.Game.Lines, t.Pieces + s.Stats.Pieces, t.Attack + s.Stats.Attack, t.Sent + s.Stats.Sent}
}

// TotalStats adds up the rounds' statistics.
func (s *Seat) TotalStats() play.Stats { return s.earlierStats.Plus(s.Stats) }

// TotalWaste adds up the rounds' wasted keys.
func (s *Seat) TotalWaste() play.Waste {
	total := s.earlierWaste
	total.Include(&s.Waste)
	return total
}

// TotalPiecesPerSecond is the pace over all rounds, each up to its last lock.
func (s *Seat) TotalPiecesPerSecond() float64 {
	played := s.earlierPlay + s.Last.At
	if played == 0 {
		return 0
	}
	return float64(s.Total().Pieces) * float64(play.Second) / float64(played)
}

// PerSecond divides a count by the time played in all rounds.
func (s *Seat) PerSecond(count int) float64 {
	if played := s.earlierTime + s.Now(); played > 0 {
		return float64(count) * float64(play.Second) / float64(played)
	}
	return 0
}

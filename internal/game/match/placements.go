package match

import (
	"iter"

	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Placement is one piece of a recorded game, from its arrival to its lock.
type Placement struct {
	// Before is the player as the piece arrived, and After just after it locked:
	// After.Last is the lock.
	Before, After *play.Player
	// ArrivedAt and LockedAt are times in the replay, fit for Playback.Seek.
	ArrivedAt, LockedAt play.Time
}

// Placements goes through the pieces of the replay's own player. Each is valid until the next.
func Placements(r *replay.Replay) iter.Seq[Placement] {
	return func(yield func(Placement) bool) {
		c := cursor{State: Start(r.Game)}
		seat, _ := r.OwnSeat()
		p := &c.Seats[seat].Player
		before, arrivedAt := *p, play.Time(0)
		for applied := 0; c.idlePieces() <= maxIdlePieces && c.step(r); applied = c.next {
			now := c.Millis()
			locked := p.Stats.Pieces > before.Stats.Pieces
			if locked && !yield(Placement{&before, p, arrivedAt, now}) {
				return
			}
			undone := c.next > applied && r.Events[applied].Action == play.Undo && p.Config().Forgiving
			if undone || locked || before.BetweenPieces() || c.Round.Began > arrivedAt {
				before, arrivedAt = *p, now
			}
		}
	}
}

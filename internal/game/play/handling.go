package play

// Handling is how held keys repeat.
type Handling struct {
	// DAS is the wait before a held move repeats (delayed auto shift), and ARR the
	// time between its steps (auto repeat rate); 0 goes straight to the wall.
	DAS, ARR Time
	// SoftDrop multiplies gravity; 0 goes straight down.
	SoftDrop int
}

// The limits of Handling.
const (
	MaxDAS      = Second
	MaxARR      = 500 * Millisecond
	MaxSoftDrop = 100
)

// DefaultHandling is that of most modern games.
var DefaultHandling = Handling{DAS: 167 * Millisecond, ARR: 33 * Millisecond, SoftDrop: 20}

// heldKeys is which keys are held.
type heldKeys struct {
	// held is indexed by Left, Right and Down.
	held [3]bool
	// side is the held direction that was pressed last: -1, 1, or 0 for none.
	side int
	// shiftAt is when it next moves the piece, if the piece can go.
	shiftAt Time
}

func sideOf(tap Action) int { return 2*int(tap) - 1 }

// Holds reports whether the key whose tap is Left, Right or Down is held.
func (p *Player) Holds(tap Action) bool { return p.keys.held[tap] }

func (p *Player) press(tap Action) {
	p.keys.held[tap] = true
	if tap != Down {
		p.keys.side, p.keys.shiftAt = sideOf(tap), p.now+p.config.Handling.DAS
	}
	p.step(tap)
}

func (p *Player) release(tap Action) {
	h := &p.keys
	h.held[tap] = false
	if tap == Down || h.side != sideOf(tap) {
		return
	}
	// The other direction, if still held, takes over after a fresh delay, so that
	// letting go of both a moment apart does not jerk the piece back.
	if h.side = 0; h.held[Right-tap] {
		h.side, h.shiftAt = sideOf(Right-tap), p.now+p.config.Handling.DAS
	}
}

// shiftDue is when the held direction next moves the piece. Against a wall it
// stays charged, and acts as soon as a turn, a fall or a new piece frees the way.
func (p *Player) shiftDue() Time {
	if p.keys.side == 0 || !p.Game.CanMove(p.keys.side, 0) {
		return Never
	}
	return max(p.keys.shiftAt, p.now)
}

func (p *Player) autoShift() {
	p.Game.Move(p.keys.side, 0)
	p.keys.shiftAt = p.now + p.config.Handling.ARR
	p.moved()
}

// softGravity is the time for a row while Down is held.
func (h Handling) softGravity(gravity Time) Time {
	if h.SoftDrop == 0 {
		return 0
	}
	// With no gravity to multiply, take that of level 1.
	return min(gravity, Second) / Time(h.SoftDrop)
}

package play

// Handling is how held keys repeat.
type Handling struct {
	// Delay is the wait before a held move repeats, and Repeat the time between
	// its steps; 0 goes straight to the wall.
	Delay, Repeat Time
	// SoftDrop multiplies gravity; 0 goes straight down.
	SoftDrop int
}

// The limits of Handling.
const (
	MaxDelay    = Second
	MaxRepeat   = 500 * Millisecond
	MaxSoftDrop = 100
)

// DefaultHandling is that of most modern games.
var DefaultHandling = Handling{Delay: 167 * Millisecond, Repeat: 33 * Millisecond, SoftDrop: 20}

// hands is which keys are held.
type hands struct {
	// held is indexed by Left, Right and Down.
	held [3]bool
	// side is the held direction that was pressed last: -1, 1, or 0 for none.
	side int
	// shiftAt is when it next moves the piece, if the piece can go.
	shiftAt Time
}

func sideOf(tap Action) int { return 2*int(tap) - 1 }

// Holds reports whether the key whose tap is Left, Right or Down is held.
func (p *Player) Holds(tap Action) bool { return p.hands.held[tap] }

func (p *Player) press(tap Action) {
	p.hands.held[tap] = true
	if tap != Down {
		p.hands.side, p.hands.shiftAt = sideOf(tap), p.now+p.config.Handling.Delay
	}
	p.step(tap)
}

func (p *Player) release(tap Action) {
	h := &p.hands
	h.held[tap] = false
	if tap == Down || h.side != sideOf(tap) {
		return
	}
	// The other direction, if still held, takes over after a fresh delay, so that
	// letting go of both a moment apart does not jerk the piece back.
	if h.side = 0; h.held[Right-tap] {
		h.side, h.shiftAt = sideOf(Right-tap), p.now+p.config.Handling.Delay
	}
}

// shiftDue is when the held direction next moves the piece. Against a wall it
// stays charged, and acts as soon as a turn, a fall or a new piece frees the way.
func (p *Player) shiftDue() Time {
	if p.hands.side == 0 || !p.Game.CanMove(p.hands.side, 0) {
		return Never
	}
	return max(p.hands.shiftAt, p.now)
}

func (p *Player) autoShift() {
	p.Game.Move(p.hands.side, 0)
	p.hands.shiftAt = p.now + p.config.Handling.Repeat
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

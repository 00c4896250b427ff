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

// heldKeys is the state of DAS and soft drop.
type heldKeys struct {
	// held is indexed by Left, Right and Down.
	held [3]bool
	// direction is the held direction that was pressed last: -1, 1, or 0 for none.
	direction int
	// shiftAt is when it next moves the piece, if the piece can go.
	shiftAt Time
}

// directionOf is -1 for Left and 1 for Right.
func directionOf(tap Action) int { return 2*int(tap) - 1 }

// Holds reports whether the key for Left, Right or Down is held.
func (p *Player) Holds(tap Action) bool { return p.keys.held[tap] }

func (p *Player) press(tap Action) {
	p.keys.held[tap] = true
	if tap != Down {
		p.keys.direction, p.keys.shiftAt = directionOf(tap), p.now+p.config.Handling.DAS
	}
	p.step(tap)
}

func (p *Player) release(tap Action) {
	k := &p.keys
	k.held[tap] = false
	if tap == Down || k.direction != directionOf(tap) {
		return
	}
	// The other direction, if still held, takes over after a fresh DAS, so that
	// letting go of both a moment apart does not jerk the piece back.
	k.direction = 0
	if k.held[Right-tap] {
		k.direction, k.shiftAt = directionOf(Right-tap), p.now+p.config.Handling.DAS
	}
}

// autoShiftDue is when the held direction next moves the piece. Against a wall DAS
// stays charged, and acts as soon as a turn, a fall or a new piece frees the way.
func (p *Player) autoShiftDue() Time {
	if p.keys.direction == 0 || !p.Game.CanMove(p.keys.direction, 0) {
		return Never
	}
	return max(p.keys.shiftAt, p.now)
}

func (p *Player) autoShift() {
	p.Game.Move(p.keys.direction, 0)
	p.keys.shiftAt = p.now + p.config.Handling.ARR
	p.afterMove()
}

// softDropGravity is the time for a row while Down is held.
func (h Handling) softDropGravity(gravity Time) Time {
	if h.SoftDrop == 0 {
		return 0
	}
	// With no gravity to multiply, take that of level 1.
	return min(gravity, Second) / Time(h.SoftDrop)
}

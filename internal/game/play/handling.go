package play

// Handling is how held keys repeat.
type Handling struct {
	// DAS is the wait before a held move repeats (delayed auto shift), and ARR the
	// time between its steps (auto repeat rate); 0 goes straight to the wall.
	DAS, ARR Time
	// SoftDrop multiplies gravity; 0 goes straight down.
	SoftDrop int
	// Cut is how long a held move waits after a turn or a new piece (the DAS cut).
	Cut Time
	// KeepCharge keeps DAS charged through a change of direction.
	KeepCharge bool
	// SoftDropEnds makes a held soft drop end with its piece, so that the next needs a new press.
	SoftDropEnds bool
}

// The limits of Handling.
const (
	MaxDAS      = Second
	MaxARR      = 500 * Millisecond
	MaxSoftDrop = 100
	MaxCut      = 500 * Millisecond
)

// DefaultHandling is that of most modern games.
var DefaultHandling = Handling{DAS: 167 * Millisecond, ARR: 33 * Millisecond, SoftDrop: 20}

// Basic returns h without the settings that only FullHandling uses.
func (h Handling) Basic() Handling { return Handling{DAS: h.DAS, ARR: h.ARR, SoftDrop: h.SoftDrop} }

// HandlingRules is how a rule set treats held keys.
type HandlingRules uint8

const (
	// BasicHandling follows the player's DAS, ARR and soft drop.
	BasicHandling HandlingRules = iota
	// FullHandling follows all of the player's Handling. A second press of the held
	// direction charges DAS, which is how a game starts charged.
	FullHandling
	// NESHandling ignores the player's settings, and behaves as the NES does. A blocked move charges DAS, and the
	// charge stands still between pieces. A soft drop locks a piece that has landed, and ends with that piece.
	NESHandling
)

// FixedHandling replaces the player's Handling under NESHandling. SoftDrop is the time for a row.
type FixedHandling struct{ DAS, ARR, SoftDrop Time }

// handling returns the Handling that is in force, given the one that the player chose.
func (t *Timing) handling(chosen Handling) Handling {
	switch t.Handling {
	case BasicHandling:
		return chosen.Basic()
	case NESHandling:
		return Handling{DAS: t.Fixed.DAS, ARR: t.Fixed.ARR}
	}
	return chosen
}

// heldKeys is the state of DAS and soft drop.
type heldKeys struct {
	// held is indexed by Left, Right and Down.
	held         [3]bool
	softDropping bool
	// direction is the held direction that was pressed last: -1, 1, or 0 for none.
	direction int
	// shiftAt is when it next moves the piece, if the piece can go.
	shiftAt Time
	// uncharged is how much of the DAS was still to wait when the direction was last released, or a piece locked.
	uncharged Time
}

// directionOf is -1 for Left and 1 for Right.
func directionOf(tap Action) int { return 2*int(tap) - 1 }

// Holds reports whether the key for Left, Right or Down is held.
func (p *Player) Holds(tap Action) bool { return p.keys.held[tap] }

func (p *Player) nesHandling() bool { return p.config.Timing.Handling == NESHandling }

// ChargesDAS reports whether an action would be the second press that charges DAS.
func (p *Player) ChargesDAS(a Action) bool {
	return p.config.Timing.Handling == FullHandling && (a == PressLeft || a == PressRight) && p.keys.direction == directionOf(a-PressLeft)
}

func (p *Player) charge() { p.keys.shiftAt = min(p.keys.shiftAt, p.now+p.config.Handling.ARR) }

func (p *Player) press(tap Action) {
	k := &p.keys
	k.held[tap] = true
	if tap == Down {
		k.softDropping = true
	} else {
		p.setDirection(directionOf(tap))
		if p.nesHandling() && !p.Game.CanMove(k.direction, 0) {
			k.shiftAt = p.now
		}
	}
	p.step(tap)
}

// setDirection makes a direction the one that repeats.
func (p *Player) setDirection(direction int) {
	k, h := &p.keys, &p.config.Handling
	if h.KeepCharge && k.direction != 0 {
		k.shiftAt = max(k.shiftAt, p.now+h.ARR)
	} else {
		k.shiftAt = p.now + h.DAS
	}
	k.direction = direction
}

func (p *Player) release(tap Action) {
	k := &p.keys
	k.held[tap] = false
	switch {
	case tap == Down:
		k.softDropping = false
	case k.direction != directionOf(tap):
	case k.held[Right-tap]:
		// The other direction takes over after a fresh DAS, so that letting go of
		// both a moment apart does not jerk the piece back.
		p.setDirection(directionOf(Right - tap))
	default:
		p.saveCharge()
		k.direction = 0
	}
}

// saveCharge notes the DAS charge that NESHandling gives the next piece.
func (p *Player) saveCharge() {
	if k := &p.keys; k.direction != 0 && !p.BetweenPieces() {
		k.uncharged = max(k.shiftAt-p.now, 0)
	}
}

// DASCharge returns how much of the DAS a held direction has waited out under NESHandling, where
// the charge outlasts the key and the piece. rising is set while it grows with the time.
func (p *Player) DASCharge() (charge Time, rising bool) {
	k, toWait := &p.keys, p.keys.uncharged
	if k.direction != 0 && !p.BetweenPieces() {
		toWait = max(k.shiftAt-p.now, 0)
		rising = toWait > 0 && !p.Ended()
	}
	return max(p.config.Handling.DAS-toWait, 0), rising
}

// SoftDropEnds reports whether each piece needs its own press of soft drop.
func (p *Player) SoftDropEnds() bool { return p.nesHandling() || p.config.Handling.SoftDropEnds }

// leavePiece ends what the held keys did for a piece that has locked, or is no longer in play.
func (p *Player) leavePiece() {
	if p.SoftDropEnds() {
		p.keys.softDropping = false
	}
}

// carryKeys brings the held keys over to a new piece.
func (p *Player) carryKeys() {
	if k := &p.keys; p.nesHandling() { // The NES also ignores a soft drop that is pressed between pieces.
		k.shiftAt, k.softDropping = p.now+k.uncharged, false
	}
	p.cutDAS()
}

func (p *Player) cutDAS() { p.keys.shiftAt = max(p.keys.shiftAt, p.now+p.config.Handling.Cut) }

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
func (p *Player) softDropGravity() Time {
	switch factor := p.config.Handling.SoftDrop; {
	case p.nesHandling():
		return min(p.Gravity(), p.config.Timing.Fixed.SoftDrop)
	case factor == 0:
		return 0
	default: // with no gravity to multiply, take that of level 1
		return min(p.Gravity(), Second) / Time(factor)
	}
}

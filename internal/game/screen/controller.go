package screen

import (
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Field is what a Controller plays on: a seat in a game or a room, a practice exercise, or
// the settings' trial field.
type Field interface {
	// Player returns the field's player, or nil while the field takes no moves.
	Player(now time.Duration) *play.Player
	// Act applies an action. Releases arrive even while the field takes no moves, and
	// even for keys that it does not hold.
	Act(now time.Duration, a play.Action)
}

// Keyboard is what a Controller needs of the program.
type Keyboard interface {
	Settings() config.Settings
	// KeysDown lists the keys that are pressed, whichever screen they were pressed on.
	KeysDown() []tui.Key
}

// Controller turns one person's keys into actions on a field. Every screen on which a
// piece is moved uses a Controller, so the keys feel the same on all of them.
type Controller struct {
	keyboard Keyboard
	field    Field
	// fixedKeys, unless nil, are used in place of the keys in the settings.
	fixedKeys *config.Keys

	repeat repeatDetector
	// softDropPiece is the number of the piece on which soft drop was last really tapped.
	softDropPiece int
	inputMethodOn bool
}

// NewController returns a controller for a field. With nil keys it follows the settings.
func NewController(keyboard Keyboard, field Field, keys *config.Keys) *Controller {
	return &Controller{keyboard: keyboard, field: field, fixedKeys: keys}
}

// Keys returns the bindings in force.
func (c *Controller) Keys() config.Keys {
	if c.fixedKeys != nil {
		return *c.fixedKeys
	}
	return c.keyboard.Settings().Keys
}

// Key makes the move that a key is bound to, if any. It returns the key's command, or
// Unbound, so that the screen can handle the commands that are not moves.
func (c *Controller) Key(now time.Duration, k tui.Key) config.Command {
	command := commandOf(k, c.Keys())
	tap, isMove := command.Action()
	switch k.Phase {
	case tui.Repeat: // The game repeats held keys itself.
	case tui.Release:
		if isMove {
			c.release(now, tap)
		}
	default:
		c.repeat.note(now, k)
		c.inputMethodOn = k.FromInputMethod && command == Unbound
		if c.inputMethodOn {
			c.ReleaseAll(now)
		} else if isMove {
			c.move(now, tap, k.Phase)
		}
	}
	return command
}

// move handles a key that has gone down, given the action that a tap of the key makes.
func (c *Controller) move(now time.Duration, tap play.Action, phase tui.Phase) {
	p := c.field.Player(now)
	press, holdable := tap.Pressed()
	switch {
	case p == nil:
	case holdable && phase == tui.Press:
		// A second key for the held direction starts the delay afresh. Without the release,
		// the rules would take the second press as the signal to charge DAS.
		if p.ChargesDAS(press) {
			c.release(now, tap)
		}
		c.field.Act(now, press)
	case tap == play.Drop && c.isAccidentalDrop(p):
	case tap == play.Down && c.isHeldOverSoftDrop(p):
	default:
		c.field.Act(now, tap)
	}
}

// isAccidentalDrop reports whether a hard drop was not meant for the piece in play: either
// the terminal is repeating the key, or the last piece has only just locked by itself.
func (c *Controller) isAccidentalDrop(p *play.Player) bool {
	justLocked := p.Stats.Pieces > 0 && !p.Last.Dropped && p.Now() < p.Last.At+c.keyboard.Settings().DropGuard
	return justLocked || c.repeat.repeating()
}

// isHeldOverSoftDrop reports whether a tap of soft drop is the terminal repeating a key that
// was pressed for an earlier piece, under rules or settings that want a fresh press for each piece.
func (c *Controller) isHeldOverSoftDrop(p *play.Player) bool {
	if !c.repeat.repeating() {
		c.softDropPiece = p.Stats.Pieces
	}
	return p.SoftDropEnds() && c.softDropPiece != p.Stats.Pieces
}

func (c *Controller) release(now time.Duration, tap play.Action) {
	if release, holdable := tap.Released(); holdable {
		c.field.Act(now, release)
	}
}

// ReleaseAll lets go of every key, for when their releases will not arrive.
func (c *Controller) ReleaseAll(now time.Duration) {
	for tap := play.Left; tap <= play.Down; tap++ {
		c.release(now, tap)
	}
}

// Start presses the keys that went down before the field began to take moves.
func (c *Controller) Start(now time.Duration) {
	for _, k := range c.keyboard.KeysDown() {
		tap, isMove := commandOf(k, c.Keys()).Action()
		press, holdable := tap.Pressed()
		if p := c.field.Player(now); p != nil && isMove && holdable && !p.Holds(tap) {
			c.field.Act(now, press)
		}
	}
}

// EndCountdown is Start after a countdown. A direction that was held through the countdown
// repeats at once, where the rules allow that.
func (c *Controller) EndCountdown(now time.Duration) {
	c.Start(now)
	for press := play.PressLeft; press <= play.PressRight; press++ {
		if p := c.field.Player(now); p != nil && p.ChargesDAS(press) {
			c.field.Act(now, press)
		}
	}
}

// CountdownWord returns the word to show while some time is left of a countdown, and how
// much longer the word stays. READY takes the first two thirds, and GO the rest.
func CountdownWord(left, length time.Duration) (word string, stays time.Duration) {
	if goTime := length - length*2/3; left > goTime {
		return "READY", left - goTime
	}
	return "GO", left
}

// InputMethodOn reports whether the latest key came from an input method, such as Pinyin.
// The screen should then show tui.InputMethodAdvice.
func (c *Controller) InputMethodOn() bool { return c.inputMethodOn }

// UsesCtrl reports whether Ctrl is bound to a command.
func (c *Controller) UsesCtrl() bool { return bindsCtrl(c.Keys()) }

// Package learn plays a user's game, to work out what its pins cannot tell: which way up the display is,
// how its LEDs are laid out, and what each control does.
//
// It watches the picture until a shape drifts, and presses whichever control runs most new code to get
// past titles. It then tries one moment with and without each control, and compares the pictures. It
// knows no game, library or pin. The same program always gives the same answer.
package learn

import (
	"context"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
)

// PowerOn starts the program on a wiring, with an observer on its processor.
type PowerOn func(*circuit.Wiring, avr.Observer) *board.Instance

// A core simulates about 150 million cycles a second.
const effortForAWiring, effortInAll effort = 750e6, 900e6

// Refine plays a program on a wiring that has been guessed from its pins, and corrects the wiring. It
// gives up early if ctx ends.
func Refine(ctx context.Context, w *circuit.Wiring, powerOn PowerOn) Report {
	p := newPlayer(ctx, unturned(w), powerOn, effortForAWiring)
	if typed := p.withSerialKeys(); typed != nil {
		p = newPlayer(ctx, typed, powerOn, effortForAWiring)
	}
	l := p.play()
	l.dropUnusedCharacters()
	left := effortInAll - l.effort
	inverted := withButtonsInverted(l.wiring)
	for _, rival := range []*circuit.Wiring{inverted, withPotAsStick(l.wiring), withPotAsStick(inverted)} {
		if rival == nil || l.movesBothWays() || l.hasMostKeys() || left <= 0 {
			continue
		}
		other := newPlayer(ctx, rival, powerOn, min(left, effortForAWiring)).play()
		left -= other.effort
		if other.isBetterThan(l) {
			l = other
		}
	}
	learnt := l.wiring.Clone()
	var r Report
	l.mountDisplays(learnt.Parts, &r)
	if len(l.roles) > 0 {
		keys := l.dealKeys()
		l.applyKeys(learnt.Parts, keys)
		l.reportKeys(keys, &r)
	} else if len(l.actions) > 0 {
		r.Defaults = append(r.Defaults, "the keys, since no control was seen to move anything")
	}
	l.reportPolarity(&r)
	*w = *learnt
	return r
}

// unturned returns a copy of a wiring in which no display is rotated or mirrored.
func unturned(w *circuit.Wiring) *circuit.Wiring {
	w = w.Clone()
	for i := range w.Parts {
		_ = w.Parts[i].Set("rotate", "0") // most parts have no such setting
		w.Parts[i].Mirrored = false
	}
	return w
}

// withButtonsInverted returns a copy of a wiring in which the buttons with guessed resistors rest at the
// other level. It is nil if there are none.
func withButtonsInverted(w *circuit.Wiring) (inverted *circuit.Wiring) {
	other := w.Clone()
	for _, p := range guessedResistors(other) {
		o := p.Options.(*part.ButtonOptions)
		o.ToSupply, o.PullUp, inverted = o.PullUp, o.ToSupply, other
	}
	return inverted
}

// withPotAsStick returns a copy of a wiring whose only analogue control is a stick with one axis, in place of a pot.
// It is nil for any other wiring.
func withPotAsStick(w *circuit.Wiring) *circuit.Wiring {
	if w == nil {
		return nil
	}
	isAnalog := func(p part.Part) bool { return p.AnalogNets() != nil }
	i := slices.IndexFunc(w.Parts, isAnalog)
	if i < 0 || w.Parts[i].Kind != part.Pot || slices.ContainsFunc(w.Parts[i+1:], isAnalog) {
		return nil
	}
	other := w.Clone()
	other.Parts[i] = part.Stick.On(part.Pins{"x": w.Parts[i].AnalogNets()[0]})
	return other
}

// guessedResistors returns the buttons that the program gives no pull-up, and the wiring gives no resistor.
func guessedResistors(w *circuit.Wiring) []part.Part {
	return slices.DeleteFunc(slices.Clone(w.Parts), func(p part.Part) bool {
		o, isButton := p.Options.(*part.ButtonOptions)
		return !isButton || !o.ToSupply && !o.PullUp ||
			slices.ContainsFunc(w.Parts, func(r part.Part) bool { return r.Kind == part.Resistor && slices.Equal(r.Nets(), p.Nets()) })
	})
}

// isBetterThan compares two wirings. With the wrong polarity every button seems held, so fewer of them are
// seen to work, and the pieces fall fast.
func (l *lesson) isBetterThan(other *lesson) bool {
	if n, m := l.countRoles(), other.countRoles(); n != m {
		return n > m
	}
	return 2*l.game.period > 3*other.game.period
}

// hasMostKeys reports whether so many controls work that their polarity must be right.
func (l *lesson) hasMostKeys() bool {
	_, turnsPiece := l.actionFor(turns)
	_, moves := l.actionFor(movesLeft, movesRight)
	_, lowers := l.actionFor(movesDown, drops)
	return turnsPiece && moves && lowers
}

func (l *lesson) movesBothWays() bool {
	_, left := l.actionFor(movesLeft)
	_, right := l.actionFor(movesRight)
	_, up := l.actionFor(movesUp)
	return left && right && (l.game.viewpoint != nil || up)
}

func (l *lesson) countRoles() (count int) {
	for r := range roleKeys {
		if _, found := l.actionFor(r); found {
			count++
		}
	}
	_, isSteered := l.actionFor(movesLeft, movesRight)
	switch {
	case l.game.viewpoint == nil:
	case isSteered:
		count += len(roleKeys)
	default: // it may be a snake whose buttons are all held
		count++
	}
	return count
}

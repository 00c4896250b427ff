package learn

import (
	"bytes"
	"slices"
	"strings"

	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// typedCharacters are those that a game which is played through the serial port is likely to act on.
const typedCharacters = "adswqezxcjklihnprf0123456789 \n\x1b"

// withSerialKeys returns a copy of the wiring with a key for each of the typedCharacters, in the letter
// case that the program acts on. It is nil unless the wiring has no controls, and the program tells characters apart.
func (p *player) withSerialKeys() *circuit.Wiring {
	const bootTime, answerTime = 3 * sim.Second, 500 * sim.Millisecond
	if len(p.actions) > 0 || len(p.displays) == 0 {
		return nil
	}
	start := p.save()
	defer start.Restore()
	p.run(nil, bootTime)
	booted := p.save()
	codeFor := func(text []byte) code {
		booted.Restore()
		p.mcu.SendSerial(text)
		return p.codeRunBy(func() { p.run(nil, answerTime) })
	}
	// Any program that reads lines of text tells Enter from other characters.
	printable := strings.TrimRight(typedCharacters, "\n\x1b")
	ignored := codeFor(bytes.Repeat([]byte{'~'}, len(printable)))
	onLower, onUpper := codeFor([]byte(printable)).countBeyond(ignored), codeFor([]byte(strings.ToUpper(printable))).countBeyond(ignored)
	p.mcu.ForgetVisits()
	if onLower+onUpper == 0 {
		return nil
	}
	characters := typedCharacters
	if onUpper > 2*onLower {
		characters = strings.ToUpper(characters)
	}
	w := p.wiring.Clone()
	w.Parts = append(w.Parts, part.Part{Kind: part.Serial, Pins: part.Pins{}, Options: &part.SerialOptions{Characters: []byte(characters)}})
	return w
}

// dropUnusedCharacters keeps one character for each role, and the character that leaves the title.
func (l *lesson) dropUnusedCharacters() {
	last := len(l.wiring.Parts) - 1
	if last < 0 || l.wiring.Parts[last].Kind != part.Serial {
		return
	}
	options := l.wiring.Parts[last].Options.(*part.SerialOptions)
	var (
		actions    []action
		characters []byte
	)
	for i, a := range l.actions {
		isNew := !slices.ContainsFunc(actions, func(kept action) bool { return l.roles[kept] == l.roles[a] })
		if l.roles[a] != noRole && isNew || a == l.starter {
			actions, characters = append(actions, a), append(characters, options.Characters[i])
		}
	}
	l.actions, options.Characters = actions, characters
	if _, steers := l.actionFor(movesLeft, movesRight); !steers {
		l.actions, l.wiring.Parts = nil, l.wiring.Parts[:last]
		clear(l.roles)
	}
}

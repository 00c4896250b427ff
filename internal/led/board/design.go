package board

import (
	"tetris/internal/engine"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Design describes a board, as its author writes it. New checks it and derives the rest.
type Design struct {
	Name, Summary string
	Circuit       circuit.Circuit
	Program       Program
	// DealsPieces is set if the program takes its pieces and its seed from Options.
	DealsPieces bool
	// UserWired is set for a user's own circuit. Its displays may show anything, and the player may
	// change their layout and rotation.
	UserWired bool

	// Tap is how long to hold a control for the program to act exactly once, and Gap
	// how long to leave it at rest before the next tap.
	Tap, Gap sim.Time
	// Uses says what the program does with each of the circuit's inputs, by the input's name.
	Uses map[string]Use
	// Notation is how scenarios write the displays. It defaults to DefaultNotation.
	Notation Notation

	// Parts and Pins are for `ledsim boards`, and Notes and Bands for `ledsim play`.
	Parts []string
	Pins  []Pin
	Notes []Note
	Bands Bands
	// Font, unless nil, is the font on the board's screens. Play writes their smallest text with the terminal's letters.
	Font *sim.Font
}

// Program puts a processor on the nets of a circuit that has just been built.
type Program func(*part.Hardware, Options) (sim.Processor, error)

// Options replace the program's own random choices.
type Options struct {
	Pieces engine.Sequence
	// Seed, unless nil, seeds the choice of pieces, or the noise on a sketch's open analogue inputs.
	Seed *uint64
	// ClockStart is what the firmware's clock reads at power-on.
	ClockStart uint32
	// EEPROM, unless nil, is what the processor's EEPROM holds at power-on.
	EEPROM []byte
	// OnEEPROM, if set, is given all of the EEPROM after each change. It must not keep the slice.
	OnEEPROM func([]byte)
}

// Use is what a program does with one input.
type Use struct {
	// Action names the input's effect in a word or two. The legend leaves out an input that has none.
	Action string
	// Tap and Gap, unless zero, replace the board's.
	Tap, Gap sim.Time
	// Keys, unless nil, replace the keys that the input's name would give it in play.
	Keys []part.Key
	// KeyValue is where Keys move an analogue input to.
	KeyValue int
}

// Pin is one connection of the microcontroller.
type Pin struct{ Signal, Pin, Note string }

// Note explains something on the display. Its lines fit in 23 columns.
type Note struct {
	Title string
	Lines []string
}

// Bands divides the right of a screen into strips of small print and strips of large. In a
// small window one character cannot show both, so play moves the strips apart.
type Bands struct {
	// Left is the first of two columns of pixels that are dark while the strips are shown.
	Left int
	// Tops has the first row of pixels of each strip.
	Tops []int
}

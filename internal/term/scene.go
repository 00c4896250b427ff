// Package term is the only part of either program that touches the terminal
// or the wall clock. It decodes keys itself, lets tcell draw, and runs a Scene
// on one goroutine that sleeps until there is input or a deadline.
package term

import (
	"math"
	"time"
)

// Never is the deadline of a scene that waits only for keys.
const Never time.Duration = math.MaxInt64

// Scene is a program's screen. Times count from the start of Run.
type Scene interface {
	// Key handles one key. The scene has already been advanced to now.
	Key(now time.Duration, k Key)
	// Advance runs what is due.
	Advance(now time.Duration)
	// Deadline says when Advance is next needed, or Never.
	Deadline() time.Duration
	// Pause reports that the player has gone: the window lost focus or is too
	// small, or the process was stopped. No key is held any longer.
	Pause(now time.Duration)
	// Layout returns the size of the frame to draw on this display. If that
	// does not fit, the player is asked for a window of that size.
	Layout(d Display) Size
	// Draw paints the whole frame on a blank canvas.
	Draw(c *Canvas)
	// Done ends Run.
	Done() bool
}

// Size is a number of columns and rows.
type Size struct{ Cols, Rows int }

// Holds reports whether something of the other size fits inside s.
func (s Size) Holds(other Size) bool { return s.Cols >= other.Cols && s.Rows >= other.Rows }

// Display is what is known of the terminal. It can change during Run, as
// answers to queries arrive.
type Display struct {
	Size
	// Colors is 0, 8, 16, 256 or TrueColor.
	Colors int
	// ASCII is set when nothing else may be drawn.
	ASCII bool
	// Wide is set where ■, arrows and other characters of ambiguous width take
	// two columns, as in Chinese, Japanese and Korean terminals.
	Wide bool
	// HalfBlock is the width of ▀, ▄ and █, or 0 when they cannot be used.
	HalfBlock int
	// Light is set for a light background.
	Light bool
	// Keyboard says whether keys come with their releases, and by what means.
	Keyboard Keyboard
}

// TrueColor is Display.Colors for a terminal that takes any RGB colour.
const TrueColor = 1 << 24

// Keyboard is a way of reporting keys.
type Keyboard uint8

// Every way but Taps reports releases.
const (
	Taps Keyboard = iota
	KittyProtocol
	WindowsKeys
)

// Package scenario reads, runs and writes scripts for a board: inputs at given
// times, and the pictures that must then be seen.
package scenario

import (
	"bytes"
	"fmt"
	"strings"

	"tetris/internal/led/circuit"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

// Limits on a scenario.
const (
	MaxTime     = 24 * 60 * 60 * sim.Second
	MaxFileSize = 16 << 20
)

// Scenario is one script.
type Scenario struct {
	// File names it in messages.
	File    string
	Board   *rig.Model
	Options rig.Options
	Steps   []Step

	// source is the file as it was read.
	source []byte
}

// Step sets a control or, if Control is nil, expects a picture.
type Step struct {
	// At is a whole number of milliseconds.
	At      sim.Time
	Control *rig.Control
	Value   int
	Picture rig.Picture
	// Line is where the step starts in its file, and EndLine where its picture ends.
	Line, EndLine int
}

// End is the time of the last step.
func (s *Scenario) End() sim.Time {
	if len(s.Steps) == 0 {
		return 0
	}
	return s.Steps[len(s.Steps)-1].At
}

// Format writes the scenario as a file.
func (s *Scenario) Format() []byte {
	var out bytes.Buffer
	fmt.Fprintln(&out, "board", s.Board.Name)
	if s.Options.Pieces != "" {
		fmt.Fprintln(&out, "pieces", strings.Join(strings.Split(string(s.Options.Pieces), ""), " "))
	}
	if s.Options.Seed != nil {
		fmt.Fprintln(&out, "seed", *s.Options.Seed)
	}
	for _, step := range s.Steps {
		fmt.Fprintf(&out, "at %d ", step.At/sim.Millisecond)
		switch c := step.Control; {
		case c == nil:
			fmt.Fprintf(&out, "expect\n%s\nend\n", strings.Join(step.Picture, "\n"))
		case c.Analog:
			fmt.Fprintln(&out, "set", c.Name, step.Value)
		case step.Value == circuit.Down:
			fmt.Fprintln(&out, "set", c.Name, "down")
		default:
			fmt.Fprintln(&out, "set", c.Name, "up")
		}
	}
	return out.Bytes()
}

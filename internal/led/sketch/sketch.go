// Package sketch makes a board of a user's own Arduino program and the parts on its pins.
package sketch

import (
	"path/filepath"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
	"tetris/internal/led/wiring"
)

// Sketch is a compiled program and what surrounds it.
type Sketch struct {
	// Path is the file or folder that the program came from.
	Path    string
	Program *avr.Program
	Parts   wiring.Parts
	// Hertz is the clock. Zero means 16 MHz.
	Hertz int64
}

// Model makes a board of the sketch, named after its file. Its processor is an *Arduino.
func (s *Sketch) Model() (*rig.Model, error) {
	name := s.Path
	if whole, err := filepath.Abs(name); err == nil {
		name = whole // so that "." has a name
	}
	return s.Parts.Model(filepath.Base(name), func(h *circuit.Hardware, o rig.Options) (sim.Processor, error) {
		return s.newArduino(h, o), nil
	})
}

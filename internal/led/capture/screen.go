package capture

import (
	"fmt"

	"tetris/internal/led/chip"
	"tetris/internal/led/circuit"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

// Screen is the Display of an ST7735.
type Screen struct {
	model *chip.ST7735
	// glass is the model, perhaps rotated.
	glass    circuit.Display
	panel    chip.Panel
	guessing bool
}

// Panel gives the glass. Unless it was named, that is the best guess so far.
func (s *Screen) Panel() chip.Panel {
	s.updateGuess()
	return s.panel
}

func (s *Screen) updateGuess() {
	if s.guessing {
		s.panel = s.model.LikelyPanel()
		s.model.Mount(s.panel)
	}
}

// Light implements Display.
func (s *Screen) Light() *sim.Light {
	s.updateGuess()
	return s.glass.Light()
}

// Picture implements Display, in the notation of the tft boards.
func (s *Screen) Picture() rig.Picture {
	s.updateGuess()
	return rig.TileNotation().Write([]circuit.Display{s.glass})
}

// Text draws the glass in letters, at most 80 wide, and says how to read them.
func (s *Screen) Text() []string {
	light := s.Light()
	width, height := rig.BlockSize(light)
	how := ""
	if s.guessing {
		how = " (a guess; see --panel)"
	}
	return append(rig.Blocks(light),
		fmt.Sprintf("panel %v%s, %dx%d pixels to a letter", s.panel, how, width, height),
		"Red Green Blue Yellow Cyan Magenta, small if dim; # white, + : grey, . black")
}

package capture

import (
	"cmp"
	"fmt"

	"tetris/internal/led/board"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Display is the light of the chips that a capture drives.
type Display interface {
	// Light is valid until the next call.
	Light() *sim.Light
	// Picture is the display as a scenario writes it.
	Picture() board.Picture
	// Text is the display for a person at a terminal.
	Text() []string
}

// sleeper is a chip that is dark until it has been set up.
type sleeper interface {
	Wake()
	Running() bool
}

// newDisplay shows the hardware's one display, in the notation of a board if one is given.
func newDisplay(h *part.Hardware, known *board.Board, o Options) Display {
	first := h.Chips[0]
	for _, chip := range h.Chips {
		if s, ok := chip.Model.(sleeper); ok && o.Awake {
			s.Wake()
		}
	}
	if model, ok := first.Model.(*part.TFT); ok {
		return &Screen{model: model, glass: h.Displays[0], panel: *cmp.Or(o.Panel, new(part.Panel)), guessing: o.Panel == nil}
	}
	notation := board.DefaultNotation(h.Displays)
	// A board's notation is for its own chain and mounting, which flags may have replaced.
	if known != nil && !known.UserWired && !o.remounts() && (len(h.Chips) > 1 || first.Chain() == BoardOptions(known).Chain) {
		notation = known.Notation
	}
	return &leds{h.Displays[0], h.Displays, notation, first}
}

// leds is the Display of any chip other than a screen.
type leds struct {
	part.Display
	// all has the first display and any others.
	all      []part.Display
	notation board.Notation
	chip     part.Chip
}

func (l *leds) Picture() board.Picture { return l.notation.Write(l.all) }

// Text also reads out each chip that has seven-segment digits, or decodes them.
func (l *leds) Text() []string {
	lines := []string(l.Picture())
	if decoder, ok := l.chip.Model.(*part.MAX7219Chain); ok {
		for i := range l.chip.Chain() {
			if digits, decoded := decoder.Digits(i); decoded || l.Light().Emitter == sim.Segments {
				lines = append(lines, fmt.Sprintf("chip %d shows [%s], digit 8 first", i, digits))
			}
		}
	}
	return lines
}

// Running is false while the chips are shut down, asleep or off.
func (c *Capture) Running() bool {
	s, sleeps := c.hardware.Chips[0].Model.(sleeper)
	return !sleeps || s.Running()
}

// Registers describes the state of the chips, in lines.
func (c *Capture) Registers() (lines []string) {
	for _, chip := range c.hardware.Chips {
		lines = append(lines, chip.Registers()...)
	}
	return lines
}

// Screen is the Display of a colour screen.
type Screen struct {
	model *part.TFT
	// glass is the model's light after any rotation.
	glass    part.Display
	panel    part.Panel
	guessing bool
}

// Panel returns the panel that the options named, or else the best guess so far.
func (s *Screen) Panel() part.Panel {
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
func (s *Screen) Picture() board.Picture {
	s.updateGuess()
	return board.TileNotation().Write([]part.Display{s.glass})
}

// Text draws the glass in letters, at most 80 wide, and says how to read them.
func (s *Screen) Text() []string {
	light := s.Light()
	width, height := board.BlockSize(light)
	how := ""
	if s.guessing {
		how = " (a guess; see --panel)"
	}
	return append(board.Blocks(light),
		fmt.Sprintf("panel %v%s, %dx%d pixels to a letter", s.panel, how, width, height),
		"Red Green Blue Yellow Cyan Magenta, small if dim; # white, + : grey, . black")
}

package capture

import (
	"fmt"
	"strings"

	"tetris/internal/led/chip"
	"tetris/internal/led/rig"
	"tetris/internal/led/sim"
)

// ParsePanel reads the name of a usual glass, or any glass as chip.Panel prints it.
func ParsePanel(text string) (chip.Panel, error) {
	text = strings.ToLower(text)
	switch text {
	case "160x128":
		return chip.Landscape160x128(), nil
	case "128x160":
		return chip.Portrait128x160(), nil
	case "128x128":
		return chip.Square128x128(), nil
	case "ram":
		return chip.WholeRAM(0), nil
	}
	var p chip.Panel
	if _, err := fmt.Sscanf(text+"\n", "%dx%d+%d+%d@%x\n", &p.Width, &p.Height, &p.Left, &p.Top, &p.Upright); err != nil {
		return p, fmt.Errorf("there is no panel %q; give 160x128, 128x160, 128x128, ram, or WIDTHxHEIGHT+X+Y@MADCTL", text)
	}
	if whole := chip.WholeRAM(p.Upright); !p.Fits() {
		return p, fmt.Errorf("the panel %v does not lie within the RAM, which is %d by %d that way up", p, whole.Width, whole.Height)
	}
	return p, nil
}

// Screen is the Display of an ST7735.
type Screen struct {
	model    *chip.ST7735
	notation rig.Notation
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
	return s.model.Light()
}

// Picture implements Display.
func (s *Screen) Picture() rig.Picture {
	s.updateGuess()
	return s.notation.Write(s.model)
}

// Text draws the glass in letters, at most 80 wide, and says how to read them.
func (s *Screen) Text() []string {
	light := s.Light()
	width := (light.Cols + 79) / 80
	height := 2 * width // a terminal's cells are about twice as tall as wide
	var lines []string
	for top := 0; top < light.Rows; top += height {
		var row []byte
		for left := 0; left < light.Cols; left += width {
			row = append(row, colourLetter(brightest(light, left, top, width, height)))
		}
		lines = append(lines, string(row))
	}
	how := ""
	if s.guessing {
		how = " (a guess; see --panel)"
	}
	return append(lines,
		fmt.Sprintf("panel %v%s, %dx%d pixels to a letter", s.panel, how, width, height),
		"Red Green Blue Yellow Cyan Magenta, small if dim; # white, + : grey, . black")
}

// brightest picks from a block, since an average would wash out thin lines and text.
func brightest(l *sim.Light, left, top, width, height int) (best sim.RGB) {
	sum := func(c sim.RGB) int { return int(c.R) + int(c.G) + int(c.B) }
	for y := top; y < min(top+height, l.Rows); y++ {
		for x := left; x < min(left+width, l.Cols); x++ {
			if c := l.At(x, y); sum(c) > sum(best) {
				best = c
			}
		}
	}
	return best
}

func colourLetter(c sim.RGB) byte {
	most := max(c.R, c.G, c.B)
	hue := 0
	for i, part := range []uint8{c.R, c.G, c.B} {
		if part > most/2 {
			hue |= 1 << i
		}
	}
	switch {
	case most < 16:
		return '.'
	case most < 96:
		return ".rgybmc:"[hue]
	case most < 176:
		return ".rgybmc+"[hue]
	}
	return ".RGYBMC#"[hue]
}

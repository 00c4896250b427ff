package chip

import (
	"fmt"

	"tetris/internal/led/sim"
)

// Panel is the glass in front of an ST7735: which part of the RAM it shows, and
// how it is mounted. It must Fit.
type Panel struct {
	Width, Height int
	// Upright is the MADCTL under which x runs to the right, y runs down and
	// red is red. Its BGR bit is set for glass whose filters are in that order.
	Upright byte
	// Left and Top are the address, under Upright, of the top left pixel.
	Left, Top int
}

// Landscape160x128 is a 1.8-inch screen on its side, with no offset under MADCTL 60.
func Landscape160x128() Panel { return Panel{Width: 160, Height: 128, Upright: madctlMX | madctlMV} }

// Portrait128x160 is a 1.8-inch screen on end, with no offset under MADCTL C0.
func Portrait128x160() Panel { return Panel{Width: 128, Height: 160, Upright: madctlMY | madctlMX} }

// Square128x128 is a 1.44-inch screen, which starts at (2, 3) under MADCTL C8.
func Square128x128() Panel {
	return Panel{Width: 128, Height: 128, Upright: madctlMY | madctlMX | madctlBGR, Left: 2, Top: 3}
}

// WholeRAM is glass that shows every address, upright under a MADCTL.
func WholeRAM(madctl byte) Panel {
	whole := wholeRAM(madctl)
	return Panel{Width: whole.x.size(), Height: whole.y.size(), Upright: madctl}
}

// Fits reports whether the panel has some size and lies within the RAM.
func (p Panel) Fits() bool {
	whole := WholeRAM(p.Upright)
	return p.Left >= 0 && p.Width > 0 && p.Width <= whole.Width-p.Left &&
		p.Top >= 0 && p.Height > 0 && p.Height <= whole.Height-p.Top
}

// String gives the size, the offset and Upright, as in 128x128+2+3@C8.
func (p Panel) String() string {
	return fmt.Sprintf("%dx%d+%d+%d@%02X", p.Width, p.Height, p.Left, p.Top, p.Upright)
}

// Mount changes the glass.
func (s *ST7735) Mount(p Panel) {
	s.panel, s.light = p, sim.NewLight(sim.Pixels, p.Width, p.Height)
}

// LikelyPanel guesses the glass from how the chip has been driven: upright
// under the present MADCTL, and the smallest usual size and offset that hold
// all that was written.
func (s *ST7735) LikelyPanel() Panel {
	written, _, _ := s.ram.writtenArea(s.madctl)
	for _, p := range []Panel{
		{Width: 128, Height: 128, Left: 2, Top: 3},
		{Width: 128, Height: 160},
		{Width: 128, Height: 160, Left: 2, Top: 1},
	} {
		square := p.Width == p.Height
		p.Upright = s.madctl
		if s.madctl&madctlMV != 0 {
			p.Width, p.Height, p.Left, p.Top = p.Height, p.Width, p.Top, p.Left
		}
		// The square lies inside the others, so it must be met at its very corner.
		if square && (written.x.start != p.Left || written.y.start != p.Top) {
			continue
		}
		if written.x.start >= p.Left && written.x.end < p.Left+p.Width &&
			written.y.start >= p.Top && written.y.end < p.Top+p.Height {
			return p
		}
	}
	return WholeRAM(s.madctl)
}

// Pixel gives the light at one place on the glass. Past its right or bottom edge all is dark.
func (s *ST7735) Pixel(x, y int) sim.RGB {
	if x >= s.panel.Width || y >= s.panel.Height {
		return sim.RGB{}
	}
	return s.shown(s.ram.cells[addressMapOf(s.panel.Upright).index(s.panel.Left+x, s.panel.Top+y)])
}

// Light gives the light of the whole glass. It is valid until the next call.
func (s *ST7735) Light() *sim.Light {
	p, addressMap := s.panel, addressMapOf(s.panel.Upright)
	last, colour := cell(0), s.shown(0) // most pixels are like their neighbours
	for y := range p.Height {
		row, at := s.light.Dots[y*p.Width:][:p.Width], addressMap.index(p.Left, p.Top+y)
		for x := range row {
			if c := s.ram.cells[at]; c != last {
				last, colour = c, s.shown(c)
			}
			row[x] = colour
			at += addressMap.stepX
		}
	}
	return s.light
}

// shown applies the settings that act as the RAM is read out, not as it is written.
func (s *ST7735) shown(c cell) sim.RGB {
	if !s.Running() {
		return sim.RGB{}
	}
	colour := c.colour()
	if (s.madctl^s.panel.Upright)&madctlBGR != 0 {
		colour.R, colour.B = colour.B, colour.R
	}
	if s.inverted {
		colour = sim.RGB{R: ^colour.R, G: ^colour.G, B: ^colour.B}
	}
	return colour
}

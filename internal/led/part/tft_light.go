package part

import (
	"image"

	"tetris/internal/led/sim"
)

// scroll is the band of the RAM's rows that rolls round, and the row that is shown at its top.
type scroll struct {
	on                 bool
	top, height, start int
}

// Mount changes the glass.
func (s *TFT) Mount(p Panel) {
	s.panel, s.light, s.ram.size = p, sim.NewLight(sim.Pixels, p.Width, p.Height), s.chip.ramBehind(p)
	s.light.Gamut, s.lightFor = sim.FullColour, readOut{}
}

// cellShownAt returns the cell that scrolling has moved to an index of the RAM.
func (s *TFT) cellShownAt(index int) cell {
	band := &s.scroll
	if !band.on {
		return s.ram.cells[index]
	}
	// ML refreshes from the bottom, and the band is then counted from there.
	counted := func(row int) int {
		if s.madctl&MadctlML != 0 {
			return s.ram.size.Rows - 1 - row
		}
		return row
	}
	row := counted(index / s.ram.stride)
	if row >= band.top && row < band.top+band.height {
		row = band.top + ((row+band.start-2*band.top)%band.height+band.height)%band.height
	}
	if row >= s.ram.size.Rows {
		return 0
	}
	return s.ram.cells[counted(row)*s.ram.stride+index%s.ram.stride]
}

// Pixel gives the light at one place on the glass. Past its right or bottom edge all is dark.
func (s *TFT) Pixel(x, y int) sim.RGB {
	if x >= s.panel.Width || y >= s.panel.Height {
		return sim.RGB{}
	}
	return s.shown(s.cellShownAt(s.ram.addressMap(s.panel.Upright).index(s.panel.Left+x, s.panel.Top+y)))
}

// readOut is the settings that act as the RAM is read out. In its zero value the glass is dark.
type readOut struct {
	isRunning, inverted bool
	madctl              byte
	scroll              scroll
}

// staleArea returns the part of the glass whose light may have changed, and takes it to be redrawn.
func (s *TFT) staleArea() image.Rectangle {
	p, changed := s.panel, s.ram.changed
	glass, settings := image.Rect(0, 0, p.Width, p.Height), readOut{s.Running(), s.inverted, s.madctl, s.scroll}
	isSame := settings == s.lightFor
	s.lightFor, s.ram.changed = settings, extent{len(s.ram.cells), -1}
	switch {
	case isSame && changed.size() <= 0:
		return image.Rectangle{}
	case !isSame || s.scroll.on:
		return glass
	}
	first, last := changed.start/s.ram.stride, changed.end/s.ram.stride
	if p.Upright&MadctlMY != 0 {
		first, last = s.ram.size.Rows-1-last, s.ram.size.Rows-1-first
	}
	if p.Upright&MadctlMV != 0 {
		return glass.Intersect(image.Rect(first-p.Left, 0, last+1-p.Left, p.Height))
	}
	return glass.Intersect(image.Rect(0, first-p.Top, p.Width, last+1-p.Top))
}

// Light gives the light of the whole glass. It is valid until the next call.
func (s *TFT) Light() *sim.Light {
	p, addressMap := s.panel, s.ram.addressMap(s.panel.Upright)
	last, colour := cell(0), s.shown(0) // most pixels are like their neighbours
	stale := s.staleArea()
	for y := stale.Min.Y; y < stale.Max.Y; y++ {
		row, at := s.light.Dots[y*p.Width:][stale.Min.X:stale.Max.X], addressMap.index(p.Left+stale.Min.X, p.Top+y)
		for x := range row {
			c := s.ram.cells[at]
			if s.scroll.on {
				c = s.cellShownAt(at)
			}
			if c != last {
				last, colour = c, s.shown(c)
			}
			row[x] = colour
			at += addressMap.stepX
		}
	}
	return s.light
}

// shown applies the settings that act as the RAM is read out, not as it is written.
func (s *TFT) shown(c cell) sim.RGB {
	if !s.Running() {
		return sim.RGB{}
	}
	colour := c.colour()
	if (s.madctl^s.panel.Upright)&MadctlBGR != 0 {
		colour.R, colour.B = colour.B, colour.R
	}
	if s.inverted != s.panel.IPS {
		colour = sim.RGB{R: ^colour.R, G: ^colour.G, B: ^colour.B}
	}
	return colour
}

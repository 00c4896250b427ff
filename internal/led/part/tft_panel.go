package part

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// RAMSize is the part of its RAM that a controller has been strapped to use. MADCTL mirrors the
// picture within that part. The zero value is the whole RAM.
type RAMSize struct{ Cols, Rows int }

func (r RAMSize) String() string { return fmt.Sprintf("%dx%d", r.Cols, r.Rows) }

// Panel is the glass in front of a controller: which part of the RAM it shows, and how it is mounted.
// It must fit its controller.
type Panel struct {
	Width, Height int
	// Upright is the MADCTL under which x runs to the right, y runs down and
	// red is red. Its BGR bit is set for glass whose filters are in that order.
	Upright byte
	// Left and Top are the address, under Upright, of the top left pixel.
	Left, Top int
	RAM       RAMSize
	// IPS glass shows the negative of a picture unless inversion is on.
	IPS bool
}

// WholeRAM is glass that shows every address, upright under a MADCTL.
func (c *Controller) WholeRAM(madctl byte) Panel {
	whole := c.ram.addresses(madctl)
	return Panel{Width: whole.x.size(), Height: whole.y.size(), Upright: madctl}
}

// WidestPanel is the usual panel that hides least, which suits a screen of which nothing is known yet.
func (c *Controller) WidestPanel() Panel { return c.widest }

// PanelNames lists the usual panels for a message.
func (c *Controller) PanelNames() string { return strings.Join(namesOf(c.panels), ", ") }

// ParsePanel reads the name of a usual glass, or any glass as PanelName gives it.
func (c *Controller) ParsePanel(text string) (Panel, error) {
	text = strings.ToLower(text)
	if p, err := choose(c.panels, text); err == nil {
		return p, nil
	}
	var p Panel
	fields := strings.Split(text, "/")
	if _, err := fmt.Sscanf(fields[0]+"\n", "%dx%d+%d+%d@%x\n", &p.Width, &p.Height, &p.Left, &p.Top, &p.Upright); err != nil {
		return p, fmt.Errorf("there is no panel %.40q; give %s, or WIDTHxHEIGHT+X+Y@MADCTL", text, c.PanelNames())
	}
	for _, field := range fields[1:] {
		switch strap := slices.IndexFunc(c.straps, func(r RAMSize) bool { return r.String() == field }); {
		case field == "ips":
			p.IPS = true
		case field == c.ram.String():
			p.RAM = RAMSize{}
		case strap >= 0:
			p.RAM = c.straps[strap]
		default:
			endings := "/ips"
			for _, r := range c.straps {
				endings += ", /" + r.String()
			}
			return p, fmt.Errorf("a panel may end in %s or /%v, but not %.40q", endings, c.ram, "/"+field)
		}
	}
	if whole := c.ramBehind(p).addresses(p.Upright); !c.Fits(p) {
		return p, fmt.Errorf("the panel %v does not lie within the RAM, which is %d by %d that way up", p, whole.x.size(), whole.y.size())
	}
	return p, nil
}

func (c *Controller) ramBehind(p Panel) RAMSize { return cmp.Or(p.RAM, c.ram) }

// Fits reports whether a panel has some size and lies within its RAM.
func (c *Controller) Fits(p Panel) bool {
	whole := c.ramBehind(p).addresses(p.Upright)
	return p.RAM.Cols <= c.ram.Cols && p.RAM.Rows <= c.ram.Rows &&
		p.Left >= 0 && p.Width > 0 && p.Width <= whole.x.size()-p.Left &&
		p.Top >= 0 && p.Height > 0 && p.Height <= whole.y.size()-p.Top
}

// String describes the glass: its size, its offset and Upright, as in 128x128+2+3@C8.
func (p Panel) String() string {
	return fmt.Sprintf("%dx%d+%d+%d@%02X%s", p.Width, p.Height, p.Left, p.Top, p.Upright, either(p.IPS, "/ips", ""))
}

// PanelName is the usual name of a panel, or else its long form, which ParsePanel also reads.
func (c *Controller) PanelName(p Panel) string {
	return cmp.Or(nameOf(c.panels, p), p.String()+either(c.ramBehind(p) == c.ram, "", "/"+p.RAM.String()))
}

// LikelyPanel guesses the glass from how the chip has been driven: upright
// under the present MADCTL, and the smallest usual size and offset that hold
// all that was written.
func (s *TFT) LikelyPanel() Panel {
	written, _, _ := s.ram.writtenArea(s.madctl)
	return s.chip.PanelAround(image.Rect(written.x.start, written.y.start, written.x.end+1, written.y.end+1), s.madctl, s.inverted)
}

// likelyPanel is a panel that a guess may choose, standing upright, and what the drawing must have
// done to show that it is there. Glass that may be IPS is so only if the picture is inverted.
type likelyPanel struct {
	Panel
	evidence panelEvidence
}

// A small panel lies inside the larger ones, so it counts only if the drawing starts at its very
// corner. If a larger panel has the same corner, the drawing must fill the small panel exactly.
type panelEvidence uint8

const (
	anywhere panelEvidence = iota
	atCorner
	spanned
)

// PanelAround is the smallest usual glass, upright under a MADCTL, that holds some addresses.
func (c *Controller) PanelAround(area image.Rectangle, madctl byte, inverted bool) Panel {
	written := window{extent{area.Min.X, area.Max.X - 1}, extent{area.Min.Y, area.Max.Y - 1}}
	for _, likely := range c.likely {
		p := likely.Panel
		p.Upright, p.IPS = madctl, p.IPS && inverted
		if madctl&MadctlMV != 0 {
			p.Width, p.Height, p.Left, p.Top = p.Height, p.Width, p.Top, p.Left
		}
		glass := window{extent{p.Left, p.Left + p.Width - 1}, extent{p.Top, p.Top + p.Height - 1}}
		switch {
		case likely.evidence == spanned && written != glass:
		case likely.evidence == atCorner && (written.x.start != p.Left || written.y.start != p.Top):
		case written.x.start >= p.Left && written.x.end <= glass.x.end && written.y.start >= p.Top && written.y.end <= glass.y.end:
			return p
		}
	}
	return c.WholeRAM(madctl)
}

// Strapped returns a panel with the RAM that the usual module of its size has, if it fits in that.
func (c *Controller) Strapped(p Panel) Panel {
	for _, usual := range c.panels {
		strapped := p
		strapped.RAM = usual.Value.RAM
		if strapped.RAM != (RAMSize{}) && p.Width*p.Height == usual.Value.Width*usual.Value.Height && c.Fits(strapped) {
			return strapped
		}
	}
	return p
}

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

package part

import (
	"cmp"
	"fmt"
	"image"
	"strings"

	"tetris/internal/led/sim"
)

// RAMSize is the part of its RAM that an ST7735 has been strapped to use. MADCTL mirrors the
// picture within that part. The zero value is the whole RAM, 132 × 162.
type RAMSize struct{ Cols, Rows int }

// The sizes that the chip's GM pins can choose.
var (
	fullRAM    = RAMSize{ramCols, ramRows}
	ram128x160 = RAMSize{128, 160}
	ram132x132 = RAMSize{132, 132}
)

func (r RAMSize) String() string { return fmt.Sprintf("%dx%d", r.Cols, r.Rows) }

// Panel is the glass in front of an ST7735: which part of the RAM it shows, and how it is mounted.
// Fits must be true of it.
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

// Landscape160x128 is a 1.8-inch screen on its side, with no offset under MADCTL 60.
func Landscape160x128() Panel { return Panel{Width: 160, Height: 128, Upright: madctlMX | madctlMV} }

// Portrait128x160 is a 1.8-inch screen with a black tab, which has no offset any way up.
func Portrait128x160() Panel {
	return Panel{Width: 128, Height: 160, Upright: madctlMY | madctlMX, RAM: ram128x160}
}

// Square128x128 is a 1.44-inch screen, which starts at (2, 3) under MADCTL C8.
func Square128x128() Panel {
	return Panel{Width: 128, Height: 128, Upright: madctlMY | madctlMX | madctlBGR, Left: 2, Top: 3, RAM: ram132x132}
}

// WholeRAM is glass that shows every address, upright under a MADCTL.
func WholeRAM(madctl byte) Panel {
	whole := fullRAM.addresses(madctl)
	return Panel{Width: whole.x.size(), Height: whole.y.size(), Upright: madctl}
}

// namedPanels are the usual modules. Some are known by the colour of the tab on their protective film.
var namedPanels = []struct {
	name string
	Panel
}{
	{"128x160", Portrait128x160()},
	{"160x128", Panel{Width: 160, Height: 128, Upright: 0x60, RAM: ram128x160}},
	{"128x128", Square128x128()},
	{"160x80", Panel{Width: 160, Height: 80, Upright: 0xA8, Left: 1, Top: 26, IPS: true}},
	{"blacktab", Portrait128x160()},
	{"redtab", Panel{Width: 128, Height: 160, Upright: 0xC8, RAM: ram128x160}},
	{"greentab", Panel{Width: 128, Height: 160, Upright: 0xC8, Left: 2, Top: 1}},
	{"ram", WholeRAM(0)},
}

// PanelNames lists the usual panels for a message.
func PanelNames() string {
	var names []string
	for _, p := range namedPanels {
		names = append(names, p.name)
	}
	return strings.Join(names, ", ")
}

// ParsePanel reads the name of a usual glass, or any glass as Name gives it.
func ParsePanel(text string) (Panel, error) {
	text = strings.ToLower(text)
	for _, p := range namedPanels {
		if p.name == text {
			return p.Panel, nil
		}
	}
	var p Panel
	fields := strings.Split(text, "/")
	if _, err := fmt.Sscanf(fields[0]+"\n", "%dx%d+%d+%d@%x\n", &p.Width, &p.Height, &p.Left, &p.Top, &p.Upright); err != nil {
		return p, fmt.Errorf("there is no panel %.40q; give %s, or WIDTHxHEIGHT+X+Y@MADCTL", text, PanelNames())
	}
	for _, field := range fields[1:] {
		switch field {
		case "ips":
			p.IPS = true
		case ram128x160.String():
			p.RAM = ram128x160
		case ram132x132.String():
			p.RAM = ram132x132
		case fullRAM.String():
			p.RAM = RAMSize{}
		default:
			return p, fmt.Errorf("a panel may end in /ips, /%v, /%v or /%v, but not %.40q", ram128x160, ram132x132, fullRAM, "/"+field)
		}
	}
	if whole := p.ram().addresses(p.Upright); !p.Fits() {
		return p, fmt.Errorf("the panel %v does not lie within the RAM, which is %d by %d that way up", p, whole.x.size(), whole.y.size())
	}
	return p, nil
}

func (p Panel) ram() RAMSize { return cmp.Or(p.RAM, fullRAM) }

// Fits reports whether the panel has some size and lies within its RAM.
func (p Panel) Fits() bool {
	whole := p.ram().addresses(p.Upright)
	return p.RAM.Cols <= ramCols && p.RAM.Rows <= ramRows &&
		p.Left >= 0 && p.Width > 0 && p.Width <= whole.x.size()-p.Left &&
		p.Top >= 0 && p.Height > 0 && p.Height <= whole.y.size()-p.Top
}

// String describes the glass: its size, its offset and Upright, as in 128x128+2+3@C8.
func (p Panel) String() string {
	return fmt.Sprintf("%dx%d+%d+%d@%02X%s", p.Width, p.Height, p.Left, p.Top, p.Upright, either(p.IPS, "/ips", ""))
}

// Name is the usual name of the panel, or else its long form, which ParsePanel also reads.
func (p Panel) Name() string {
	for _, named := range namedPanels {
		if named.Panel == p {
			return named.name
		}
	}
	return p.String() + either(p.ram() == fullRAM, "", "/"+p.RAM.String())
}

// LikelyPanel guesses the glass from how the chip has been driven: upright
// under the present MADCTL, and the smallest usual size and offset that hold
// all that was written.
func (s *ST7735Screen) LikelyPanel() Panel {
	written, _, _ := s.ram.writtenArea(s.madctl)
	return PanelAround(image.Rect(written.x.start, written.y.start, written.x.end+1, written.y.end+1), s.madctl, s.inverted)
}

// PanelAround is the smallest usual glass, upright under a MADCTL, that holds some addresses.
func PanelAround(area image.Rectangle, madctl byte, inverted bool) Panel {
	// A small panel lies inside the larger ones, so it counts only if the area starts at its very
	// corner. If a larger panel has the same corner, the area must fill the small panel exactly.
	const anywhere, atCorner, spanned = 0, 1, 2
	written := window{extent{area.Min.X, area.Max.X - 1}, extent{area.Min.Y, area.Max.Y - 1}}
	for _, c := range []struct {
		Panel
		met int
	}{
		{Panel{Width: 80, Height: 160, Left: 26, Top: 1, IPS: inverted}, atCorner},
		{Panel{Width: 80, Height: 160, Left: 24}, spanned},
		{Panel{Width: 128, Height: 128, Left: 2, Top: 3}, atCorner},
		{Panel{Width: 128, Height: 128, Left: 2, Top: 1}, spanned},
		{Panel{Width: 128, Height: 160}, anywhere},
		{Panel{Width: 128, Height: 160, Left: 2, Top: 1}, anywhere},
	} {
		p := c.Panel
		p.Upright = madctl
		if madctl&madctlMV != 0 {
			p.Width, p.Height, p.Left, p.Top = p.Height, p.Width, p.Top, p.Left
		}
		glass := window{extent{p.Left, p.Left + p.Width - 1}, extent{p.Top, p.Top + p.Height - 1}}
		switch {
		case c.met == spanned && written != glass:
		case c.met == atCorner && (written.x.start != p.Left || written.y.start != p.Top):
		case written.x.start >= p.Left && written.x.end <= glass.x.end && written.y.start >= p.Top && written.y.end <= glass.y.end:
			return p
		}
	}
	return WholeRAM(madctl)
}

// scroll is the band of the RAM's rows that rolls round, and the row that is shown at its top.
type scroll struct {
	on                 bool
	top, height, start int
}

// Mount changes the glass.
func (s *ST7735Screen) Mount(p Panel) {
	s.panel, s.light, s.ram.size = p, sim.NewLight(sim.Pixels, p.Width, p.Height), p.ram()
	s.light.Gamut = sim.FullColour
}

// cellShownAt returns the cell that scrolling has moved to an index of the RAM.
func (s *ST7735Screen) cellShownAt(index int) cell {
	band := &s.scroll
	if !band.on {
		return s.ram.cells[index]
	}
	// ML refreshes from the bottom, and the band is then counted from there.
	counted := func(row int) int {
		if s.madctl&madctlML != 0 {
			return s.ram.size.Rows - 1 - row
		}
		return row
	}
	row := counted(index / ramCols)
	if row >= band.top && row < band.top+band.height {
		row = band.top + ((row+band.start-2*band.top)%band.height+band.height)%band.height
	}
	if row >= s.ram.size.Rows {
		return 0
	}
	return s.ram.cells[counted(row)*ramCols+index%ramCols]
}

// Pixel gives the light at one place on the glass. Past its right or bottom edge all is dark.
func (s *ST7735Screen) Pixel(x, y int) sim.RGB {
	if x >= s.panel.Width || y >= s.panel.Height {
		return sim.RGB{}
	}
	return s.shown(s.cellShownAt(s.ram.size.addressMap(s.panel.Upright).index(s.panel.Left+x, s.panel.Top+y)))
}

// Light gives the light of the whole glass. It is valid until the next call.
func (s *ST7735Screen) Light() *sim.Light {
	p, addressMap := s.panel, s.ram.size.addressMap(s.panel.Upright)
	last, colour := cell(0), s.shown(0) // most pixels are like their neighbours
	for y := range p.Height {
		row, at := s.light.Dots[y*p.Width:][:p.Width], addressMap.index(p.Left, p.Top+y)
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
func (s *ST7735Screen) shown(c cell) sim.RGB {
	if !s.Running() {
		return sim.RGB{}
	}
	colour := c.colour()
	if (s.madctl^s.panel.Upright)&madctlBGR != 0 {
		colour.R, colour.B = colour.B, colour.R
	}
	if s.inverted != s.panel.IPS {
		colour = sim.RGB{R: ^colour.R, G: ^colour.G, B: ^colour.B}
	}
	return colour
}

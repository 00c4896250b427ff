package part

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"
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
			endings := []string{"/ips"}
			for _, r := range c.straps {
				endings = append(endings, "/"+r.String())
			}
			return p, fmt.Errorf("a panel may end in %s or /%v, but not %.40q", strings.Join(endings, ", "), c.ram, "/"+field)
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

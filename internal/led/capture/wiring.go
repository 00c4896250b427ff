package capture

import (
	"cmp"
	"fmt"
	"slices"

	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
)

// maxLines is the most signals that can be played: one for each bit of Capture.pending.
const maxLines = 16

// wire builds the chips that the file's signals were connected to, and returns their display.
func (c *Capture) wire(o Options) (Display, error) {
	var parts []part.Part
	var err error
	known := c.multiChipBoard(o)
	if known != nil {
		parts, err = c.connectBoard(known)
	} else {
		parts, err = c.connectChip(o)
	}
	if err != nil {
		return nil, err
	}
	if err := c.build(parts); err != nil {
		return nil, err
	}
	return newDisplay(c.hardware, cmp.Or(known, singleChipBoard(o)), o), nil
}

// build puts some parts on the lines.
func (c *Capture) build(parts []part.Part) (err error) {
	built := circuit.Circuit{Parts: parts}
	for _, l := range c.lines {
		built.Nets = append(built.Nets, l.source.name)
	}
	if c.hardware, err = built.Build(&c.kernel); err != nil {
		return err
	}
	for i, net := range built.Nets {
		c.lines[i].wire = c.hardware.Net(net)
	}
	return nil
}

// multiChipBoard recognises a capture of a board that has several chains, or of a user's own
// wiring, by the name of its first data line. It returns nil if the options name pins or
// settings, since those ask for one chain.
func (c *Capture) multiChipBoard(o Options) *board.Board {
	if o.Pins != nil || o.remounts() {
		return nil
	}
	candidates := board.BuiltIn()
	if o.Board != nil {
		candidates = []*board.Board{o.Board}
	}
	for _, m := range candidates {
		chips := m.Circuit.Chips()
		isWhole := len(chips) > 1 || m.UserWired && !o.HasPanel() && o.Chain == chips[0].Chain()
		if isWhole && chips[0].Kind == o.Chip && len(c.reader.Signals.named(chips[0].NetFor(part.Data, part.I2CData))) > 0 {
			return m
		}
	}
	return nil
}

// singleChipBoard returns the options' board if its display is a single chain, and otherwise nil.
func singleChipBoard(o Options) *board.Board {
	if o.Board == nil || len(o.Board.Circuit.Chips()) > 1 {
		return nil
	}
	return o.Board
}

func (o Options) remounts() bool { return o.Layout != "" || o.Rotate != "" || o.Settings != nil }

// connectBoard puts a board's display on the signals that have the names of its nets.
func (c *Capture) connectBoard(m *board.Board) ([]part.Part, error) {
	parts := slices.DeleteFunc(slices.Clone(m.Circuit.Parts), func(p part.Part) bool { return !p.Kind.Lights })
	for i, p := range parts {
		var wanted []part.Pin
		var named []Pin
		for _, pin := range p.Kind.Pins {
			if net, wired := p.Pins[pin.Name]; wired {
				wanted, named = append(wanted, pin), append(named, Pin{pin.Name, net})
			}
		}
		var err error
		if parts[i].Pins, err = c.connect(wanted, named); err != nil {
			return nil, err
		}
	}
	c.readMore()
	return parts, nil
}

// connectChip puts one chain on the signals that suit its pins, and guesses what the options leave out.
func (c *Capture) connectChip(o Options) ([]part.Part, error) {
	var boardNets part.Pins
	if known := singleChipBoard(o); known != nil {
		boardNets = known.Circuit.Chips()[0].Pins
	}
	wanted := c.pinsToFind(o, boardNets)
	pins, err := c.connect(wanted, o.Pins)
	if err != nil {
		return nil, err
	}
	mayLackCS := slices.ContainsFunc(wanted, func(p part.Pin) bool { return p.Name == part.CS.Name && p.Optional })
	csNamed := slices.ContainsFunc(o.Pins, func(p Pin) bool { return normalize(p.Name) == part.CS.Name })
	if mayLackCS && pins[part.CS.Name] == "" && !csNamed {
		c.Notes = append(c.Notes, "no signal is called CS, so it is taken as tied low; --pin cs=SIGNAL names one")
	}
	c.readMore()
	p, err := c.newPart(o, pins)
	return []part.Part{p}, err
}

// pinsToFind returns the pins of the bus that the chip is on. A chip that is usually on I²C is on
// its other bus if a pin of that bus is named, or if no pin settles it and the file has that bus's signals.
func (c *Capture) pinsToFind(o Options, boardNets part.Pins) []part.Pin {
	usual := withAliases(Pins(o.Chip), boardNets)
	if o.Chip.Bus != part.I2C {
		return usual
	}
	isNamed := func(name string) bool {
		return slices.ContainsFunc(o.Pins, func(p Pin) bool { return normalize(p.Name) == name })
	}
	other := withAliases(o.Chip.PinsInUse(func(part.Pin) bool { return true }), boardNets)
	// If data pins must be named, then signals called D0 to D3 are only an analyser's channels.
	if slices.ContainsFunc(other, func(pin part.Pin) bool { return pin.Role == part.Data && isNamed(pin.Name) }) {
		other = slices.DeleteFunc(other, func(pin part.Pin) bool { return pin.Role == part.Data && pin.Optional && !isNamed(pin.Name) })
	}
	isNamedForOneBus := func(pin part.Pin) bool { return pin.Bus != part.NoBus && isNamed(pin.Name) }
	_, err := c.reader.Signals.choose(other, o.Pins)
	if slices.ContainsFunc(other, isNamedForOneBus) || err == nil && !slices.ContainsFunc(usual, isNamedForOneBus) {
		return other
	}
	return usual
}

// connect chooses a signal for each pin that has one, and watches it. Pins that share a signal share a net.
func (c *Capture) connect(pins []part.Pin, named []Pin) (part.Pins, error) {
	chosen, err := c.reader.Signals.choose(pins, named)
	if err != nil {
		return nil, err
	}
	nets := part.Pins{}
	// A signal that is on several pins is played in the role of the first.
	for _, pin := range pins {
		s, found := chosen[pin.Name]
		if !found {
			continue
		}
		i := slices.IndexFunc(c.lines, func(l line) bool { return l.source.bit == s.bit })
		if i < 0 {
			i = len(c.lines)
			if i == maxLines {
				return nil, fmt.Errorf("the display has more than %d signals", maxLines)
			}
			c.lines = append(c.lines, line{source: s, role: pin.Role})
			c.reader.Watch(s.bit, uint8(i))
		}
		nets[pin.Name] = c.lines[i].source.name
	}
	return nets, nil
}

// lineOf is the number under which the reader reports a net's changes.
func (c *Capture) lineOf(net string) uint8 {
	return uint8(slices.IndexFunc(c.lines, func(l line) bool { return l.source.name == net }))
}

package capture

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/chip"
	"tetris/internal/led/sim"
)

// Chip is a kind of part that a capture can be played into.
type Chip string

// The chips.
const (
	MAX7219 Chip = "max7219"
	ST7735  Chip = "st7735"
	HC595   Chip = "hc595"
)

// ParseChip reads a chip's name in any letter case.
func ParseChip(name string) (Chip, error) {
	c := Chip(strings.TrimPrefix(strings.ToLower(name), "74"))
	if c != MAX7219 && c != ST7735 && c != HC595 {
		return "", fmt.Errorf("there is no chip %q; choose %s, %s or %s", name, MAX7219, ST7735, HC595)
	}
	return c, nil
}

// MaxChain is how many of the chip may be chained.
func (c Chip) MaxChain() int {
	switch c {
	case MAX7219:
		return 64
	case HC595:
		return chip.MaxHC595Chain
	}
	return 1
}

func (c Chip) sockets() []socket {
	const (
		selects     = "cs load latch"
		rareSelects = "ss ncs csn nss ssn csx ce le"
	)
	data := socket{role: roleData, usual: "din mosi ser", rare: "data sda sdi si ds copi sdo"}
	clock := socket{role: roleClock, usual: "clk sck sclk srclk", rare: "clock scl shcp srck"}
	switch c {
	case MAX7219:
		return []socket{data, clock, {role: roleSelect, usual: selects, rare: rareSelects}}
	case HC595:
		return []socket{
			data, clock,
			{role: roleLatch, usual: "latch rclk cs load", rare: "stcp rck " + rareSelects},
			{role: roleReset, usual: "clear srclr", rare: "mr clr nsrclr srclrn", optional: true},
			{role: roleEnable, usual: "oe", rare: "noe oen", optional: true},
		}
	}
	return []socket{
		data, clock,
		{role: roleDC, usual: "dc", rare: "dcx rs a0"},
		{role: roleSelect, usual: selects, rare: rareSelects, optional: true},
		{role: roleReset, usual: "reset res rst", rare: "resx nrst rstn nreset resetn", optional: true},
	}
}

// maxLines is the most wires that a display has: those of a grid's three chains.
const maxLines = 9

// wire builds the display.
func (c *Capture) wire(o Options) (Display, error) {
	if o.Chip == HC595 && o.Pins == nil && len(signals(c.reader.Signals).named("ROW_SER")) > 0 {
		return c.wireGrid()
	}
	w, err := c.connect(o.Chip.sockets(), o.Pins)
	if err != nil {
		return nil, err
	}
	c.readMore()
	switch o.Chip {
	case MAX7219:
		chain := cmp.Or(o.Chain, c.likelyChain(w[roleClock], w[roleSelect], 16, o.Chip.MaxChain()))
		m := &matrix{chip.NewMAX7219(&c.board, w[roleData], w[roleClock], w[roleSelect], chain), chain}
		if o.Awake {
			m.Wake()
		}
		return m, nil
	case HC595:
		chain := cmp.Or(o.Chain, c.likelyChain(w[roleClock], w[roleLatch], 8, o.Chip.MaxChain()))
		return outputs{c.newHC595("74HC595", w, chain)}, nil
	case ST7735:
		return c.wireScreen(w, o), nil
	}
	return nil, errors.New("no chip is named")
}

func (c *Capture) newHC595(name string, w [roles]*sim.Wire, chain int) *chip.HC595 {
	pins := chip.HC595Pins{Data: w[roleData], Clock: w[roleClock], Latch: w[roleLatch], Clear: w[roleReset], Enable: w[roleEnable]}
	return chip.NewHC595(&c.board, name, pins, chain)
}

func (c *Capture) wireScreen(w [roles]*sim.Wire, o Options) Display {
	if w[roleSelect] == nil && !slices.ContainsFunc(o.Pins, func(p Pin) bool { return listed("cs", p.Name) }) {
		c.Notes = append(c.Notes, "no signal is called CS, so it is taken as tied low; --pin cs=SIGNAL names one")
	}
	pins := chip.ST7735Pins{Clock: w[roleClock], Data: w[roleData], DC: w[roleDC], CS: w[roleSelect], Reset: w[roleReset]}
	s := &Screen{panel: chip.Landscape160x128(), guessing: o.Panel == nil}
	if o.Panel != nil {
		s.panel = *o.Panel
	}
	if s.ST7735 = chip.NewST7735(&c.board, pins, s.panel); o.Awake {
		s.Wake()
	}
	return s
}

// wireGrid builds the uttt board's LEDs, from the names that its wires have.
func (c *Capture) wireGrid() (Display, error) {
	const rows, cols, chips = 9, 13, 2
	g := &grid{}
	for i, part := range []struct{ name, prefix string }{{"rows", "ROW"}, {"red", "RED"}, {"green", "GREEN"}} {
		pins := []Pin{{"din", part.prefix + "_SER"}, {"clk", part.prefix + "_SRCLK"}, {"latch", part.prefix + "_RCLK"}}
		w, err := c.connect(HC595.sockets()[:len(pins)], pins)
		if err != nil {
			return nil, err
		}
		g.chains[i] = c.newHC595(part.name, w, chips)
	}
	g.leds = chip.NewLEDGrid(&c.board, g.chains[0], g.chains[1], g.chains[2], rows, cols)
	c.readMore()
	return g, nil
}

// connect makes a wire for each socket that has a signal. Pins that share a signal share a wire.
func (c *Capture) connect(sockets []socket, pins []Pin) (wires [roles]*sim.Wire, err error) {
	chosen, err := signals(c.reader.Signals).choose(sockets, pins)
	if err != nil {
		return wires, err
	}
	for r, s := range chosen {
		if s == nil {
			continue
		}
		i := slices.IndexFunc(c.lines, func(l line) bool { return l.source == s.bit })
		if i < 0 {
			i = len(c.lines)
			c.lines = append(c.lines, line{wire: c.board.Wire(s.name), source: s.bit, role: role(r)})
			c.reader.Watch(s.bit, uint8(i))
		}
		wires[r] = c.lines[i].wire
	}
	return wires, nil
}

// likelyChain is the number of chips that most of the first frames would fill exactly.
func (c *Capture) likelyChain(clock, latch *sim.Wire, bitsEach, most int) int {
	votes := make([]int, most+1)
	var high [maxLines]bool
	// Clocks before the latch falls may be for another device, unless there are no others.
	var clocks, clocksAtFall int
	vote := func() {
		if n := cmp.Or(clocks-clocksAtFall, clocks); n%bitsEach == 0 && n/bitsEach <= most {
			votes[n/bitsEach]++
		}
		clocks, clocksAtFall = 0, 0
	}
	latched := false
	for _, change := range c.changes {
		if change.First && latched { // only now, since a clock may share the latch's stamp
			vote()
			latched = false
		}
		wire, isHigh := c.lines[change.Probe].wire, change.Level == sim.High
		if isHigh == high[change.Probe] {
			continue
		}
		high[change.Probe] = isHigh
		switch {
		case wire == latch && isHigh:
			latched = true
		case wire == latch:
			clocksAtFall = clocks
		case wire == clock && isHigh:
			clocks++
		}
	}
	if latched {
		vote()
	}
	best := 1
	for chain := 2; chain <= most; chain++ {
		if votes[chain] > 0 && votes[chain] >= votes[best] {
			best = chain
		}
	}
	return best
}

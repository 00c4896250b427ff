package infer

import (
	"encoding/binary"
	"image"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// noPin stands for a CS that is tied low.
const noPin avr.Pin = maxPins

// screenBus reads bytes off an ST7735's pins.
type screenBus struct {
	data, clock, dc, cs avr.Pin
	// others are the selects of other displays on the bus.
	others pinSet

	partial byte
	bits    int
	// dcChangedMidByte is set once DC has changed in the middle of a byte.
	dcChangedMidByte, isData bool
}

// shift takes any edge, and reports whether it has completed a byte, which is then in partial.
func (b *screenBus) shift(r rise) bool {
	if r.pin() == b.cs {
		b.bits = 0
	}
	if r.pin() != b.clock || r.high.has(b.cs) || !r.high.hasAll(&b.others) {
		return false
	}
	b.dcChangedMidByte = b.dcChangedMidByte || b.bits > 0 && b.isData != r.high.has(b.dc)
	b.partial, b.bits, b.isData = b.partial<<1|r.bit(b.data), (b.bits+1)%8, r.high.has(b.dc)
	return b.bits == 0
}

// setUp describes the commands that wake a screen and turn it on. first is their first index in the log.
type setUp struct {
	first int
	// deselects counts the rises of CS meanwhile.
	deselects int
}

func (t *trial) readSetUp(b screenBus) (s setUp, found bool) {
	// longestSetUp is in bytes, and leaves room for gamma tables and a colour table.
	const longestSetUp = 512
	bytes, awake, on, hasData := 0, false, false, false
	for i, r := range t.log {
		if r.pin() == b.cs && bytes > 0 {
			s.deselects++
		}
		if !b.shift(r) {
			continue
		}
		bytes++
		if b.dcChangedMidByte || bytes > longestSetUp {
			break
		}
		if bytes == 1 {
			s.first = i
		}
		awake, on = awake || !b.isData && b.partial == part.CmdSLPOUT, on || !b.isData && b.partial == part.CmdDISPON
		hasData = hasData || b.isData
		if awake && on && hasData {
			return s, true
		}
	}
	return s, false
}

// findST7735 prefers the CS that rises most. Otherwise any pin that stays low would look like a CS.
func (g *guess) findST7735(clock avr.Pin) bool {
	var (
		best      screenBus
		bestSetUp = setUp{deselects: -1}
	)
	selects := g.freePins((*pin).hasRisen)
	if g.selects[clock].isEmpty() {
		selects = slices.Insert(selects, 0, noPin)
	}
	for _, data := range g.dataPins(clock, noPin) {
		for _, dc := range g.dataPins(clock, data) {
			if !g.mayBeDC(clock, dc) {
				continue
			}
			for _, cs := range selects {
				b := screenBus{data: data, clock: clock, dc: dc, cs: cs, others: g.selects[clock]}
				if slices.Contains(pinList{data, clock, dc}, cs) {
					continue
				}
				if s, found := g.readSetUp(b); found && s.deselects > bestSetUp.deselects {
					best, bestSetUp = b, s
				}
			}
		}
	}
	if bestSetUp.deselects < 0 {
		return false
	}
	g.addST7735(best, bestSetUp)
	return true
}

// mayBeDC rules out a pin that changes too often to be DC, which rises at most once in two bytes.
func (t *trial) mayBeDC(clock, dc avr.Pin) bool { return t.pins[dc].rises <= t.pins[clock].rises/16+2 }

func (g *guess) addST7735(b screenBus, s setUp) {
	format, args := "st7735 din=%v clk=%v dc=%v panel=%s", []any{b.data, b.clock, b.dc, part.ControllerOf(part.ST7735).PanelName(g.panelOn(b))}
	if b.cs != noPin {
		format, args = format+" cs=%v", append(args, b.cs)
	}
	// Reset has a low pulse before the set-up, and no more. A backlight rises only once.
	before := tally{}
	for _, r := range g.log[:s.first] {
		before[int(r.id)]++
	}
	for _, id := range g.freePins((*pin).hasRisen) {
		if p := &g.pins[id]; !slices.Contains(pinList{b.data, b.clock, b.dc, b.cs}, id) && p.rises == 2 && before[int(id)] == 2 &&
			!p.isTested() && g.high.has(id) {
			format, args = format+" reset=%v", append(args, id)
			break
		}
	}
	g.add(format, args...)
	g.addToBus(b.clock, b.cs)
	g.note("an ST7735's panel is taken to be the one that its program draws on, the way up that it draws")
}

// drawing follows where a program writes on an ST7735.
type drawing struct {
	command    byte
	parameters []byte
	madctl     byte
	inverted   bool
	window     image.Rectangle
	// areas holds all that was written under each MADCTL, and writes counts the windows.
	areas  [256]image.Rectangle
	writes tally
	// largest is the biggest window under each MADCTL.
	largest [256]image.Rectangle
}

func (d *drawing) take(value byte, isData bool) {
	const extentBytes = 4
	if !isData {
		d.begin(value)
		return
	}
	if len(d.parameters) == extentBytes {
		return
	}
	d.parameters = append(d.parameters, value)
	if d.command == part.CmdMADCTL {
		d.madctl = d.parameters[0]
	}
	if len(d.parameters) < extentBytes {
		return
	}
	start, end := int(binary.BigEndian.Uint16(d.parameters)), int(binary.BigEndian.Uint16(d.parameters[2:]))+1
	switch d.command {
	case part.CmdCASET:
		d.window.Min.X, d.window.Max.X = start, end
	case part.CmdRASET:
		d.window.Min.Y, d.window.Max.Y = start, end
	}
}

func (d *drawing) begin(command byte) {
	d.command, d.parameters = command, d.parameters[:0]
	switch command {
	case part.CmdINVOFF, part.CmdINVON:
		// An IPS panel is inverted in its set-up. Later it is an effect.
		if len(d.writes) == 0 {
			d.inverted = command == part.CmdINVON
		}
	case part.CmdRAMWR:
		d.writes[int(d.madctl)]++
		d.areas[d.madctl] = d.areas[d.madctl].Union(d.window)
		if pixels(d.window) > pixels(d.largest[d.madctl]) {
			d.largest[d.madctl] = d.window
		}
	}
}

func pixels(r image.Rectangle) int { return max(r.Dx(), 0) * max(r.Dy(), 0) }

// panel returns the panel that suits the drawing, upright under the MADCTL that was used most.
func (d *drawing) panel() part.Panel {
	const smallestGlass = 80 * 160
	madctl := d.madctl
	if len(d.writes) > 0 {
		madctl = byte(d.writes.commonest())
	}
	// A fill of the whole screen says more than sprites, which may hang over its edge.
	area := d.largest[madctl]
	if pixels(area) < smallestGlass {
		area = d.areas[madctl]
	}
	p := part.ControllerOf(part.ST7735).PanelAround(area, madctl, d.inverted)
	// The size of the RAM matters once the program turns the picture.
	for _, usual := range []part.Panel{part.Portrait128x160(), part.Square128x128()} {
		strapped := p
		strapped.RAM = usual.RAM
		if p.Width*p.Height == usual.Width*usual.Height && part.ControllerOf(part.ST7735).Fits(strapped) {
			return strapped
		}
	}
	return p
}

// panelOn runs the program afresh, since one fill of a screen is more than the log holds.
func (t *trial) panelOn(b screenBus) part.Panel {
	// watch is how long the program runs after the first pixel.
	const watch = 1500 * sim.Millisecond
	d := drawing{writes: tally{}}
	rerun := t.restart()
	rerun.onRise = func(r rise) {
		if b.shift(r) {
			d.take(b.partial, b.isData)
		}
	}
	for len(d.writes) == 0 && !rerun.outOfTime(t.kernel.Now()) {
		rerun.run(stepTime)
		rerun.restInputs()
	}
	rerun.run(watch)
	return d.panel()
}

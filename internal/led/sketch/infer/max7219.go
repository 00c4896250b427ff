package infer

import (
	"bytes"
	"slices"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// findMAX7219 takes the load pin that ends the most frames, since any pin that rises between two
// frames would look like the load pin of a longer chain. Each data pin then has a display.
func (g *guess) findMAX7219(clock avr.Pin) bool {
	var best []*max7219Traffic
	for _, load := range g.freePins((*pin).hasRisen) {
		var found []*max7219Traffic
		for _, data := range g.dataPins(clock, load) {
			if m := g.readMAX7219(data, clock, load, g.selects[clock]); m.isSetUp() {
				found = append(found, m)
			}
		}
		if found != nil && (best == nil || found[0].valid > best[0].valid) {
			best = found
		}
	}
	for _, m := range best {
		chain, layout := m.chains.commonest(), part.Digits
		if !m.showsDigits() {
			layout = g.layoutOn(m.data, clock, m.load, chain)
		}
		g.add("max7219 din=%v clk=%v cs=%v chain=%d layout=%v", m.data, clock, m.load, chain, layout)
		g.addToBus(clock, m.load)
	}
	return best != nil
}

// max7219Traffic is what three pins carried, read as the pins of a MAX7219.
type max7219Traffic struct {
	data, load avr.Pin
	// frames counts every frame, and valid counts the frames made of whole words that mean something
	// to the chip.
	frames, valid int
	chains        tally
	// written has each value that each register was given.
	written [16][256]bool
}

func (t *trial) readMAX7219(data, clock, load avr.Pin, others pinSet) *max7219Traffic {
	wordBits := part.MAX7219.Chaining.Bits
	// maxLeadingBadFrames is how many bad frames may come before the first good one.
	const maxLeadingBadFrames = 32
	m := &max7219Traffic{data: data, load: load, chains: tally{}}
	for f := range t.frames(clock, load, others) {
		m.frames++
		if m.frames > maxLeadingBadFrames && m.valid == 0 {
			break
		}
		valid := len(f.bits)%wordBits == 0
		for bits := range slices.Chunk(f.bits, wordBits) {
			word := shifted(bits, data)
			valid = valid && isMAX7219Word(word)
			if valid {
				m.written[word>>8][byte(word)] = true
			}
		}
		if valid {
			m.valid++
			m.chains[len(f.bits)/wordBits]++
		}
	}
	return m
}

// isMAX7219Word is stricter than the chip, which ignores the bits that it has no use for.
func isMAX7219Word(word uint64) bool {
	switch value := byte(word); word >> 8 {
	case part.RegScanLimit:
		return value <= 0x0F || value == 0xFF
	case part.RegShutdown, part.RegTest:
		return value <= 1 || value == 0xFF
	}
	return word>>8 <= part.RegIntensity
}

// isSetUp reports whether the traffic has most of a MAX7219's set-up. It does not require the
// write that wakes the chip, since a sketch may forget that.
func (m *max7219Traffic) isSetUp() bool {
	settings := 0
	for _, register := range []int{part.RegDecode, part.RegIntensity, part.RegScanLimit, part.RegShutdown, part.RegTest} {
		if slices.Contains(m.written[register][:], true) {
			settings++
		}
	}
	return isMostOf(m.valid, m.frames) && (settings >= 3 || settings == 2 && m.written[part.RegShutdown][1])
}

// showsDigits looks for Code B, or for a program that spells digits with its own segments.
func (m *max7219Traffic) showsDigits() bool {
	if slices.Contains(m.written[part.RegDecode][1:], true) {
		return true
	}
	// A run of lit bits, such as a bar or a ball, may be a glyph by chance.
	const fewestGlyphs = 3
	const two, five = 0x6D, 0x5B // the least likely in a picture
	patterns, glyphs := 0, 0
	for value := 1; value < 256; value++ {
		isRun := (value+value&-value)&value == 0
		if isRun || !m.shows(value) {
			continue
		}
		patterns++
		if part.IsCodeBGlyph(byte(value)) {
			glyphs++
		}
	}
	return glyphs >= fewestGlyphs && 3*glyphs >= patterns && (m.shows(two) || m.shows(five))
}

// shows reports whether any digit was given a value.
func (m *max7219Traffic) shows(value int) bool {
	return slices.ContainsFunc(m.written[part.RegDigit0:part.RegDigit0+8], func(w [256]bool) bool { return w[value] })
}

// scrolling counts the times that a chain's picture, under one layout, moves sideways whole.
type scrolling struct {
	layout  *part.Layout
	modules *part.Modules
	// earlier are the last two pictures, as columns, since one may have been caught half drawn.
	earlier [2][]byte
	moves   int
}

func (s *scrolling) look() {
	light := s.modules.Light()
	columns := make([]byte, light.Cols)
	for i, dot := range light.Dots {
		columns[i%light.Cols] |= min(dot.R, 1) << (i / light.Cols)
	}
	if bytes.Equal(columns, s.earlier[0]) {
		return
	}
	if movedLeft(s.earlier[0], columns) || movedLeft(s.earlier[1], columns) {
		s.moves++
	}
	s.earlier = [2][]byte{columns, s.earlier[0]}
}

// movedLeft reports whether a picture is another picture moved a few columns left, as when text
// scrolls. Something must have crossed into the next module, since a move within one suits two
// layouts.
func movedLeft(before, after []byte) bool {
	const farthest, moduleCols = 3, 8
	crossed := false
	for by := 1; by <= farthest; by++ {
		for x := moduleCols + by - 1; x < len(before); x += moduleCols {
			crossed = crossed || before[x] != 0
		}
		if crossed && bytes.HasPrefix(after, before[by:]) {
			return true
		}
	}
	return false
}

// layoutOn watches a chain's first pictures. It returns FC16 unless the pictures scroll under
// another layout. ICStation is never returned, since it is Parola upside down and scrolls just as
// well.
func (t *trial) layoutOn(data, clock, load avr.Pin, chain int) *part.Layout {
	const (
		watch, sampleEvery = 4 * sim.Second, 10 * sim.Millisecond
		enoughMoves        = 5
	)
	if chain < 2 {
		return part.FC16
	}
	rerun := t.restart()
	rerun.kernel.Trace(func(*sim.Wire) {}) // so that the SPI unit makes edges
	display := part.NewMAX7219(&rerun.kernel, rerun.pins[data].wire, rerun.pins[clock].wire, rerun.pins[load].wire, chain)
	var all []*scrolling
	for _, l := range []*part.Layout{part.FC16, part.Parola, part.Generic} {
		all = append(all, &scrolling{layout: l, modules: display.Modules(part.MAX7219Options{Layout: l})})
	}
	for !rerun.outOfTime(watch) {
		rerun.run(sampleEvery)
		rerun.restInputs()
		for _, s := range all {
			s.look()
			if s.moves >= enoughMoves {
				return s.layout
			}
		}
	}
	return part.FC16
}

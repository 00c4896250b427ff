package capture

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
)

// Any chip on a bus can be decoded with its default options. This file has the guesses that
// improve on the defaults: the length of a chain, and the extras for particular chips.

// newPart returns the chip that the options describe, with what they leave out guessed from the first changes.
func (c *Capture) newPart(o Options, pins part.Pins) (part.Part, error) {
	p := o.Chip.On(pins)
	data, clock, latch := c.lineOf(p.NetFor(part.Data)), c.lineOf(p.NetFor(part.Clock)), c.lineOf(p.NetFor(part.Latch, part.Select))
	if o.Chip.MaxChain() > 1 {
		chain := cmp.Or(o.Chain, likelyChain(c.changes, clock, latch, o.Chip.Chaining))
		if err := p.Set("chain", strconv.Itoa(chain)); err != nil {
			return p, fmt.Errorf("--chain: %w", err)
		}
	}
	if err := o.Mount(&p); err != nil {
		return p, err
	}
	switch options := p.Options.(type) {
	case *part.MAX7219Options:
		if !o.remounts() {
			options.Rotate = part.QuarterTurn // as on the matrix board
		}
	case *part.TFTOptions:
		options.Panel = *cmp.Or(o.Panel, new(part.ControllerOf(o.Chip).WidestPanel()))
	case *part.OLEDOptions, *part.HD44780Options, *part.HT16K33Options, *part.TM1637Options, *part.PCD8544Options:
		if known := singleChipBoard(o); known != nil && !o.remounts() {
			p.Options = known.Circuit.Chips()[0].Options
			break
		}
		err := c.guessSmallDisplay(&p, o)
		return p, err
	case *part.WS2812Options:
		if known := singleChipBoard(o); known != nil && !o.remounts() {
			p.Options = known.Circuit.Chips()[0].Options
			break
		}
		c.guessChain(options, o)
		err := o.Mount(&p)
		return p, err
	case *part.HC595Options:
		scan, found := part.LikelyScan(firstFrames(c.changes, data, clock, latch), options.Chain)
		if found && o.Layout == "" {
			options.Matrix = true
			c.Notes = append(c.Notes, "the chain seems to multiplex a matrix, which is shown as the eye sees it; --layout leds shows its outputs")
		}
		if found && options.Matrix {
			options.Scan = scan
		}
	}
	return p, nil
}

// Mount gives a part the options' layout, rotation and other settings. Its error names the flag that the part cannot take.
func (o Options) Mount(p *part.Part) error {
	for _, flag := range [][2]string{{"layout", o.Layout}, {"rotate", o.Rotate}} {
		if flag[1] == "" {
			continue
		}
		if err := p.Set(flag[0], flag[1]); err != nil {
			return fmt.Errorf("--%s: %w", flag[0], err)
		}
	}
	return applySettings(p, o.Settings)
}

// HasPanel reports whether the chip is a screen, to which Panel applies.
func (o Options) HasPanel() bool { return part.ControllerOf(o.Chip) != nil }

// FitToPicture takes what would otherwise be guessed from the height of an expected picture,
// so that a check never passes because a guess bent to a fault in the capture.
func (o *Options) FitToPicture(rows int) {
	// The height tells the chain only while the chips stand one above another.
	mayScan := o.Chip == part.HC595
	stacked := !o.remounts() && (!mayScan || rows != part.MatrixRows)
	if c := o.Chip.Chaining; stacked && c.Rows > 0 && rows%c.Rows == 0 && rows/c.Rows <= c.Max {
		o.Chain = cmp.Or(o.Chain, rows/c.Rows)
		if mayScan && o.Board == nil {
			o.Layout = "leds"
		}
	}
	if o.HasPanel() && o.Panel == nil {
		o.Panel = new(part.ControllerOf(o.Chip).WidestPanel())
	}
}

// guessChain takes the number and the layout of some WS2812s from their first frames, unless a size is given.
func (c *Capture) guessChain(options *part.WS2812Options, o Options) {
	if slices.ContainsFunc(o.Settings, func(s Setting) bool { return s.Key == "size" }) {
		return
	}
	// A frame takes 48 changes for each LED, and the layout shows only in the way that pictures change.
	if c.err == nil {
		c.changes, c.err = c.reader.Read(c.changes, 16*batch)
	}
	var (
		watcher part.PulseWatcher
		roseAt  sim.Time
		isHigh  bool
	)
	for _, change := range c.changes {
		if change.Level == sim.High && !isHigh {
			roseAt, isHigh = change.At, true
		} else if change.Level == sim.Low && isHigh {
			watcher.Pulse(roseAt, change.At)
			isHigh = false
		}
	}
	end := c.reader.Now()
	if c.err != nil { // the whole file has been read, and the wire stays as it was
		end += sim.Second
	}
	guess, found := watcher.Guess(end)
	if !found {
		c.Notes = append(c.Notes, "the first pulses are not frames for WS2812s; check the signal, and that it was sampled at 8 MHz or more")
		return
	}
	*options = *guess.Options
	c.Notes = append(c.Notes, fmt.Sprintf("the LEDs are taken to be%s; --set gives another size, layout or start", options.Folding.Settings()))
}

// firstFrames returns what a chain of eight 74HC595s would latch from some changes.
func firstFrames(changes []vcd.Change, data, clock, latch uint8) (frames []part.Latched) {
	var high [maxLines]bool
	var stages uint64
	for _, change := range changes {
		isHigh := change.Level == sim.High
		rises := isHigh && !high[change.Probe]
		high[change.Probe] = isHigh
		if rises && change.Probe == latch {
			frames = append(frames, part.Latched{At: change.At, Outputs: stages})
		}
		if rises && change.Probe == clock {
			stages <<= 1
			if high[data] {
				stages |= 1
			}
		}
	}
	return frames
}

// likelyChain is the number of chips that most of the first frames would fill exactly.
func likelyChain(changes []vcd.Change, clock, latch uint8, chaining part.Chaining) int {
	bitsEach, most := chaining.Bits, chaining.Max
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
	for _, change := range changes {
		if change.First && latched { // only now, since a clock edge may share the latch's time stamp
			vote()
			latched = false
		}
		line, isHigh := change.Probe, change.Level == sim.High
		if isHigh == high[line] {
			continue
		}
		high[line] = isHigh
		switch {
		case line == latch && isHigh:
			latched = true
		case line == latch:
			clocksAtFall = clocks
		case line == clock && isHigh:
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

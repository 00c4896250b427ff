package part

import (
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/led/sim"
)

// WS2812 is a chain of colour LEDs with one data wire, as a strip or folded into a matrix.
var WS2812 = &Kind{
	Name: "ws2812", Aliases: []string{"ws2812b", "ws2811", "sk6812", "neopixel"}, Bus: Pulses, Lights: true,
	Pins:     []Pin{{Name: "din", Role: Data, Aliases: "din data", RareAliases: "di dat led leds ws2812 ws2812b neopixel mosi", Wokwi: "DIN"}},
	Defaults: func() Options { return &WS2812Options{Folding: Folding{Width: 8, Height: 8}, Order: "grb"} },
	Wokwi: Wokwi{
		Types:          []string{"wokwi-neopixel", "wokwi-led-strip", "wokwi-led-ring", "wokwi-led-matrix", "wokwi-neopixel-matrix", "wokwi-neopixel-canvas"},
		OtherTerminals: "DOUT VDD VSS VCC GND",
	},
}

// MaxWS2812Chain is the most LEDs in a chain.
const MaxWS2812Chain = 4096

// WS2812Options are the options of a WS2812.
type WS2812Options struct {
	Folding
	// Order has a letter for each of an LED's bytes, as they are sent.
	Order  string
	Rotate int
}

// Settings implements Options.
func (o *WS2812Options) Settings(*Part) []Setting {
	var orders []Named[string]
	for order := range strings.FieldsSeq("grb rgb brg rbg gbr bgr grbw rgbw") {
		orders = append(orders, Named[string]{order, order})
	}
	return []Setting{
		{Key: "size", Set: o.setSize, Get: o.size, AlwaysShown: true},
		Choice("layout", &o.Path, paths), Choice("start", &o.Start, corners), Choice("order", &o.Order, orders), RotateSetting(&o.Rotate),
	}
}

func (o *WS2812Options) setSize(text string) error {
	across, down, isMatrix := strings.Cut(strings.ToLower(text), "x")
	width, widthErr := strconv.ParseUint(across, 10, 15)
	height, heightErr := strconv.ParseUint(either(isMatrix, down, "1"), 10, 15)
	if widthErr != nil || heightErr != nil || width*height < 1 || width*height > MaxWS2812Chain {
		return fmt.Errorf("%.40q is not a strip's length or WIDTHxHEIGHT, with 1 to %d LEDs in all", text, MaxWS2812Chain)
	}
	o.Width, o.Height = int(width), int(height)
	return nil
}

func (o *WS2812Options) size() string {
	return strconv.Itoa(o.Width) + either(o.Height == 1, "", "x"+strconv.Itoa(o.Height))
}

// Build implements Options.
func (o *WS2812Options) Build(h *Hardware, p Part) error {
	din := h.WireOn(p, "din")
	chain := NewWS2812(h.Kernel, din, o.Width*o.Height, o.Order)
	h.AddChip(p, chain, func(steps Steps) View {
		folding := o.stepped(steps.Layouts)
		view := Turnable(chain.Folded(folding), o.Rotate)(steps)
		if o.Width > 1 && o.Height > 1 {
			view.Layout = nameOf(paths, folding.Path)
		}
		return view
	})
	h.countBits(din, 1)
	return nil
}

// The datasheet's times. A pulse is a bit, which is 0 unless the pulse outlasts longestZero. The LEDs
// show what they were sent once the wire has been low for resetTime.
const (
	longestZero = 550 * sim.Nanosecond
	resetTime   = 50 * sim.Microsecond
)

// pulseReader turns pulses into the bytes of a frame.
type pulseReader struct {
	// bytes has as much of the frame as its capacity allows, and bits counts the whole frame.
	bytes   []byte
	bits    int
	partial byte
	fellAt  sim.Time
}

// hasEnded reports whether a frame is over, if the wire has stayed low until a time.
func (r *pulseReader) hasEnded(now sim.Time) bool { return r.bits > 0 && now-r.fellAt >= resetTime }

func (r *pulseReader) add(roseAt, fellAt sim.Time) {
	r.partial = r.partial<<1 | bitsIf(fellAt-roseAt > longestZero, 1)
	r.bits, r.fellAt = r.bits+1, fellAt
	if r.bits%8 == 0 && len(r.bytes) < cap(r.bytes) {
		r.bytes = append(r.bytes, r.partial)
	}
}

func (r *pulseReader) restart() { r.bytes, r.bits = r.bytes[:0], 0 }

// A program that dithers makes a level between two others by sending each in turn, in a cycle of up to
// ditherFrames frames that are less than ditherGap apart. The eye sees one steady level.
const (
	ditherFrames = 8
	ditherGap    = 16 * sim.Millisecond
)

// die is one colour of an LED.
type die struct {
	level byte
	// steady is the higher of the levels between which the die is dithered, which it last had age frames ago.
	steady, age byte
}

// WS2812Chain is the LEDs on one data wire.
type WS2812Chain struct {
	kernel *sim.Kernel
	din    *sim.Wire
	order  string
	roseAt sim.Time
	reader pulseReader
	// dies are in the order in which they are sent.
	dies   []die
	latest ws2812Frame
	// faultyBits is the length of the last frame that was warned of.
	faultyBits int
	log        trafficLog[ws2812Frame]
}

// NewWS2812 wires up a chain of LEDs, whose bytes come in an order such as grb.
func NewWS2812(k *sim.Kernel, din *sim.Wire, count int, order string) *WS2812Chain {
	c := &WS2812Chain{kernel: k, din: din, order: order, dies: make([]die, count*len(order))}
	c.reader.bytes = make([]byte, 0, len(c.dies))
	din.OnRise(func() {
		c.roseAt = k.Now()
		if c.reader.hasEnded(c.roseAt) {
			c.latch()
		}
	})
	din.OnFall(func() { c.reader.add(c.roseAt, k.Now()) })
	return c
}

// catchUp latches a frame whose end no edge has marked yet.
func (c *WS2812Chain) catchUp() {
	if !c.din.High() && c.reader.hasEnded(c.kernel.Now()) {
		c.latch()
	}
}

// latch gives each LED that has all of its bytes its new colour. Bytes past the last LED leave the chain.
func (c *WS2812Chain) latch() {
	frame, size := ws2812Frame{at: c.reader.fellAt + resetTime, bits: c.reader.bits}, len(c.order)
	sent, mayDither := c.reader.bytes, frame.at-c.latest.at < ditherGap
	copy(frame.first[:], sent)
	for at := 0; at+size <= len(sent); at += size {
		setLED(c.dies[at:at+size], sent[at:at+size], mayDither)
	}
	// Fewer bits than a byte are a glitch, as when the pin is set up. A capture may begin within its first frame.
	if frame.bits >= 8 && frame.bits%(8*size) != 0 && frame.bits != c.faultyBits && c.log.count > 0 {
		c.faultyBits = frame.bits
		c.kernel.WarnAt(frame.at, fmt.Sprintf("WS2812: a frame of %d bits ends within an LED, which takes %d; "+
			"check the order, and that no interrupt breaks a frame", frame.bits, 8*size))
	}
	c.latest = *c.log.add(frame)
	c.reader.restart()
}

// setLED gives an LED's dies their levels. A change of more than one step in any die is a new colour.
func setLED(dies []die, levels []byte, mayDither bool) {
	for i, level := range levels {
		step := int(level) - int(dies[i].steady)
		mayDither = mayDither && step >= -1 && step <= 1
	}
	for i, level := range levels {
		d := &dies[i]
		d.level, d.age = level, d.age+1
		if !mayDither || level >= d.steady || d.age > ditherFrames {
			d.steady, d.age = level, 0
		}
	}
}

// duty gives the duty cycles of an LED as the eye averages them. A white die adds to all three.
func (c *WS2812Chain) duty(led int) sim.RGB {
	isRefreshing := c.kernel.Now()-c.latest.at < ditherGap
	var levels [len("rgbw")]int
	for i, d := range c.dies[led*len(c.order):][:len(c.order)] {
		if !isRefreshing {
			d.steady = d.level
		}
		levels[strings.IndexByte("rgbw", c.order[i])] = int(d.steady)
	}
	withWhite := func(level int) uint8 { return uint8(min(level+levels[3], 255)) }
	return sim.RGB{R: withWhite(levels[0]), G: withWhite(levels[1]), B: withWhite(levels[2])}
}

// Folded returns the chain as a display. The folding must have as many places as the chain has LEDs.
func (c *WS2812Chain) Folded(f Folding) Display {
	light, places := newColourLEDs(f.Width, f.Height), f.places()
	return displayFunc(func() *sim.Light {
		c.catchUp()
		for led, place := range places {
			light.Dots[place] = glow(c.duty(led))
		}
		return light
	})
}

// Registers gives each LED's bytes as they were sent, eight LEDs to a line.
func (c *WS2812Chain) Registers() (lines []string) {
	const perLine = 8
	c.catchUp()
	for i, d := range c.dies {
		if led := i / len(c.order); i%(perLine*len(c.order)) == 0 {
			lines = append(lines, fmt.Sprintf("led %d %s", led, c.order))
		}
		lines[len(lines)-1] += fmt.Sprintf("%s%02X", either(i%len(c.order) == 0, " ", ""), d.level)
	}
	return lines
}

// Traffic gives the latest frames, oldest first.
func (c *WS2812Chain) Traffic() []string {
	c.catchUp()
	return c.log.lines()
}

// ws2812Frame is a frame's length and its first bytes, with the time at which it was shown.
type ws2812Frame struct {
	at    sim.Time
	bits  int
	first [6]byte
}

func (f ws2812Frame) String() string {
	return strings.TrimSpace(fmt.Sprintf("%v  %d bits  % X", f.at, f.bits, f.first[:min(f.bits/8, len(f.first))]))
}

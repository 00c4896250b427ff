package part

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// MAX7219 is a chain of LED modules, each with 8 × 8 dots or eight digits.
var MAX7219 = &Kind{
	Name: "max7219", Bus: SPI, Lights: true,
	Pins:     []Pin{DIN.InWokwi("DIN"), CLK.InWokwi("CLK"), CS.InWokwi("CS")},
	Chaining: Chaining{Max: 64, Bits: wordBits, Rows: digitCount},
	Defaults: func() Options { return &MAX7219Options{Chain: 1, Rows: 1, Layout: FC16, Colour: red} },
	Wokwi:    Wokwi{Types: []string{"wokwi-max7219-matrix"}, OtherTerminals: "DOUT V+ VCC GND"},
}

// MAX7219Options are the options of a MAX7219.
type MAX7219Options struct {
	// Chain is the number of modules, which stand in Rows of equal length.
	Chain, Rows int
	// FromTop is set if the chain starts in the top row, and Snakes if every second row is upside down.
	FromTop, Snakes bool
	Layout          *Layout
	Rotate          int
	Colour          sim.RGB
}

// Settings implements Options.
func (o *MAX7219Options) Settings(p *Part) []Setting {
	var named []Named[*Layout]
	for _, l := range layouts {
		named = append(named, Named[*Layout]{l.Name, l})
	}
	return []Setting{
		Number("chain", &o.Chain, 1, p.Kind.MaxChain()),
		alwaysShown(Choice("layout", &o.Layout, named)),
		RotateSetting(&o.Rotate),
		Number("rows", &o.Rows, 1, p.Kind.MaxChain()),
		Switch("start", &o.FromTop, "bottom", "top"),
		Switch("snake", &o.Snakes, "no", "yes"),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *MAX7219Options) Build(h *Hardware, p Part) error {
	switch {
	case o.Chain%o.Rows != 0:
		return fmt.Errorf("a chain of %d cannot make %d rows of equal length", o.Chain, o.Rows)
	case o.Rotate != 0 && o.Layout == Digits:
		return errors.New("it cannot be rotated, since it reads only one way up")
	}
	chain := NewMAX7219(h.Kernel, h.WireOn(p, "din"), h.WireOn(p, "clk"), h.WireOn(p, "cs"), o.Chain)
	h.AddChip(p, chain, func(steps Steps) View {
		layout, rotate := layouts[(slices.Index(layouts, o.Layout)+steps.Layouts)%len(layouts)], o.Rotate
		if layout == Digits {
			rotate, steps.Turns = 0, 0
		}
		stepped := *o
		stepped.Layout = layout
		view := Turnable(coloured(chain.Modules(stepped), o.Colour), rotate)(steps)
		view.Layout = layout.Name
		return view
	})
	return nil
}

// The MAX7219's registers.
const (
	RegDigit0    = 0x1
	RegDecode    = 0x9
	RegIntensity = 0xA
	RegScanLimit = 0xB
	RegShutdown  = 0xC
	RegTest      = 0xF
)

const (
	wordBits    = 16
	digitCount  = 8
	pointBit    = 0x80
	codeBGlyphs = "0123456789-EHLP "
	// codeBSegments has a byte for each glyph, with segments A to G in bits 6 to 0.
	codeBSegments = "\x7E\x30\x6D\x79\x33\x5B\x5F\x70\x7F\x7B\x01\x4F\x37\x0E\x67\x00"
)

// MAX7219Chain is a chain of LED drivers. Chip 0 is nearest the controller.
type MAX7219Chain struct {
	kernel *sim.Kernel
	chips  []max7219Registers
	// shift holds the last bits clocked in, with the newest lowest. It may be longer than the chain,
	// so that the log can show a frame that overran.
	shift []uint64
	// clocks counts the bits since the last latch. clocksAtFall counts those that came while LOAD was
	// still high, which may have been for another device.
	clocks, clocksAtFall int64
	midFrame             bool
	log                  trafficLog[max7219Frame]
	// receptions has an entry for each chip. The first has the errors of the whole chain.
	receptions []reception
}

// NewMAX7219 wires up a chain of one or more chips.
func NewMAX7219(k *sim.Kernel, din, clk, load *sim.Wire, chain int) *MAX7219Chain {
	m := &MAX7219Chain{
		kernel:     k,
		chips:      make([]max7219Registers, chain),
		receptions: make([]reception, chain),
		shift:      make([]uint64, max(len(max7219Frame{}.last), (chain+3)/4)),
	}
	clk.OnRise(func() { m.shiftIn(bit(din), 1) })
	load.OnFall(func() { m.clocksAtFall = m.clocks })
	load.OnRise(m.decodeFrame)
	return m
}

// shiftIn moves some bits into the chain.
func (m *MAX7219Chain) shiftIn(value uint64, count uint) {
	for i, bits := range m.shift {
		m.shift[i], value = bits<<count|value, bits>>(64-count)
	}
	m.clocks += int64(count)
}

// Receive implements sim.Receiver.
func (m *MAX7219Chain) Receive(data []byte, _, _ sim.Time) {
	for _, value := range data {
		m.shiftIn(uint64(value), 8)
	}
}

// Wake applies a usual set-up, for a capture that began after the real one.
func (m *MAX7219Chain) Wake() {
	for i := range m.chips {
		r := &m.chips[i]
		r[RegShutdown], r[RegScanLimit], r[RegIntensity] = 1, 7, 8
	}
}

// JoinMidFrame says that the capture began in the middle of a frame. The next latch then skips a
// word that was seen only in part.
func (m *MAX7219Chain) JoinMidFrame() { m.midFrame = true }

// decodeFrame gives each chip the 16 bits that have reached it: a register's address, then its value.
func (m *MAX7219Chain) decodeFrame() {
	chips := m.chips
	if m.midFrame {
		chips = chips[:min(int64(len(chips)), m.clocks/wordBits)]
	}
	for i := range chips {
		word := m.shift[i/4] >> (i % 4 * wordBits)
		address, value := word>>8&0xF, byte(word)
		chips[i][address] = value
		switch {
		case address == RegShutdown:
			m.receptions[i].noteRunning(value&1 != 0)
		case address-RegDigit0 < digitCount && m.clocks > 0:
			m.receptions[i].noteDraw(m.kernel.Now(), value != 0 && m.clocks >= int64(wordBits*len(m.chips)))
		}
	}

	whole, framed := int64(wordBits*len(m.chips)), m.clocks-m.clocksAtFall
	switch {
	case m.clocks > 0 && m.clocks < whole:
		m.receptions[0].errors++
		m.kernel.Warn(fmt.Sprintf("MAX7219: short frame: %d bits where the chain takes %d", m.clocks, whole))
	case framed > whole:
		m.receptions[0].errors++
		m.kernel.Warn(fmt.Sprintf("MAX7219: long frame: %d bits, of which the chain keeps the last %d", framed, whole))
	}
	m.log.add(max7219Frame{m.kernel.Now(), max(framed, min(m.clocks, whole)), [2]uint64(m.shift)})
	m.clocks, m.clocksAtFall, m.midFrame = 0, 0, false
}

func (m *MAX7219Chain) received() reception { return m.receptions[0] }

func (m *MAX7219Chain) sleepWarning() (text string, r reception) {
	chip := slices.IndexFunc(m.receptions, func(r reception) bool { return r.isDrawnAsleep() })
	if chip < 0 {
		return "", reception{hasRun: !slices.ContainsFunc(m.receptions, func(r reception) bool { return !r.hasRun })}
	}
	name := "MAX7219"
	if len(m.chips) > 1 {
		name = fmt.Sprintf("MAX7219 chip %d", chip)
	}
	return fmt.Sprintf("%s%swrite 1 to the shutdown register (0C), as LedControl's shutdown(%d, false) does", name, neverWoken, chip), m.receptions[chip]
}

// max7219Registers has one chip's registers, by address. Addresses 0, D and E are never read.
type max7219Registers [16]byte

func (r *max7219Registers) testing() bool { return r[RegTest]&1 != 0 }

func (r *max7219Registers) decodes(digit int) bool { return r[RegDecode]>>digit&1 != 0 }

// scanned is how many digits take turns to be lit.
func (r *max7219Registers) scanned() int {
	switch {
	case r.testing():
		return digitCount
	case r[RegShutdown]&1 == 0:
		return 0
	}
	return int(r[RegScanLimit]&7) + 1
}

// segments gives the lit LEDs of a digit, counted from 0.
func (r *max7219Registers) segments(digit int) byte {
	data := r[RegDigit0+digit]
	switch {
	case r.testing():
		return 0xFF
	case digit >= r.scanned():
		return 0
	case r.decodes(digit):
		return data&pointBit | codeBSegments[data&0xF]
	}
	return data
}

// brightness is how bright a lit LED looks. Duty cycles span 248 to 1, so the eye's response is
// modelled as a saturating curve, which keeps the dimmest and brightest settings apart.
func (r *max7219Registers) brightness() uint8 {
	intensity := r[RegIntensity] & 0xF
	if r.testing() {
		intensity = 0xF
	}
	const mostDuty, halfBrightDuty = 31.0 / 32, 1.0 / 70
	response := func(duty float64) float64 { return 1 / (1 + math.Pow(halfBrightDuty/duty, 0.7)) }
	duty := float64(2*intensity+1) / 32 / float64(max(r.scanned(), 1))
	return uint8(math.Round(255 * response(duty) / response(mostDuty)))
}

// Running reports whether any chip is out of shutdown or in test.
func (m *MAX7219Chain) Running() bool {
	return slices.ContainsFunc(m.chips, func(r max7219Registers) bool { return r.scanned() > 0 })
}

// Digits reads one chip as a seven-segment display, digit 8 first, and reports
// whether it decodes any digit at all. Segments that spell no glyph read as "?".
func (m *MAX7219Chain) Digits(chip int) (text string, decoded bool) {
	r := &m.chips[chip]
	var out strings.Builder
	for digit := digitCount - 1; digit >= 0; digit-- {
		segments := r.segments(digit)
		if i := strings.IndexByte(codeBSegments, segments&^pointBit); i >= 0 {
			out.WriteByte(codeBGlyphs[i])
		} else {
			out.WriteByte('?')
		}
		if segments&pointBit != 0 {
			out.WriteByte('.')
		}
	}
	return out.String(), r[RegDecode] != 0
}

// IsCodeBGlyph reports whether some segments, ignoring the decimal point, spell a character of Code B.
func IsCodeBGlyph(segments byte) bool {
	return strings.IndexByte(codeBSegments, segments&^pointBit) >= 0
}

// Registers gives a line for each chip.
func (m *MAX7219Chain) Registers() []string {
	lines := make([]string, len(m.chips))
	for i, r := range m.chips {
		lines[i] = fmt.Sprintf("chip %d digits % X decode %02X intensity %02X scanlimit %02X shutdown %02X test %02X",
			i, r[RegDigit0:RegDigit0+digitCount], r[RegDecode], r[RegIntensity], r[RegScanLimit], r[RegShutdown], r[RegTest])
	}
	return lines
}

// Traffic gives the latest frames, oldest first, each at the time of its latch.
func (m *MAX7219Chain) Traffic() []string { return m.log.lines() }

// max7219Frame is the bits that came before one latch.
type max7219Frame struct {
	at   sim.Time
	bits int64
	last [2]uint64
}

func (f max7219Frame) String() string {
	kept := min(f.bits, int64(64*len(f.last)))
	line := fmt.Appendf(nil, "%v ", f.at)
	for i := (kept+7)/8 - 1; i >= 0; i-- {
		seen := uint64(1)<<min(kept-8*i, 8) - 1
		line = fmt.Appendf(line, " %02X", f.last[i/8]>>(i%8*8)&seen)
	}
	if kept == 0 || kept%8 != 0 || kept < f.bits {
		line = fmt.Appendf(line, " (%d bits)", f.bits)
	}
	return string(line)
}

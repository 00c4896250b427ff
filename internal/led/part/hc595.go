package part

import (
	"cmp"
	"errors"
	"fmt"
	"math/bits"

	"tetris/internal/led/sim"
)

// HC595 is a chain of shift registers. Each output has an LED, unless the chain multiplexes a matrix or drives an LEDGrid.
var HC595 = &Kind{
	Name: "hc595", Aliases: []string{"74hc595"}, Bus: SPI, Lights: true,
	Pins: []Pin{
		DIN.InWokwi("DS"), CLK.InWokwi("SHCP"),
		{Name: "latch", Role: Latch, Aliases: "latch rclk cs load", RareAliases: "stcp rck " + rareSelects, Wokwi: "STCP"},
		{Name: "clear", Optional: true, Aliases: "clear srclr", RareAliases: "mr clr nsrclr srclrn", Wokwi: "MR"},
		{Name: "oe", Optional: true, Aliases: "oe", RareAliases: "noe oen", Wokwi: "OE"},
	},
	Chaining: Chaining{Max: MaxHC595Chain, Bits: 8, Rows: 1},
	Defaults: func() Options { return &HC595Options{Chain: 1, Colour: red} },
	Wokwi:    Wokwi{Types: []string{"wokwi-74hc595"}, OtherTerminals: "Q7S VCC GND Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7"},
}

// HC595Options are the options of an HC595.
type HC595Options struct {
	Chain int
	// Matrix is set if the chain multiplexes a matrix, in the way that Scan says.
	Matrix bool
	Scan   Scan
	Rotate int
	Colour sim.RGB
}

// Settings implements Options.
func (o *HC595Options) Settings(p *Part) []Setting {
	matrixOnly := func(s Setting) Setting {
		set, get := s.Set, s.Get
		s.Set = func(text string) error {
			if !o.Matrix {
				return errors.New("it is only for layout=matrix")
			}
			return set(text)
		}
		s.Get = func() string { return either(o.Matrix, get(), "") }
		return s
	}
	return []Setting{
		Number("chain", &o.Chain, 1, p.Kind.MaxChain()),
		Switch("layout", &o.Matrix, "leds", "matrix"),
		matrixOnly(Switch("scan", &o.Scan.Far, "near", "far")),
		matrixOnly(Switch("rows", &o.Scan.RowsHigh, "low", "high")),
		matrixOnly(Switch("columns", &o.Scan.ColumnsLow, "high", "low")),
		RotateSetting(&o.Rotate),
		ColourSetting(&o.Colour),
	}
}

// Build implements Options.
func (o *HC595Options) Build(h *Hardware, p Part) error {
	if o.Matrix && o.Chain < 2 {
		return errors.New("a matrix needs a chain of 2 or more: one for the rows, the rest for the columns")
	}
	pins := HC595Pins{Data: h.WireOn(p, "din"), Clock: h.WireOn(p, "clk"), Latch: h.WireOn(p, "latch"), Clear: h.WireOn(p, "clear"), Enable: h.WireOn(p, "oe")}
	chain := NewHC595(h.Kernel, cmp.Or(p.Name, "74HC595"), pins, o.Chain)
	var leds Display = chain
	if o.Matrix {
		leds = NewMatrix(chain, o.Scan)
	}
	h.AddChip(p, chain, Turnable(coloured(leds, o.Colour), o.Rotate))
	return nil
}

// MaxHC595Chain is the longest chain whose outputs fit in a uint64.
const MaxHC595Chain = 8

// HC595Pins are SER, SRCLK, RCLK, SRCLR and OE. Clear and Enable are active low; nil ties either
// to the level at which the chip works. Clock and Latch may be one wire.
type HC595Pins struct{ Data, Clock, Latch, Clear, Enable *sim.Wire }

// HC595Chain is a chain of 74HC595 shift registers. Chip 0 is nearest the controller.
type HC595Chain struct {
	light  *sim.Light
	kernel *sim.Kernel
	name   string
	pins   HC595Pins
	chain  int
	// stages may hold bits above mask, which have left the last chip.
	stages, latched, mask uint64
	// clocks counts bits since the last latch.
	clocks    int64
	listeners []func()
	log       trafficLog[hc595Latch]
	reception reception
}

// NewHC595 wires up a chain of 1 to MaxHC595Chain chips. The name is for reports.
func NewHC595(k *sim.Kernel, name string, pins HC595Pins, chain int) *HC595Chain {
	h := &HC595Chain{kernel: k, name: name, pins: pins, chain: chain, mask: 1<<(8*chain) - 1, light: sim.NewLight(sim.LEDs, 8, chain)}
	// The latch listens first: on a shared wire it takes the stages from before the edge.
	pins.Latch.OnRise(h.latch)
	pins.Clock.OnRise(func() { h.shiftIn(bit(h.pins.Data), 1) })
	if pins.Clear != nil {
		pins.Clear.OnFall(func() { h.stages = 0 })
	}
	if pins.Enable != nil {
		pins.Enable.OnRise(h.changed)
		pins.Enable.OnFall(h.changed)
	}
	return h
}

// shiftIn moves some bits into the chain, unless it is being cleared.
func (h *HC595Chain) shiftIn(value uint64, count uint) {
	h.clocks += int64(count)
	if h.pins.Clear == nil || h.pins.Clear.High() {
		h.stages = h.stages<<count | value
	}
}

// Receive implements sim.Receiver, for a chain whose latch is not tied to its clock.
func (h *HC595Chain) Receive(data []byte, _, _ sim.Time) {
	for _, value := range data {
		h.shiftIn(uint64(value), 8)
	}
}

// Outputs gives the levels of QA to QH, with QA of the nearest chip in bit 0. Outputs that float
// count as low.
func (h *HC595Chain) Outputs() uint64 {
	if h.floating() {
		return 0
	}
	return h.latched
}

// OnChange has f called whenever the outputs change, start to float or stop floating.
func (h *HC595Chain) OnChange(f func()) { h.listeners = append(h.listeners, f) }

func (h *HC595Chain) floating() bool { return h.pins.Enable != nil && h.pins.Enable.High() }

// received counts the chain as running, since it needs no set-up.
func (h *HC595Chain) received() reception {
	return reception{hasRun: true, draws: h.reception.draws, errors: h.reception.errors}
}

// latch copies the shifted bits to the outputs.
func (h *HC595Chain) latch() {
	// A frame of one bit is no fault: programs walk a single 1 along that way, and tied clocks give it too.
	if whole := int64(8 * h.chain); h.clocks > 1 && h.clocks < whole {
		h.kernel.Warn(fmt.Sprintf("%s: short frame: %d bits where the chain takes %d", h.name, h.clocks, whole))
	}
	if h.clocks >= int64(8*h.chain) && h.stages&h.mask != 0 && h.stages&h.mask != h.mask {
		h.reception.draws++
	} else if h.clocks%8 != 0 {
		h.reception.errors++
	}
	h.clocks = 0
	before := h.latched
	h.latched = h.stages & h.mask
	h.log.add(hc595Latch{h.kernel.Now(), h.latched, h.chain})
	if h.latched != before && !h.floating() {
		h.changed()
	}
}

func (h *HC595Chain) changed() {
	for _, f := range h.listeners {
		f()
	}
}

// Light shows a red LED on each output: a row for each chip, the farthest at
// the top, with QH on the left. So the bits read in the order that they were sent.
func (h *HC595Chain) Light() *sim.Light {
	light := h.light
	for i := range light.Dots {
		light.Dots[i].R = 255 * uint8(h.Outputs()>>(len(light.Dots)-1-i)&1)
	}
	return light
}

// Registers gives one line, with the farthest chip's byte first.
func (h *HC595Chain) Registers() []string {
	return []string{fmt.Sprintf("%s shift % X latch % X outputs %s",
		h.name, chainBytes(h.stages, h.chain), chainBytes(h.latched, h.chain), either(h.floating(), "off", "on"))}
}

// Traffic gives the latest values latched, oldest first.
func (h *HC595Chain) Traffic() []string { return h.log.lines() }

type hc595Latch struct {
	at    sim.Time
	value uint64
	chain int
}

func (l hc595Latch) String() string {
	return fmt.Sprintf("%v  % X", l.at, chainBytes(l.value, l.chain))
}

// chainBytes splits a chain's bits by chip, the farthest first.
func chainBytes(bits uint64, chain int) []byte {
	bytes := make([]byte, chain)
	for i := range bytes {
		bytes[i] = byte(bits >> (8 * (chain - 1 - i)))
	}
	return bytes
}

// MatrixRows is how many rows one 74HC595 scans.
const MatrixRows = 8

// Scan is how a chain of 74HC595s multiplexes a matrix. The zero value is the usual way:
// the nearest chip sinks one row at a time, and the others source the columns.
type Scan struct {
	// Far is set if the farthest chip selects the rows.
	Far bool
	// RowsHigh is set if a high output selects a row, and ColumnsLow is set if a low output lights a column.
	RowsHigh, ColumnsLow bool
}

// Split gives the rows and the columns that are on, for the outputs of a chain.
func (s Scan) Split(outputs uint64, chain int) (rows, columns uint64) {
	width := 8 * (chain - 1)
	rows, columns = outputs, outputs>>MatrixRows
	if s.Far {
		rows, columns = outputs>>width, outputs
	}
	if !s.RowsHigh {
		rows = ^rows
	}
	if s.ColumnsLow {
		columns = ^columns
	}
	return rows & (1<<MatrixRows - 1), columns & (1<<width - 1)
}

// Matrix is red LEDs that one chain multiplexes. QA is the top row, and the columns
// read in the order in which their bits were sent.
type Matrix struct {
	lightHistory
	light *sim.Light
}

// NewMatrix connects a matrix to a chain of two chips or more.
func NewMatrix(chain *HC595Chain, scan Scan) *Matrix {
	nCols := 8 * (chain.chain - 1)
	m := &Matrix{newLightHistory(chain.kernel, MatrixRows, nCols), sim.NewLight(sim.LEDs, nCols, MatrixRows)}
	record := func() {
		rows, columns := scan.Split(chain.latched, chain.chain)
		if chain.floating() {
			rows = 0
		}
		m.record(rows, columns, 0)
	}
	chain.OnChange(record)
	record()
	return m
}

// Light gives the light over the last Persistence. It is valid until the next call.
func (m *Matrix) Light() *sim.Light {
	for i, e := range m.measure() {
		m.light.Set(m.nCols-1-i%m.nCols, i/m.nCols, sim.RGB{R: scannedBrightness(e.red, MatrixRows)})
	}
	return m.light
}

// Latched is what a chain of shift registers put out from the time At onwards.
type Latched struct {
	At      sim.Time
	Outputs uint64
}

// LikelyScan reports whether the chip at one end of a chain selects eight rows in turn, too fast
// for the eye to follow. It assumes that the columns light at the opposite level, as they do with
// no transistors.
func LikelyScan(frames []Latched, chain int) (Scan, bool) {
	for _, scan := range []Scan{{}, {Far: true}, {RowsHigh: true, ColumnsLow: true}, {Far: true, RowsHigh: true, ColumnsLow: true}} {
		if chain > 1 && scans(frames, chain, scan) {
			return scan, true
		}
	}
	return Scan{}, false
}

func scans(frames []Latched, chain int, scan Scan) bool {
	const allRows = 1<<MatrixRows - 1
	var (
		// The sweep in progress began at since, with firstColumns. seen has the rows that it has selected so far.
		since              sim.Time
		firstColumns, seen uint64
		// strays counts the frames with several rows on.
		sweeps, strays int
		varies         bool
	)
	for _, f := range frames {
		rows, columns := scan.Split(f.Outputs, chain)
		switch bits.OnesCount64(rows) {
		case 0:
			continue
		case 1:
		default:
			strays++
			continue
		}
		if seen == 0 || f.At-since > 2*Persistence {
			since, seen, firstColumns = f.At, 0, columns
		}
		// Columns that never change within a sweep suggest that this is not a matrix.
		varies = varies || columns != firstColumns
		seen |= rows
		if seen == allRows {
			sweeps, seen = sweeps+1, 0
		}
	}
	return varies && sweeps > max(1, strays)
}

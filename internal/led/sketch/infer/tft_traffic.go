package infer

import (
	"encoding/binary"
	"image"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// longestSetUp is in bytes, and leaves room for gamma tables and a colour table.
const longestSetUp = 512

// setUp follows the commands to a colour screen, and judges whether that is what they are.
type setUp struct {
	command byte
	// parameters has the first of the count bytes that have followed the command.
	parameters [6]byte
	count      int
	// commands counts those that have ended, other than NOP. Of them, plausible counts the commands that
	// some chip has, and exact counts those whose parameters were just as the datasheets give them.
	commands, plausible, exact int
	awake, on                  bool
}

func (s *setUp) take(value byte, isData bool) {
	if isData {
		if s.count < len(s.parameters) {
			s.parameters[s.count] = value
		}
		s.count++
		return
	}
	if s.command != part.CmdNOP {
		s.judgeCommand()
	}
	// Until the program sets CS high, the screen also gets what is meant for other chips.
	if value == part.CmdSWRESET && !s.awake {
		*s = setUp{}
	}
	s.command, s.count = value, 0
	s.awake, s.on = s.awake || value == part.CmdSLPOUT, s.on || value == part.CmdDISPON
}

func (s *setUp) judgeCommand() {
	var isExact, isPlausible bool
	switch s.command {
	case part.CmdMADCTL:
		isExact = s.count == 1
	case part.CmdCOLMOD:
		depth := s.parameters[0] & 0x0F
		isExact = s.count == 1 && (depth == 3 || depth == 5 || depth == 6)
	case part.CmdCASET, part.CmdRASET:
		start, end := s.words()
		isExact = s.count == 4 && start <= end && end <= longestSide
	case part.CmdSWRESET, part.CmdSLPOUT, part.CmdDISPON, part.CmdDISPOFF:
		isPlausible = s.count <= 1 // some programs follow every command with a byte
	default:
		isPlausible = s.command >= part.FirstMakersCommand || part.IsCommonCommand(s.command)
	}
	s.commands++
	if isExact {
		s.exact++
	}
	if isExact || isPlausible {
		s.plausible++
	}
}

// words reads the first four parameters as two numbers.
func (s *setUp) words() (first, second int) {
	return int(binary.BigEndian.Uint16(s.parameters[:])), int(binary.BigEndian.Uint16(s.parameters[2:]))
}

// isComplete reports whether the commands have woken a screen and turned it on. Other traffic holds
// those two codes by chance, but then most of its other commands mean nothing.
func (s *setUp) isComplete() bool {
	return s.awake && s.on && s.exact > 0 && isMostOf(s.plausible, s.commands)
}

// longestSide is that of the largest screen.
const longestSide = 480

// drawing follows where a program writes on a colour screen, and the commands that tell the chips apart.
type drawing struct {
	setUp
	// wasSetUp is set once the set-up has been complete, and wasRead if the program reads the screen.
	wasSetUp, wasRead bool
	isParallel        bool
	// lengths has the number of parameters that each command last had.
	lengths  [256]int
	madctl   byte
	inverted bool
	window   image.Rectangle
	// scrolled has the rows of the RAM that the program has made the scrolling area.
	scrolled struct{ top, height int }
	// areas holds all that was written under each MADCTL, and writes counts the windows.
	areas  [256]image.Rectangle
	writes tally
	// largest is the biggest window under each MADCTL, and details holds the windows that are too small to be fills.
	largest, details [256]image.Rectangle
}

func newDrawing() *drawing { return &drawing{writes: tally{}} }

// watch runs a trial that feeds the drawing, until a while after the first pixel. It waits for that pixel up to a time.
func (d *drawing) watch(rerun *trial, limit sim.Time) {
	const afterFirstPixel = 1500 * sim.Millisecond
	for len(d.writes) == 0 && !rerun.outOfTime(limit) {
		rerun.run(stepTime)
		rerun.restInputs()
	}
	rerun.run(afterFirstPixel)
}

func (d *drawing) take(value byte, isData bool) {
	d.setUp.take(value, isData)
	d.lengths[d.command] = d.count
	start, end := d.words()
	switch {
	case !isData:
		d.wasSetUp = d.wasSetUp || d.isComplete()
		d.begin()
	case d.command == part.CmdMADCTL && d.count == 1:
		d.madctl = value
	case d.count != 4:
	case d.command == part.CmdCASET:
		d.window.Min.X, d.window.Max.X = start, end+1
	case d.command == part.CmdRASET:
		d.window.Min.Y, d.window.Max.Y = start, end+1
	case d.command == part.CmdSCRLAR:
		d.scrolled.top, d.scrolled.height = start, end
	}
}

func (d *drawing) begin() {
	const longestDetail = 200
	switch d.command {
	case part.CmdINVOFF, part.CmdINVON:
		// An IPS panel is inverted in its set-up. Later it is an effect.
		if len(d.writes) == 0 {
			d.inverted = d.command == part.CmdINVON
		}
	case part.CmdRAMWR:
		d.writes[int(d.madctl)]++
		d.areas[d.madctl] = d.areas[d.madctl].Union(d.window)
		if pixels(d.window) > pixels(d.largest[d.madctl]) {
			d.largest[d.madctl] = d.window
		}
		if max(d.window.Dx(), d.window.Dy()) <= longestDetail {
			d.details[d.madctl] = d.details[d.madctl].Union(d.window)
		}
	}
}

func pixels(r image.Rectangle) int { return max(r.Dx(), 0) * max(r.Dy(), 0) }

// upright is the MADCTL that was used most.
func (d *drawing) upright() byte {
	if len(d.writes) == 0 {
		return d.madctl
	}
	return byte(d.writes.commonest())
}

// area is the addresses that the program draws on, under its upright MADCTL.
func (d *drawing) area() image.Rectangle {
	const smallestGlass = 80 * 160
	// A fill of the whole screen says more than sprites, which may hang over its edge.
	if largest := d.largest[d.upright()]; pixels(largest) >= smallestGlass {
		return largest
	}
	return d.areas[d.upright()]
}

// reach returns how many of the RAM's columns and rows it takes to hold some addresses.
func (d *drawing) reach(area image.Rectangle) (cols, rows int) {
	if d.upright()&part.MadctlMV != 0 {
		return area.Max.Y, area.Max.X
	}
	return area.Max.X, area.Max.Y
}

// needs320x480 reports whether some addresses lie past a RAM of 240 by 320. Programs often overshoot by a pixel.
func (d *drawing) needs320x480(area image.Rectangle) bool {
	cols, rows := d.reach(area)
	return cols > 241 || rows > 321
}

// kind tells the chip by the size of the drawing, and by the makers' own commands, whose number of
// parameters differs from chip to chip.
func (d *drawing) kind() *part.Kind {
	const (
		frameRate, porch, vcom, gamma = 0xB1, 0xB2, 0xC5, 0xE0
		powerA, powerB                = 0xCB, 0xCF
	)
	cols, rows := d.reach(d.area())
	isLarge := max(cols, rows) >= 240 && min(cols, rows) > 0
	switch n := &d.lengths; {
	case n[frameRate] == 3, n[gamma] == 16:
		return part.ST7735
	case n[vcom] == 4, d.needs320x480(d.area()) && max(cols, rows) <= longestSide+1:
		return part.ILI9486
	case n[porch] == 5, n[gamma] == 14:
		return part.ST7789
	case n[powerA] == 5, n[powerB] == 3:
		return part.ILI9341
	case isLarge && d.inverted:
		return part.ST7789
	case isLarge && max(cols, rows) <= longestSide+1, d.isParallel:
		return part.ILI9341
	case n[frameRate] == 2, n[gamma] == 15:
		return part.ILI9163
	}
	return part.ST7735
}

// panel returns the panel of a kind of screen that suits the drawing, upright under the MADCTL that was used most.
func (d *drawing) panel(kind *part.Kind) part.Panel {
	chip, area := part.ControllerOf(kind), d.area()
	if kind == part.ILI9163 {
		area = d.glassOfILI9163()
	}
	p := chip.PanelAround(area, d.upright(), d.inverted)
	// The size of the RAM matters once the program turns the picture.
	if d.scrolled.top == 0 || kind != part.ILI9163 {
		p = chip.Strapped(p)
	}
	return p
}

// glassOfILI9163 returns the addresses of the glass. The square modules are cleared past their edges,
// so the area that is set to scroll says more than a fill.
func (d *drawing) glassOfILI9163() image.Rectangle {
	const side = 128
	if d.scrolled.height != side {
		// The chip cuts a window that is a pixel too large.
		area := d.area()
		if area.Min == (image.Point{}) {
			area.Max = image.Pt(area.Max.X&^1, area.Max.Y&^1)
		}
		return area
	}
	offset := d.scrolled.top
	if d.upright()&part.MadctlMY != 0 {
		offset = 0 // the rows that the glass lacks come last
	}
	if d.upright()&part.MadctlMV != 0 {
		return image.Rect(offset, 0, offset+side, side)
	}
	return image.Rect(0, offset, side, offset+side)
}

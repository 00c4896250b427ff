package part

import (
	"slices"

	"tetris/internal/led/sim"
)

// The commands of the SSD1306 and the SH1106. Where a command has a value in its low bits, this is the code for 0.
const (
	oledLowColumn     = 0x00
	oledHighColumn    = 0x10
	oledAddressing    = 0x20
	oledColumnRange   = 0x21
	oledPageRange     = 0x22
	oledFade          = 0x23
	oledScrollRight   = 0x26
	oledScrollLeft    = 0x27
	oledScrollUpRight = 0x29
	oledScrollUpLeft  = 0x2A
	oledStepRight     = 0x2C
	oledStepLeft      = 0x2D
	oledStopScroll    = 0x2E
	oledStartScroll   = 0x2F
	oledPumpVoltage   = 0x30
	oledStartLine     = 0x40
	oledContrast      = 0x81
	oledChargePump    = 0x8D
	oledRemapColumns  = 0xA0
	oledScrollArea    = 0xA3
	oledAllLit        = 0xA4
	oledInvert        = 0xA6
	oledMultiplex     = 0xA8
	oledConverter     = 0xAD
	oledDisplayOn     = 0xAE
	oledPage          = 0xB0
	oledRemapRows     = 0xC0
	oledOffset        = 0xD3
	oledClock         = 0xD5
	oledZoom          = 0xD6
	oledPrecharge     = 0xD9
	oledCOMPins       = 0xDA
	oledDeselectLevel = 0xDB
	oledBeginModify   = 0xE0
	oledNOP           = 0xE3
	oledEndModify     = 0xEE
	oledLock          = 0xFD
)

const mostOLEDParameters = 6

// parameterCount is the number of bytes that follow a command. The SH1106 takes the parameters of
// a command that it lacks for further commands.
func (o *OLED) parameterCount(code byte) int {
	switch code {
	case oledContrast, oledMultiplex, oledConverter, oledOffset, oledClock, oledPrecharge, oledCOMPins, oledDeselectLevel:
		return 1
	}
	if o.isSH1106 {
		return 0
	}
	switch code {
	case oledAddressing, oledFade, oledChargePump, oledZoom, oledLock:
		return 1
	case oledColumnRange, oledPageRange, oledScrollArea:
		return 2
	case oledScrollUpRight, oledScrollUpLeft:
		return 5
	case oledScrollRight, oledScrollLeft, oledStepRight, oledStepLeft:
		return mostOLEDParameters
	}
	return 0
}

func (o *OLED) takeCommandByte(value byte) {
	o.command[o.commandLength] = value
	o.commandLength++
	code := o.command[0]
	if o.commandLength <= o.parameterCount(code) {
		return
	}
	known := true
	if o.commandLength == 1 {
		known = o.runPlainCommand(code)
	} else {
		o.runCommand(code, o.command[1:o.commandLength])
	}
	o.usage.noteCommand(o, code, known)
	o.commandLength = 0
	o.endRun()
}

// runPlainCommand runs a command that has no parameters, and reports whether either chip has such a command.
func (o *OLED) runPlainCommand(code byte) (known bool) {
	low, isOdd := int(code&0x0F), code&1 != 0
	switch {
	case code&0xF0 == oledLowColumn:
		o.column = o.column&0xF0 | low
	case code&0xF0 == oledHighColumn:
		o.column = low<<4 | o.column&0x0F
		if !o.isSH1106 {
			o.column %= ssd1306Columns
		}
	case code&0xC0 == oledStartLine:
		o.startLine = int(code) % oledRows
	case code&0xF0 == oledPage:
		o.page = low % oledPages
	case code&0xF0 == oledRemapRows:
		o.rowsRemapped = code&0x08 != 0
	case code&^1 == oledRemapColumns:
		o.columnsRemapped = isOdd
	case code&^1 == oledAllLit:
		o.allLit = isOdd
	case code&^1 == oledInvert:
		o.inverted = isOdd
	case code&^1 == oledDisplayOn:
		o.on = isOdd
	case code == oledStopScroll:
		o.scroll.active = false
	case code == oledStartScroll && !o.isSH1106:
		o.startScroll()
	case code == oledBeginModify:
		o.savedColumn = o.column
	case code == oledEndModify && o.isSH1106:
		o.column = o.savedColumn
	default:
		return code&^3 == oledPumpVoltage || code == oledNOP || code == oledEndModify
	}
	return true
}

func (o *OLED) runCommand(code byte, parameters []byte) {
	const leastMultiplex = 16
	value := parameters[0]
	switch code {
	case oledAddressing:
		if mode := addressingMode(value & 3); mode <= pageAddressing {
			o.mode = mode
		}
	case oledColumnRange:
		o.firstColumn, o.lastColumn = int(value)%ssd1306Columns, int(parameters[1])%ssd1306Columns
		o.column = o.firstColumn
	case oledPageRange:
		o.firstPage, o.lastPage = int(value)%oledPages, int(parameters[1])%oledPages
		o.page = o.firstPage
	case oledContrast:
		o.contrast = value
	case oledChargePump:
		o.chargePump = value&0x04 != 0
	case oledConverter:
		if o.isSH1106 {
			o.chargePump = value&1 != 0
		}
	case oledMultiplex:
		if rows := int(value)%oledRows + 1; rows >= leastMultiplex || o.isSH1106 {
			o.multiplex = rows
		}
	case oledOffset:
		o.offset = int(value) % oledRows
	case oledClock:
		o.clock = value
	case oledPrecharge:
		o.precharge = value
	case oledCOMPins:
		o.comPins = value & (comAlternating | comSidesSwapped)
	case oledScrollArea:
		o.scroll.areaTop, o.scroll.areaRows = int(value)%oledRows, min(int(parameters[1]&0x7F), oledRows)
	case oledScrollRight, oledScrollLeft, oledScrollUpRight, oledScrollUpLeft:
		o.scroll.setUp(code, parameters)
	case oledStepRight, oledStepLeft:
		o.rotatePages(int(parameters[1])%oledPages, int(parameters[3])%oledPages, 1, code == oledStepLeft)
	}
}

// oledScroll is the SSD1306's continuous scrolling. Sideways it moves the RAM itself, and upwards only the view.
type oledScroll struct {
	active, leftwards   bool
	firstPage, lastPage int
	// framesPerStep is zero until scrolling has been set up.
	framesPerStep, rowsPerStep int
	areaTop, areaRows          int
	// steps counts the steps that have been made since startedAt, which are stepTime apart.
	startedAt, stepTime sim.Time
	steps               int64
}

func (s *oledScroll) setUp(code byte, parameters []byte) {
	s.leftwards = code == oledScrollLeft || code == oledScrollUpLeft
	s.firstPage, s.lastPage = int(parameters[1])%oledPages, int(parameters[3])%oledPages
	s.framesPerStep, s.rowsPerStep = [...]int{5, 64, 128, 256, 3, 4, 25, 2}[parameters[2]&7], 0
	if code >= oledScrollUpRight {
		s.rowsPerStep = int(parameters[4]) % oledRows
	}
}

// row returns the row that is shown in place of another.
func (s *oledScroll) row(row int) int {
	if !s.active || row < s.areaTop || row >= s.areaTop+s.areaRows {
		return row
	}
	risen := int(s.steps%int64(s.areaRows)) * s.rowsPerStep
	return s.areaTop + (row-s.areaTop+risen)%s.areaRows
}

// startScroll takes the frame rate from the typical oscillator, whatever frequency has been asked for.
func (o *OLED) startScroll() {
	const oscillatorHertz, driveClocks = 370_000, 50
	s := &o.scroll
	clocksPerFrame := (int(o.clock&0x0F) + 1) * (int(o.precharge&0x0F) + int(o.precharge>>4) + driveClocks) * o.multiplex
	s.stepTime = sim.Time(s.framesPerStep*clocksPerFrame) * sim.Second / oscillatorHertz
	s.active, s.startedAt, s.steps = s.stepTime > 0, o.kernel.Now(), 0
}

// catchUpScroll makes the steps that have fallen due. It must precede any use of the RAM.
func (o *OLED) catchUpScroll() {
	s := &o.scroll
	if !s.active {
		return
	}
	due := int64((o.kernel.Now() - s.startedAt) / s.stepTime)
	o.rotatePages(s.firstPage, s.lastPage, int((due-s.steps)%ssd1306Columns), s.leftwards)
	s.steps = due
}

// rotatePages moves some pages sideways. What leaves at one edge comes back at the other.
func (o *OLED) rotatePages(first, last, columns int, leftwards bool) {
	if leftwards == o.columnsRemapped {
		columns = (ssd1306Columns - columns) % ssd1306Columns
	}
	for page := first; page <= last && columns != 0; page++ {
		segments := o.ram[page][:ssd1306Columns]
		slices.Reverse(segments[:columns])
		slices.Reverse(segments[columns:])
		slices.Reverse(segments)
	}
}

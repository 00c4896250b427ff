package infer

import (
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// findMultiplex looks for lines that are selected in turn, and for others that show a picture meanwhile.
func (g *guess) findMultiplex() {
	if !g.mayScan() {
		return
	}
	log := g.logLines()
	s := log.findScan()
	if s == nil || len(s.lines) > part.MaxScanLines {
		return
	}
	inStep := s.linesInStep(len(log.lines))
	columns := log.withIdleColumns(s, inStep)
	log.sortAsWritten(s, columns)
	const fewestColumns = 3
	switch segments, lightHigh := s.readAsDigits(columns); {
	case segments != nil:
		g.addMultiplex(log, s, "digits=%s segments=%s", segments, lightHigh)
	case len(inStep) > 0 && len(columns) >= fewestColumns && len(s.lines) > 2:
		g.addMultiplex(log, s, "rows=%s columns=%s", columns[:min(len(columns), part.MaxScanLines)], s.lightsHigh(columns))
		g.note("a scanned matrix is taken to be of one colour, with its rows and columns in the order in which they are written")
	default:
		for _, line := range s.lines {
			if id := log.lines[line].pin; id != avr.NoPin {
				g.pins[id].takesTurns = true
			}
		}
	}
}

// mayScan reports whether enough outputs are busy to make another run worth its time.
func (g *guess) mayScan() bool {
	const fewestSweeps = 16
	isBusyChain := func(p part.Part) bool {
		options, isHC595 := p.Options.(*part.HC595Options)
		return isHC595 && !options.Matrix && g.pins[slices.Index(g.wiring.Arduino.Nets(), p.Pins["latch"])].rises >= 2*fewestSweeps
	}
	return slices.ContainsFunc(g.wiring.Parts, isBusyChain) || len(g.freePins(func(p *pin) bool { return p.rises >= fewestSweeps && !p.isTested() })) > 1
}

func (g *guess) addMultiplex(log *lineLog, s *scan, format string, columns []int, lightHigh bool) {
	list := func(lines []int) string {
		var nets []string
		for _, i := range lines {
			nets = append(nets, log.lines[i].net)
			if id := log.lines[i].pin; id != avr.NoPin {
				g.taken.add(id)
			}
		}
		return strings.Join(nets, ",")
	}
	levelNames := map[bool]string{false: "low", true: "high"}
	g.add("multiplex "+format+" select=%s light=%s", list(s.lines), list(columns), levelNames[s.high], levelNames[lightHigh])
}

// withIdleColumns adds the columns that were never lit during the trial. They are the other outputs of
// any 74HC595 that selects no row, and as many idle pins as round the columns up to a multiple of eight.
func (l *lineLog) withIdleColumns(s *scan, columns []int) []int {
	columns = slices.Clone(columns)
	isOnChip := func(chip int) func(int) bool {
		return func(i int) bool { return l.lines[i].pin == avr.NoPin && l.lines[i].chip == chip }
	}
	low, high := l.activityAt(false), l.activityAt(true)
	var idlePins []int
	for i, line := range l.lines {
		switch {
		case slices.Contains(columns, i), slices.Contains(s.lines, i):
		case line.pin == avr.NoPin && !slices.ContainsFunc(s.lines, isOnChip(line.chip)):
			columns = append(columns, i)
		case line.pin != avr.NoPin && low.activations[i]+high.activations[i] == 0:
			idlePins = append(idlePins, i)
		}
	}
	if len(columns) == 0 {
		return l.idleSegments(s, idlePins)
	}
	// A program sets a display's pins up together.
	distance := func(i int) int {
		nearest := maxLines
		for _, c := range columns {
			nearest = min(nearest, max(l.lines[i].firstDriven-l.lines[c].firstDriven, l.lines[c].firstDriven-l.lines[i].firstDriven))
		}
		return nearest
	}
	for len(columns)%8 != 0 && len(idlePins) > 0 {
		i := slices.MinFunc(idlePins, func(a, b int) int { return distance(a) - distance(b) })
		if distance(i) > 2 {
			break
		}
		columns, idlePins = append(columns, i), slices.DeleteFunc(idlePins, func(other int) bool { return other == i })
	}
	return columns
}

// idleSegments returns the seven or eight idle pins that were set up just before or after a scan's lines, or nil.
// The segments of digits stay still while every digit shows 0.
func (l *lineLog) idleSegments(s *scan, idlePins []int) []int {
	for i, from := range []int{slices.MinFunc(s.lines, l.bySetUp), slices.MaxFunc(s.lines, l.bySetUp)} {
		step := 2*i - 1
		var run []int
		for place := l.lines[from].firstDriven + step; ; place += step {
			i := slices.IndexFunc(idlePins, func(line int) bool { return l.lines[line].firstDriven == place })
			if i < 0 {
				break
			}
			run = append(run, idlePins[i])
		}
		if len(run) == 7 || len(run) == 8 {
			return run
		}
	}
	return nil
}

// sortAsWritten puts columns in the order in which the program changes them between two rows, since it
// is then going through an array of pins. Columns that change together stay in the order of their set-up.
func (l *lineLog) sortAsWritten(s *scan, columns []int) {
	var precedes [maxLines][maxLines]int32
	members := setOf(columns)
	for _, t := range s.turns {
		// A turn may have two passes over the columns, one to clear them. They make edges in opposite directions.
		var changed [2][]int
		for i := 1; i < len(t.states); i++ {
			for level := range changed {
				earlier := changed[level]
				for line := range t.states[i].levels[level].without(t.states[i-1].levels[level]).and(members).all() {
					for _, other := range earlier {
						precedes[other][line]++
					}
					changed[level] = append(changed[level], line)
				}
			}
		}
	}
	slices.SortFunc(columns, l.bySetUp)
	for i := range columns {
		rest := columns[i:]
		isFirst := func(line int) bool {
			return !slices.ContainsFunc(rest, func(other int) bool { return precedes[other][line] > precedes[line][other] })
		}
		first := max(slices.IndexFunc(rest, isFirst), 0)
		line := rest[first]
		copy(rest[1:], rest[:first])
		rest[0] = line
	}
}

// lightsHigh takes a picture to be mostly dark. If it is not clearly so, the columns are taken to light
// at the opposite level to the rows, as they do with no transistors.
func (s *scan) lightsHigh(columns []int) bool {
	var opposite, all sim.Time
	for _, t := range s.turns {
		steady := s.steadyState(t)
		opposite += steady.lasted * sim.Time(steady.at(!s.high).and(setOf(columns)).count())
		all += steady.lasted * sim.Time(len(columns))
	}
	return s.high == (3*opposite > 2*all)
}

// digitGlyphs are the segments of 0 to 9, with A in bit 0, and of the other forms of 6, 7 and 9.
const digitGlyphs = "\x3F\x06\x5B\x4F\x66\x6D\x7D\x07\x7F\x6F\x7C\x27\x67"

// readAsDigits returns the columns as the segments A to G and the point, if in one of the usual orders
// they mostly spell decimal digits. Otherwise it returns nil.
func (s *scan) readAsDigits(columns []int) (segments []int, lightHigh bool) {
	const mostDigits = 8
	if len(columns) < 7 || len(columns) > 8 || len(s.lines) > mostDigits {
		return nil, false
	}
	reversed := slices.Clone(columns)
	slices.Reverse(reversed)
	orders := [][]int{columns, reversed}
	if len(columns) == 8 { // the point may come first
		orders = append(orders, slices.Concat(columns[1:], columns[:1]), slices.Concat(reversed[1:], reversed[:1]))
	}
	most := 0
	for _, high := range []bool{!s.high, s.high} {
		for _, order := range orders {
			if spelt := s.digitsSpelt(order[:7], high); spelt > most {
				segments, lightHigh, most = order, high, spelt
			}
		}
	}
	return segments, lightHigh
}

// digitsSpelt counts the turns in which some segments show a digit. It is 0 unless that is most of
// the turns in which they show anything.
func (s *scan) digitsSpelt(segments []int, high bool) (digits int) {
	lit, shapes := 0, map[byte]bool{}
	for _, t := range s.turns {
		steady := s.steadyState(t)
		var glyph byte
		for bit, line := range segments {
			if steady.at(high).has(line) {
				glyph |= 1 << bit
			}
		}
		if glyph != 0 {
			lit++
		}
		if strings.IndexByte(digitGlyphs, glyph) >= 0 {
			digits, shapes[glyph] = digits+1, true
		}
	}
	// On eight rows, one or two shapes such as a 1 or a 7 are more likely a block on a matrix.
	if !isMostOf(digits, lit) || len(s.lines) == 8 && len(shapes) < 4 {
		return 0
	}
	return digits
}

package infer

import (
	"slices"
	"unicode"

	"tetris/internal/led/avr"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// This file tells an HD44780's data pins and RS apart. Its set-up shows the pins of the bits that
// the set-up uses, and the text that follows shows the rest.

// mostLowBitCandidates bounds the search for D0 to D3, since the orders grow as its fourth power.
const mostLowBitCandidates = 8

// withSetUpPins chooses the data pins under which some strobes are the best set-up. It also returns
// how many strobes come before the bus's width is settled.
func (b lcdBus) withSetUpPins(strobes []pinSet, pins pinList) (best lcdBus, bestSkipped int) {
	consider := func(skipped int) {
		b.score = b.setUpScore()
		if b.score > best.score {
			best, bestSkipped = b, skipped
		}
	}
	eachChoice(b.data[4:6], pins, func() {
		for _, b.eightBits = range []bool{false, true} {
			skipped, isWoken := b.wakingStrobes(strobes)
			if !isWoken {
				continue
			}
			b.writes = strobes[skipped:]
			others, rest := b.data[6:], slices.Clone(pins)
			if b.eightBits {
				// Each of D0 to D3 is high somewhere in the first few instructions.
				const instructions = 6
				others, rest = b.data[:4], changingPins(b.writes[:min(len(b.writes), instructions)], maxPins)
			}
			rest = slices.DeleteFunc(rest, func(id avr.Pin) bool { return slices.Contains(b.data[4:6], id) })
			if !b.eightBits || len(rest) <= mostLowBitCandidates {
				eachChoice(others, rest, func() { consider(skipped) })
			}
		}
	})
	return best, bestSkipped
}

// eachChoice fills some places with different pins in every way, and calls try for each. It leaves noPin in the places.
func eachChoice(places, pins pinList, try func()) {
	var fill func(filled int)
	fill = func(filled int) {
		if filled == len(places) {
			try()
			return
		}
		for _, id := range pins {
			if !slices.Contains(places[:filled], id) {
				places[filled] = id
				fill(filled + 1)
			}
		}
		places[filled] = noPin
	}
	fill(0)
}

// wakingStrobes counts the strobes that settle the bus's width, going by D4 and D5 alone. They
// ask for eight bits up to a few times, and then perhaps for four. A stray strobe may come first, and
// at least two instructions with neither bit must follow.
func (b *lcdBus) wakingStrobes(strobes []pinSet) (count int, isWoken bool) {
	const eightBits, fourBits, mostRepeats = part.LCDFunctionSet | part.LCDEightBits, part.LCDFunctionSet, 5
	asks := func(i int, width byte) bool { return i < len(strobes) && b.levelsOf(&strobes[i])&eightBits == width }
	if asks(0, 0) {
		count++
	}
	first := count
	for asks(count, eightBits) && count-first < mostRepeats {
		count++
	}
	if b.eightBits {
		return count - 1, count > first && asks(count, 0) && asks(count+1, 0)
	}
	// From the function set on, every other strobe is an instruction's high half.
	next := count + 1
	for asks(next, fourBits) && next-count < 2*mostRepeats {
		next += 2
	}
	return count + 1, asks(count, fourBits) && next > count+1 && asks(next, 0) && asks(next+2, 0)
}

// setUpScore is zero unless the first bytes are a function set and then instructions that turn the
// display on and ready it. It is higher the more usual they are.
func (b *lcdBus) setUpScore() (score int) {
	const longestSetUp, leastScore = 8, 6
	turnedOn, readied := false, false
	seen := [part.LCDSetCGRAM]bool{}
	for i := range min(b.length(), longestSetUp) {
		value, _, _ := b.byteAt(i)
		// The bits that are not yet known may hide the start of the text.
		if value == 0 || value >= part.LCDSetCGRAM || value >= part.LCDFunctionSet && turnedOn && readied {
			break
		}
		turnedOn = turnedOn || value&^3 == part.LCDDisplayControl|part.LCDOn
		readied = readied || value == part.LCDClear || value == usualEntryMode
		if !seen[value] {
			seen[value], score = true, score+usualness(value)
		}
	}
	if !turnedOn || !readied || score < leastScore {
		return 0
	}
	return score
}

// usualEntryMode moves the cursor to the right.
const usualEntryMode = part.LCDEntryMode | 2

// usualness says how much an instruction is to be expected in a set-up.
func usualness(instruction byte) int {
	switch instruction {
	case part.LCDClear, usualEntryMode, part.LCDFunctionSet | part.LCDTwoLines, part.LCDFunctionSet | part.LCDEightBits | part.LCDTwoLines:
		return 3
	case part.LCDDisplayControl | part.LCDOn:
		return 2
	case part.LCDHome, part.LCDDisplayControl:
		return 1
	}
	return 0
}

// withTextPins chooses RS, and on an eight-bit bus D4 to D7, so that the bytes read best as text.
// Where the text cannot tell, as when there is none, it takes pins that are next to each other.
func (g *guess) withTextPins(b lcdBus) (best lcdBus) {
	// Eight bits leave many more choices, so fewer bytes are read.
	const longestSample, setUpStrobes = 160, 3
	known, sample := append(pinList{b.enable, b.rw}, b.data[:]...), b
	var candidates pinList
	for id := range g.pinCount {
		p := &g.pins[id]
		isLowInSetUp := !slices.ContainsFunc(b.writes[:setUpStrobes], func(s pinSet) bool { return s.has(id) })
		if !slices.Contains(known, id) && isLowInSetUp && (p.driven > 0 || p.endedAsOutput && !g.taken.has(id)) {
			candidates = append(candidates, id)
		}
	}
	consider := func() {
		sample.score = sample.textScore()
		if sample.score > best.score || sample.score == best.score && sample.spread() < best.spread() {
			best = sample
		}
	}
	var places [3]avr.Pin
	if b.eightBits {
		sample.writes = b.writes[:min(len(b.writes), longestSample)]
		eachChoice(places[:], candidates, func() {
			sample.rs, sample.data[6], sample.data[7] = places[0], places[1], places[2]
			for range 2 {
				sample.data[4], sample.data[5] = sample.data[5], sample.data[4]
				consider()
			}
		})
	} else {
		for _, sample.rs = range candidates {
			consider()
		}
	}
	best.writes = b.writes
	return best
}

// textScore is higher the more the bytes look like text, custom characters and usual instructions.
func (b *lcdBus) textScore() (score int) {
	inCGRAM, wasAddress := false, false
	for i := range b.length() {
		value, isData, sound := b.byteAt(i)
		c := rune(value)
		switch {
		case !sound:
			score -= 8
		case isData && inCGRAM:
			if value < 1<<sim.CellCols {
				score += 2
			}
		case isData && (value < 8 || value == 0xFF || c == ' ' || c <= unicode.MaxASCII && (unicode.IsLetter(c) || unicode.IsDigit(c))):
			score += 2
		case isData && c > ' ' && c <= unicode.MaxASCII:
			score++
		case isData:
			score--
		case value >= part.LCDSetCGRAM && wasAddress: // an address is set in order to write there
			inCGRAM = value < part.LCDSetDDRAM
		case value >= part.LCDSetDDRAM:
			score, inCGRAM = score+1, false
		case value >= part.LCDSetCGRAM && value%8 == 0:
			score, inCGRAM = score+2, true
		case value < part.LCDFunctionSet && value != 0:
			score, inCGRAM = score+usualness(value), false
		}
		wasAddress = !isData && value >= part.LCDSetCGRAM
	}
	return score
}

// spread is the sum of the distances between the numbers of pins that are neighbours on the display.
func (b *lcdBus) spread() (sum int) {
	pins := slices.DeleteFunc(append(pinList{b.rs, b.enable}, b.data[:]...), func(id avr.Pin) bool { return id == noPin })
	for i := 1; i < len(pins); i++ {
		sum += int(max(pins[i]-pins[i-1], pins[i-1]-pins[i]))
	}
	return sum
}

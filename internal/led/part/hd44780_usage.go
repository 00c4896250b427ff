package part

// lcdUsage is what an HD44780 has been sent, as evidence of what it is.
type lcdUsage struct {
	wasTurnedOn, wasReadied, hasShifted bool
	// setUpBytes counts the bytes until the chip was set up, and hadEarlyData is set if any of those was data.
	setUpBytes   int
	hadEarlyData bool
	// placedAt is the place in a line to which the address counter was last set. farthest is the
	// farthest such place at which a visible character was then written.
	placedAt, farthest byte
}

func (u *lcdUsage) note(c *LCD, value byte, isData bool) {
	if !u.isSetUp() {
		u.setUpBytes, u.hadEarlyData = u.setUpBytes+1, u.hadEarlyData || isData
	}
	switch {
	case isData:
		if value != ' ' && !c.inCGRAM && u.placedAt < lcdCells/2 {
			u.farthest = max(u.farthest, u.placedAt)
		}
	case value >= LCDSetDDRAM:
		u.placedAt = value % lcdSecondLine
	case value == LCDClear || value&^lcdEntryShifts == LCDEntryMode|lcdIncrement:
		u.wasReadied, u.placedAt = true, 0
	case value&^(lcdCursor|lcdBlink) == LCDDisplayControl|LCDOn:
		u.wasTurnedOn = true
	}
}

// isSetUp reports whether the chip has been turned on, and has been cleared or given its usual entry mode.
func (u *lcdUsage) isSetUp() bool { return u.wasTurnedOn && u.wasReadied }

// WasSetUp reports whether the chip's first bytes set it up.
func (c *LCD) WasSetUp() bool {
	const longestSetUp = 16
	return c.usage.isSetUp() && c.usage.setUpBytes <= longestSetUp
}

// HasFourBitBus reports whether the chip takes each byte in two halves.
func (c *LCD) HasFourBitBus() bool { return c.function&LCDEightBits == 0 }

// LikelyOptions returns options with the size 20x4 if text has been placed well past the sixteenth
// column, and never scrolled into view. Otherwise the size is 16x2, which the signals cannot prove.
func (c *LCD) LikelyOptions() *HD44780Options {
	const wellPast = 18
	options := newHD44780Options()
	if c.usage.farthest >= wellPast && !c.usage.hasShifted {
		options.Size = LCDSize{20, 4}
	}
	return options
}

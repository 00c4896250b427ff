package part

// answer is what a screen has yet to give for a command that reads.
type answer struct {
	isOpen bool
	// queued[next:count] are the bytes that are ready. Zeroes follow, unless the command reads the RAM.
	queued      [4]byte
	next, count int
	// shifting has the bitsLeft bits of a byte that MISO has yet to carry.
	shifting byte
	bitsLeft int
}

func (a *answer) queue(values ...byte) { a.count += copy(a.queued[a.count:], values) }

// The bits of the answers to RDDPM and RDDIM.
const (
	powerBooster  = 0x80
	powerSleepOut = 0x10
	powerNormal   = 0x08
	powerOn       = 0x04
	imageScrolls  = 0x80
	imageInverted = 0x20
)

// selfTestPassed is the answer to RDDSDR once the chip is awake.
const selfTestPassed = 0xC0

func bitsIf(condition bool, bits byte) byte {
	if condition {
		return bits
	}
	return 0
}

// beginAnswer prepares the answer to a command, if it is one that reads.
func (s *TFT) beginAnswer(code byte) {
	var value [3]byte
	length := 1
	switch code {
	case CmdRDDID, CmdRDID4:
		copy(value[:], s.chip.ids[code])
		length = len(value)
	case cmdRDID1, cmdRDID1 + 1, cmdRDID1 + 2:
		copy(value[:], s.chip.ids[CmdRDDID])
		value[0] = value[code-cmdRDID1]
	case cmdRDDPM:
		value[0] = bitsIf(s.awake, powerBooster|powerSleepOut) | powerNormal | bitsIf(s.on, powerOn)
	case cmdRDDMADCTL:
		value[0] = s.madctl
	case cmdRDDCOLMOD:
		value[0] = s.colmod
	case cmdRDDIM:
		value[0] = bitsIf(s.scroll.on, imageScrolls) | bitsIf(s.inverted, imageInverted)
	case cmdRDDSDR:
		value[0] = bitsIf(s.awake, selfTestPassed)
	case cmdRAMRD:
		s.ram.begin(s.madctl, depthOf(s.colmod))
		length = 0
	case cmdRAMRDC:
		if !s.chip.continues {
			return
		}
		length = 0
	default:
		return
	}
	// Every answer on the parallel bus starts with a dummy byte. On SPI a single byte comes at
	// once, and the display's ID after one dummy clock.
	s.answer.isOpen = true
	switch onSPI := s.pins.Clock != nil; {
	case onSPI && code == CmdRDDID:
		s.answer.bitsLeft = 1
	case !onSPI || length != 1:
		s.answer.queue(0)
	}
	s.answer.queue(value[:length]...)
}

// nextAnswer returns the next byte that the screen gives.
func (s *TFT) nextAnswer() byte {
	a := &s.answer
	if a.isOpen && a.next == a.count && (s.command.code == cmdRAMRD || s.command.code == cmdRAMRDC) {
		a.next, a.count = 0, 0
		c := s.ram.read().colour()
		if s.chip.reads16Bits && depthOf(s.colmod) == colour16 {
			a.queue(c.R&0xF8|c.G>>5, c.G<<3&0xE0|c.B>>3)
		} else {
			a.queue(c.R&0xFC, c.G&0xFC, c.B&0xFC)
		}
	}
	if a.next == a.count {
		return 0
	}
	a.next++
	return a.queued[a.next-1]
}

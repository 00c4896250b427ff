package part

import (
	"fmt"
	"strings"

	"tetris/internal/led/sim"
)

// The commands that change what is seen.
const (
	CmdNOP     = 0x00
	CmdSWRESET = 0x01
	CmdSLPIN   = 0x10
	CmdSLPOUT  = 0x11
	CmdPTLON   = 0x12
	CmdNORON   = 0x13
	CmdINVOFF  = 0x20
	CmdINVON   = 0x21
	CmdDISPOFF = 0x28
	CmdDISPON  = 0x29
	CmdCASET   = 0x2A
	CmdRASET   = 0x2B
	CmdRAMWR   = 0x2C
	CmdSCRLAR  = 0x33
	CmdMADCTL  = 0x36
	CmdVSCSAD  = 0x37
	CmdCOLMOD  = 0x3A
)

// cmdRAMWRC continues a write where the last one ended.
const cmdRAMWRC = 0x3C

// The commands that read. RDID2 and RDID3 follow RDID1.
const (
	CmdRDDID     = 0x04
	cmdRDDPM     = 0x0A
	cmdRDDMADCTL = 0x0B
	cmdRDDCOLMOD = 0x0C
	cmdRDDIM     = 0x0D
	cmdRDDSDR    = 0x0F
	cmdRAMRD     = 0x2E
	cmdRAMRDC    = 0x3E
	CmdRDID4     = 0xD3
	cmdRDID1     = 0xDA
)

// FirstMakersCommand is the lowest of the commands that each maker defines for its own chips.
const FirstMakersCommand = 0xB0

// IsCommonCommand reports whether a command means the same to the whole family.
func IsCommonCommand(code byte) bool { return code < FirstMakersCommand && commandNames[code] != "" }

// commandNames are from the ST7735's datasheet, also for the commands that the model skips.
var commandNames = map[byte]string{
	CmdNOP: "NOP", CmdSWRESET: "SWRESET", 0x04: "RDDID", 0x09: "RDDST", 0x0A: "RDDPM", 0x0B: "RDDMADCTL",
	0x0C: "RDDCOLMOD", 0x0D: "RDDIM", 0x0E: "RDDSM", 0x0F: "RDDSDR",
	CmdSLPIN: "SLPIN", CmdSLPOUT: "SLPOUT", CmdPTLON: "PTLON", CmdNORON: "NORON",
	CmdINVOFF: "INVOFF", CmdINVON: "INVON", 0x26: "GAMSET", CmdDISPOFF: "DISPOFF", CmdDISPON: "DISPON",
	CmdCASET: "CASET", CmdRASET: "RASET", CmdRAMWR: "RAMWR", 0x2D: "RGBSET", 0x2E: "RAMRD",
	0x30: "PTLAR", CmdSCRLAR: "SCRLAR", 0x34: "TEOFF", 0x35: "TEON", CmdMADCTL: "MADCTL", CmdVSCSAD: "VSCSAD",
	0x38: "IDMOFF", 0x39: "IDMON", CmdCOLMOD: "COLMOD",
	0xB1: "FRMCTR1", 0xB2: "FRMCTR2", 0xB3: "FRMCTR3", 0xB4: "INVCTR", 0xB6: "DISSET5",
	0xC0: "PWCTR1", 0xC1: "PWCTR2", 0xC2: "PWCTR3", 0xC3: "PWCTR4", 0xC4: "PWCTR5", 0xC5: "VMCTR1", 0xC7: "VMOFCTR",
	0xDA: "RDID1", 0xDB: "RDID2", 0xDC: "RDID3", 0xE0: "GMCTRP1", 0xE1: "GMCTRN1",
}

// tftCommand is a command with its first parameters. count is the number of bytes that followed
// the command.
type tftCommand struct {
	at   sim.Time
	code byte
	// isNamed is set if the chip gives the code the meaning that commandNames has.
	isNamed    bool
	count      int64
	parameters [16]byte
}

// word reads the i-th pair of parameters, high byte first.
func (c *tftCommand) word(i int) int { return int(c.parameters[2*i])<<8 | int(c.parameters[2*i+1]) }

// extent reads the parameters of CASET or RASET.
func (c *tftCommand) extent() extent { return extent{c.word(0), c.word(1)} }

func (c tftCommand) String() string {
	head := strings.TrimSpace(fmt.Sprintf("%v  %02X %s", c.at, c.code, either(c.isNamed, commandNames[c.code], "")))
	switch {
	case c.count == 0:
		return head
	case c.code == CmdRAMWR || c.count > int64(len(c.parameters)):
		return fmt.Sprintf("%s %d bytes", head, c.count)
	}
	return fmt.Sprintf("%s % X", head, c.parameters[:c.count])
}

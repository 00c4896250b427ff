package avr

// The data space: 32 general registers, the I/O registers, then SRAM.
const (
	ioStart  = 0x20
	ramStart = 0x100
	ramEnd   = 0x8FF
)

// The low halves of the pointers among the general registers.
const (
	regX = 26
	regY = 28
	regZ = 30
)

// The I/O registers, by their addresses in the data space. Each port's DDR and PORT
// follow its PIN, and timerLayouts has the rest of the timers'.
const (
	regPINB   = 0x23
	regTIFR0  = 0x35
	regTIFR1  = 0x36
	regTIFR2  = 0x37
	regPCIFR  = 0x3B
	regEIFR   = 0x3C
	regEIMSK  = 0x3D
	regEECR   = 0x3F
	regEEDR   = 0x40
	regEEARL  = 0x41
	regEEARH  = 0x42
	regGTCCR  = 0x43
	regTCNT0  = 0x46
	regSPCR   = 0x4C
	regSPSR   = 0x4D
	regSPDR   = 0x4E
	regACSR   = 0x50
	regSMCR   = 0x53
	regMCUSR  = 0x54
	regMCUCR  = 0x55
	regSPMCSR = 0x57
	regSPL    = 0x5D
	regSPH    = 0x5E
	regSREG   = 0x5F
	regWDTCSR = 0x60
	regCLKPR  = 0x61
	regPRR    = 0x64
	regPCICR  = 0x68
	regEICRA  = 0x69
	regPCMSK0 = 0x6B
	regTIMSK0 = 0x6E
	regTIMSK1 = 0x6F
	regTIMSK2 = 0x70
	regADCL   = 0x78
	regADCH   = 0x79
	regADCSRA = 0x7A
	regADCSRB = 0x7B
	regADMUX  = 0x7C
	regDIDR0  = 0x7E
	regTCCR1C = 0x82
	regICR1   = 0x86
	regASSR   = 0xB6
	regTWBR   = 0xB8
	regTWSR   = 0xB9
	regTWAR   = 0xBA
	regTWDR   = 0xBB
	regTWCR   = 0xBC
	regUCSR0A = 0xC0
	regUCSR0B = 0xC1
	regUCSR0C = 0xC2
	regUBRR0L = 0xC4
	regUBRR0H = 0xC5
	regUDR0   = 0xC6
)

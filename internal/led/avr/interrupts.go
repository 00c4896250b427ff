package avr

import "math/bits"

// vector is an interrupt's place in the table. The lowest goes first.
type vector uint8

const (
	vectorINT0        vector = 1
	vectorINT1        vector = 2
	vectorPCINT0      vector = 3
	vectorWDT         vector = 6
	vectorTimer2CompA vector = 7
	vectorTimer2Ovf   vector = 9
	vectorTimer1Capt  vector = 10
	vectorTimer1CompA vector = 11
	vectorTimer1CompB vector = 12
	vectorTimer1Ovf   vector = 13
	vectorTimer0CompA vector = 14
	vectorTimer0Ovf   vector = 16
	vectorSPI         vector = 17
	vectorUSARTRX     vector = 18
	vectorUSARTUDRE   vector = 19
	vectorUSARTTX     vector = 20
	vectorADC         vector = 21
	vectorEEReady     vector = 22
	vectorTWI         vector = 24
	vectorCount              = 26
)

// vectors has avr-libc's name for each, and the flag that taking it clears, if any.
var vectors = [vectorCount]struct {
	name           string
	register, flag byte
}{
	{name: "RESET"},
	{"INT0", regEIFR, 1},
	{"INT1", regEIFR, 2},
	{"PCINT0", regPCIFR, 1},
	{"PCINT1", regPCIFR, 2},
	{"PCINT2", regPCIFR, 4},
	{"WDT", regWDTCSR, wdtWDIF},
	{"TIMER2_COMPA", regTIFR2, tifrOCFA},
	{"TIMER2_COMPB", regTIFR2, tifrOCFB},
	{"TIMER2_OVF", regTIFR2, tifrTOV},
	{"TIMER1_CAPT", regTIFR1, tifrICF},
	{"TIMER1_COMPA", regTIFR1, tifrOCFA},
	{"TIMER1_COMPB", regTIFR1, tifrOCFB},
	{"TIMER1_OVF", regTIFR1, tifrTOV},
	{"TIMER0_COMPA", regTIFR0, tifrOCFA},
	{"TIMER0_COMPB", regTIFR0, tifrOCFB},
	{"TIMER0_OVF", regTIFR0, tifrTOV},
	{"SPI_STC", regSPSR, spsrSPIF},
	{name: "USART_RX"},
	{name: "USART_UDRE"},
	{"USART_TX", regUCSR0A, usartTXC},
	{"ADC", regADCSRA, adcADIF},
	{name: "EE_READY"},
	{name: "ANALOG_COMP"},
	{name: "TWI"},
	{name: "SPM_READY"},
}

// interruptCycles is the time to push the program counter and reach a vector.
const interruptCycles = 4

// raise sets an interrupt's flag.
func (m *MCU) raise(v vector) {
	source := &vectors[v]
	if m.data[source.register]&source.flag == 0 {
		m.data[source.register] |= source.flag
		m.adc.trigger(v)
	}
}

// requests has a bit for each vector whose flag and enable bit are both set.
func (m *MCU) requests() uint32 {
	d := &m.data
	external := (d[regEIFR] | m.ports.lowLevels) & d[regEIMSK] & 3
	pinChange := d[regPCIFR] & d[regPCICR] & 7
	timer0, timer1, timer2 := d[regTIFR0]&d[regTIMSK0], d[regTIFR1]&d[regTIMSK1], d[regTIFR2]&d[regTIMSK2]
	usart := d[regUCSR0A] & d[regUCSR0B] & (usartRXC | usartTXC | usartUDRE)
	spi := d[regSPSR] & d[regSPCR] & spsrSPIF
	watchdog := d[regWDTCSR] & (d[regWDTCSR] << 1) & wdtWDIF
	adc := d[regADCSRA] & (d[regADCSRA] << 1) & adcADIF
	eeprom := d[regEECR] &^ (d[regEECR] << 2) & eecrEERIE
	twi := d[regTWCR] & (d[regTWCR] << 7)
	if external|pinChange|timer0|timer1|timer2|usart|spi|watchdog|adc|eeprom|twi == 0 {
		return 0
	}
	return uint32(external)<<vectorINT0 | uint32(pinChange)<<vectorPCINT0 | request(watchdog, vectorWDT) |
		timerRequests(timer0)<<vectorTimer0CompA | timerRequests(timer2)<<vectorTimer2CompA |
		timerRequests(timer1)<<vectorTimer1CompA | request(timer1&tifrICF, vectorTimer1Capt) |
		request(usart&usartRXC, vectorUSARTRX) | request(usart&usartUDRE, vectorUSARTUDRE) |
		request(usart&usartTXC, vectorUSARTTX) | request(spi, vectorSPI) | request(adc, vectorADC) |
		request(eeprom, vectorEEReady) | request(twi, vectorTWI)
}

func request(flag byte, v vector) uint32 { return uint32(min(flag, 1)) << v }

// timerRequests puts a timer's flags in the order of its vectors: A, B, overflow.
func timerRequests(flags byte) uint32 { return uint32(flags>>1&3 | flags&tifrTOV<<2) }

// interrupt takes the first of the pending interrupts.
func (m *MCU) interrupt() {
	v := vector(bits.TrailingZeros32(m.pending))
	m.data[vectors[v].register] &^= vectors[v].flag
	if v == vectorWDT {
		m.watchdog.interrupted()
	}
	m.checkHandler(v)
	m.pushAddress(m.pc)
	m.checkStack(m.pc)
	m.lastJump, m.pc = m.pc, 2*uint16(v)
	m.sreg &^= flagI
	m.cycle += interruptCycles
}

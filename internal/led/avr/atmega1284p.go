package avr

import (
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// ATmega1284P is the largest of the family in a 40-pin package. Its fuses are taken to leave JTAG off.
var ATmega1284P = &Device{
	Name: "ATmega1284P", compilerNames: []string{"atmega1284", "atmega1284p"},
	FlashSize: 128 << 10, EEPROMSize: 4 << 10, ramStart: 0x100, ramEnd: 0x40FF,
	vectors: strings.Fields(`RESET INT0 INT1 INT2 PCINT0 PCINT1 PCINT2 PCINT3 WDT
		TIMER2_COMPA TIMER2_COMPB TIMER2_OVF TIMER1_CAPT TIMER1_COMPA TIMER1_COMPB TIMER1_OVF
		TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART0_RX USART0_UDRE USART0_TX
		ANALOG_COMP ADC EE_READY TWI SPM_READY USART1_RX USART1_UDRE USART1_TX
		TIMER3_CAPT TIMER3_COMPA TIMER3_COMPB TIMER3_OVF`),
	clkpr: 0x61, wdtcsr: 0x60,
	power: powerConfig{smcr: 0x53, mcusr: 0x54, prr: []field{{0x64, 0xFF}, {0x65, 0x01}}},
	ports: portsConfig{
		pinRegisters: []pinRegister{{'A', 0x20}, {'B', 0x23}, {'C', 0x26}, {'D', 0x29}},
		mcucr:        field{0x55, 0xF2},
		eicra:        0x69, eimsk: 0x3D, eifr: 0x3C, intPads: []pad{"PD2", "PD3", "PB2"},
		pcicr: 0x68, pcifr: 0x3B, pcmsk: []uint16{0x6B, 0x6C, 0x6D, 0x73},
		pcintPads: [][]pad{portPads('A'), portPads('B'), portPads('C'), portPads('D')},
	},
	timers: []timerConfig{
		{
			number: "0", tccrA: 0x44, tcnt: 0x46, ocrA: 0x47, tifr: 0x35, timsk: 0x6E,
			prr: field{0x64, 0x20}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PB3", "PB4"}, clockPad: "PB0",
		},
		{
			number: "1", is16Bit: true, tccrA: 0x80, tcnt: 0x84, icr: 0x86, ocrA: 0x88, tifr: 0x36, timsk: 0x6F,
			prr: field{0x64, 0x08}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PD5", "PD4"}, clockPad: "PB1", capturePad: "PD6",
		},
		{
			number: "2", tccrA: 0xB0, tcnt: 0xB2, ocrA: 0xB3, tifr: 0x37, timsk: 0x70,
			prr: field{0x64, 0x40}, psr: field{0x43, 0x02}, prescaler: asyncPrescaler,
			outputPads: []pad{"PD7", "PD6"}, runsUntil: powerSave,
		},
		{
			number: "3", is16Bit: true, tccrA: 0x90, tcnt: 0x94, icr: 0x96, ocrA: 0x98, tifr: 0x38, timsk: 0x71,
			prr: field{0x65, 0x01}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PB6", "PB7"}, clockPad: "PD0", capturePad: "PB5",
		},
	},
	spi: spiConfig{
		spcr: 0x4C, spsr: 0x4D, spdr: 0x4E, prr: field{0x64, 0x04},
		ssPad: "PB4", mosiPad: "PB5", misoPad: "PB6", sckPad: "PB7",
	},
	usarts: []usartConfig{
		{
			number: "0", vectorPrefix: "USART0", ucsrA: 0xC0, ucsrB: 0xC1, ucsrC: 0xC2, ubrr: 0xC4, udr: 0xC6,
			prr: field{0x64, 0x02}, rxdPad: "PD0", txdPad: "PD1",
		},
		{
			number: "1", vectorPrefix: "USART1", ucsrA: 0xC8, ucsrB: 0xC9, ucsrC: 0xCA, ubrr: 0xCC, udr: 0xCE,
			prr: field{0x64, 0x10}, rxdPad: "PD2", txdPad: "PD3",
		},
	},
	adc: adcConfig{
		adcl: 0x78, adcsrA: 0x7A, adcsrB: 0x7B, admux: 0x7C, didr: []field{{0x7E, 0xFF}}, prr: field{0x64, 0x01},
		muxBits: 0x1F, hasDifferential: true, channelPads: portPads('A'),
		// The bandgap, and ground.
		internalMillivolts:  map[int]int{30: 1100, 31: 0},
		referenceMillivolts: [4]int{supplyMillivolts, supplyMillivolts, 1100, 2560},
		triggers:            [8]string{2: "INT0", "TIMER0_COMPA", "TIMER0_OVF", "TIMER1_COMPB", "TIMER1_OVF", "TIMER1_CAPT"},
	},
	eeprom:     eepromConfig{eecr: 0x3F, eedr: 0x40, eear: 0x41},
	twi:        twiConfig{twbr: 0xB8, twsr: 0xB9, twar: 0xBA, twdr: 0xBB, twcr: 0xBC, prr: field{0x64, 0x80}, sdaPad: "PC1", sclPad: "PC0"},
	unmodelled: unmodelledConfig{acsr: 0x50, assr: 0xB6, spmcsr: 0x57},
}

// ATmega644P has less memory than the ATmega1284P, and no timer 3. It also runs programs for the
// plain ATmega644, which has no second USART.
var ATmega644P = ATmega1284P.with(func(d *Device) {
	d.Name, d.compilerNames = "ATmega644P", []string{"atmega644", "atmega644a", "atmega644p", "atmega644pa"}
	d.FlashSize, d.EEPROMSize, d.ramEnd = 64<<10, 2<<10, 0x10FF
	d.vectors, d.fewerVectors, d.timers, d.power.prr = d.vectors[:31], 28, d.timers[:3], d.power.prr[:1]
})

// ATmega324P has half the memories of the ATmega644P.
var ATmega324P = ATmega644P.with(func(d *Device) {
	d.Name, d.compilerNames = "ATmega324P", []string{"atmega324a", "atmega324p", "atmega324pa"}
	d.FlashSize, d.EEPROMSize, d.ramEnd, d.fewerVectors = 32<<10, 1<<10, 0x8FF, 0
})

// The 40-pin chips on no particular board.
var (
	Bare324  = bare40Pin(ATmega324P, "324")
	Bare644  = bare40Pin(ATmega644P, "644")
	Bare1284 = bare40Pin(ATmega1284P, "1284")
)

// bare40Pin returns a chip with no bootloader, whose pins have the numbers of MightyCore's standard pinout.
func bare40Pin(d *Device, number string) *Arduino {
	return &Arduino{
		Name: d.Name, ID: "atmega" + number, Device: d, FQBN: "MightyCore:avr:" + number + ":variant=modelP",
		digital: slices.Concat(portPads('B'), portPads('D'), portPads('C')), analog: portPads('A'), namedByPads: true,
		bootloader: bootloader{resetDelay: 65 * sim.Millisecond},
	}
}

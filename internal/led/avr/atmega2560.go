package avr

import (
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// ATmega2560 is the processor of the Arduino Mega 2560.
var ATmega2560 = &Device{
	Name: "ATmega2560", compilerNames: []string{"atmega2560"},
	FlashSize: 256 << 10, EEPROMSize: 4 << 10, ramStart: 0x200, ramEnd: 0x21FF,
	vectors: strings.Fields(`RESET INT0 INT1 INT2 INT3 INT4 INT5 INT6 INT7 PCINT0 PCINT1 PCINT2 WDT
		TIMER2_COMPA TIMER2_COMPB TIMER2_OVF TIMER1_CAPT TIMER1_COMPA TIMER1_COMPB TIMER1_COMPC TIMER1_OVF
		TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART0_RX USART0_UDRE USART0_TX ANALOG_COMP ADC EE_READY
		TIMER3_CAPT TIMER3_COMPA TIMER3_COMPB TIMER3_COMPC TIMER3_OVF USART1_RX USART1_UDRE USART1_TX TWI SPM_READY
		TIMER4_CAPT TIMER4_COMPA TIMER4_COMPB TIMER4_COMPC TIMER4_OVF
		TIMER5_CAPT TIMER5_COMPA TIMER5_COMPB TIMER5_COMPC TIMER5_OVF
		USART2_RX USART2_UDRE USART2_TX USART3_RX USART3_UDRE USART3_TX`),
	clkpr: 0x61, wdtcsr: 0x60,
	power: powerConfig{smcr: 0x53, mcusr: 0x54, prr: []field{{0x64, 0xEF}, {0x65, 0x3F}}},
	ports: portsConfig{
		pinRegisters: []pinRegister{
			{'A', 0x20},
			{'B', 0x23},
			{'C', 0x26},
			{'D', 0x29},
			{'E', 0x2C},
			{'F', 0x2F},
			{'G', 0x32},
			{'H', 0x100},
			{'J', 0x103},
			{'K', 0x106},
			{'L', 0x109},
		},
		mcucr: field{0x55, 0x92},
		eicra: 0x69, eimsk: 0x3D, eifr: 0x3C, intPads: []pad{"PD0", "PD1", "PD2", "PD3", "PE4", "PE5", "PE6", "PE7"},
		pcicr: 0x68, pcifr: 0x3B, pcmsk: []uint16{0x6B, 0x6C, 0x6D},
		pcintPads: [][]pad{portPads('B'), {"PE0", "PJ0", "PJ1", "PJ2", "PJ3", "PJ4", "PJ5", "PJ6"}, portPads('K')},
	},
	timers: []timerConfig{
		{
			number: "0", tccrA: 0x44, tcnt: 0x46, ocrA: 0x47, tifr: 0x35, timsk: 0x6E,
			prr: field{0x64, 0x20}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PB7", "PG5"}, clockPad: "PD7",
		},
		{
			number: "1", is16Bit: true, tccrA: 0x80, tcnt: 0x84, icr: 0x86, ocrA: 0x88, tifr: 0x36, timsk: 0x6F,
			prr: field{0x64, 0x08}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PB5", "PB6", "PB7"}, clockPad: "PD6", capturePad: "PD4",
		},
		{
			number: "2", tccrA: 0xB0, tcnt: 0xB2, ocrA: 0xB3, tifr: 0x37, timsk: 0x70,
			prr: field{0x64, 0x40}, psr: field{0x43, 0x02}, prescaler: asyncPrescaler,
			outputPads: []pad{"PB4", "PH6"}, runsUntil: powerSave,
		},
		{
			number: "3", is16Bit: true, tccrA: 0x90, tcnt: 0x94, icr: 0x96, ocrA: 0x98, tifr: 0x38, timsk: 0x71,
			prr: field{0x65, 0x08}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PE3", "PE4", "PE5"}, clockPad: "PE6", capturePad: "PE7",
		},
		{
			number: "4", is16Bit: true, tccrA: 0xA0, tcnt: 0xA4, icr: 0xA6, ocrA: 0xA8, tifr: 0x39, timsk: 0x72,
			prr: field{0x65, 0x10}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PH3", "PH4", "PH5"}, clockPad: "PH7", capturePad: "PL0",
		},
		{
			number: "5", is16Bit: true, tccrA: 0x120, tcnt: 0x124, icr: 0x126, ocrA: 0x128, tifr: 0x3A, timsk: 0x73,
			prr: field{0x65, 0x20}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PL3", "PL4", "PL5"}, clockPad: "PL2", capturePad: "PL1",
		},
	},
	spi: spiConfig{
		spcr: 0x4C, spsr: 0x4D, spdr: 0x4E, prr: field{0x64, 0x04},
		ssPad: "PB0", mosiPad: "PB2", misoPad: "PB3", sckPad: "PB1",
	},
	usarts: []usartConfig{
		{
			number: "0", vectorPrefix: "USART0", ucsrA: 0xC0, ucsrB: 0xC1, ucsrC: 0xC2, ubrr: 0xC4, udr: 0xC6,
			prr: field{0x64, 0x02}, rxdPad: "PE0", txdPad: "PE1",
		},
		{
			number: "1", vectorPrefix: "USART1", ucsrA: 0xC8, ucsrB: 0xC9, ucsrC: 0xCA, ubrr: 0xCC, udr: 0xCE,
			prr: field{0x65, 0x01}, rxdPad: "PD2", txdPad: "PD3",
		},
		{
			number: "2", vectorPrefix: "USART2", ucsrA: 0xD0, ucsrB: 0xD1, ucsrC: 0xD2, ubrr: 0xD4, udr: 0xD6,
			prr: field{0x65, 0x02}, rxdPad: "PH0", txdPad: "PH1",
		},
		{
			number: "3", vectorPrefix: "USART3", ucsrA: 0x130, ucsrB: 0x131, ucsrC: 0x132, ubrr: 0x134, udr: 0x136,
			prr: field{0x65, 0x04}, rxdPad: "PJ0", txdPad: "PJ1",
		},
	},
	adc: adcConfig{
		adcl: 0x78, adcsrA: 0x7A, adcsrB: 0x7B, admux: 0x7C, didr: []field{{0x7E, 0xFF}, {0x7D, 0xFF}}, prr: field{0x64, 0x01},
		muxBits: 0x1F, mux5: 0x08, hasDifferential: true,
		channelPads: slices.Concat(portPads('F'), portPads('K')),
		// The bandgap, and ground.
		internalMillivolts:  map[int]int{30: 1100, 31: 0},
		referenceMillivolts: [4]int{supplyMillivolts, supplyMillivolts, 1100, 2560},
		triggers:            [8]string{2: "INT0", "TIMER0_COMPA", "TIMER0_OVF", "TIMER1_COMPB", "TIMER1_OVF", "TIMER1_CAPT"},
	},
	eeprom:     eepromConfig{eecr: 0x3F, eedr: 0x40, eear: 0x41},
	twi:        twiConfig{twbr: 0xB8, twsr: 0xB9, twar: 0xBA, twdr: 0xBB, twcr: 0xBC, prr: field{0x64, 0x80}, sdaPad: "PD1", sclPad: "PD0"},
	unmodelled: unmodelledConfig{acsr: 0x50, assr: 0xB6, spmcsr: 0x57, xmcra: 0x74},
}

// ATmega1280 is the processor of the first Arduino Mega. It has half the flash of the ATmega2560.
var ATmega1280 = ATmega2560.with(func(d *Device) {
	d.Name, d.compilerNames, d.FlashSize = "ATmega1280", []string{"atmega1280"}, 128<<10
})

// Mega is the Arduino Mega 2560.
var Mega = &Arduino{
	Name: "Arduino Mega 2560", ID: "mega", otherIDs: []string{"mega2560"}, Device: ATmega2560,
	FQBN: "arduino:avr:mega:cpu=atmega2560", WokwiTypes: []string{"wokwi-arduino-mega"},
	digital: []pad{
		"PE0", "PE1", "PE4", "PE5", "PG5", "PE3", "PH3", "PH4", "PH5", "PH6",
		"PB4", "PB5", "PB6", "PB7", "PJ1", "PJ0", "PH1", "PH0", "PD3", "PD2",
		"PD1", "PD0", "PA0", "PA1", "PA2", "PA3", "PA4", "PA5", "PA6", "PA7",
		"PC7", "PC6", "PC5", "PC4", "PC3", "PC2", "PC1", "PC0", "PD7", "PG2",
		"PG1", "PG0", "PL7", "PL6", "PL5", "PL4", "PL3", "PL2", "PL1", "PL0",
		"PB3", "PB2", "PB1", "PB0",
	},
	analog: slices.Concat(portPads('F'), portPads('K')),
	// This is the STK500v2 bootloader.
	bootloader: bootloader{start: 0x3E000, resetDelay: 65 * sim.Millisecond, stopsWatchdog: true},
}

// Mega1280 is the first Arduino Mega.
var Mega1280 = &Arduino{
	Name: "Arduino Mega 1280", ID: "mega1280", Device: ATmega1280,
	FQBN: "arduino:avr:mega:cpu=atmega1280", WokwiTypes: Mega.WokwiTypes,
	digital: Mega.digital, analog: Mega.analog,
	// This is ATmegaBOOT, which leaves the watchdog running after it has reset the chip.
	bootloader: bootloader{start: 0x1F000, resetDelay: 65 * sim.Millisecond},
}

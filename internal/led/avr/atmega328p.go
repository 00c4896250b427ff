package avr

import (
	"strings"

	"tetris/internal/led/sim"
)

// ATmega328P is the processor of the Arduino Uno, Nano and Pro Mini.
var ATmega328P = &Device{
	Name: "ATmega328P", compilerNames: []string{"atmega328p", "atmega328"},
	FlashSize: 32 << 10, EEPROMSize: 1 << 10, ramStart: 0x100, ramEnd: 0x8FF,
	vectors: strings.Fields(`RESET INT0 INT1 PCINT0 PCINT1 PCINT2 WDT
		TIMER2_COMPA TIMER2_COMPB TIMER2_OVF TIMER1_CAPT TIMER1_COMPA TIMER1_COMPB TIMER1_OVF
		TIMER0_COMPA TIMER0_COMPB TIMER0_OVF SPI_STC USART_RX USART_UDRE USART_TX
		ADC EE_READY ANALOG_COMP TWI SPM_READY`),
	clkpr: 0x61, wdtcsr: 0x60,
	power: powerConfig{smcr: 0x53, mcusr: 0x54, prr: []field{{0x64, 0xEF}}},
	ports: portsConfig{
		pinRegisters: []pinRegister{{'B', 0x23}, {'C', 0x26}, {'D', 0x29}},
		mcucr:        field{0x55, 0x72},
		eicra:        0x69, eimsk: 0x3D, eifr: 0x3C, intPads: []pad{"PD2", "PD3"},
		pcicr: 0x68, pcifr: 0x3B, pcmsk: []uint16{0x6B, 0x6C, 0x6D},
		pcintPads: [][]pad{
			{"PB0", "PB1", "PB2", "PB3", "PB4", "PB5", "PB6", "PB7"},
			{"PC0", "PC1", "PC2", "PC3", "PC4", "PC5", "PC6"},
			{"PD0", "PD1", "PD2", "PD3", "PD4", "PD5", "PD6", "PD7"},
		},
	},
	timers: []timerConfig{
		{
			number: "0", tccrA: 0x44, tcnt: 0x46, ocrA: 0x47, tifr: 0x35, timsk: 0x6E,
			prr: field{0x64, 0x20}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PD6", "PD5"}, clockPad: "PD4",
		},
		{
			number: "1", is16Bit: true, tccrA: 0x80, tcnt: 0x84, icr: 0x86, ocrA: 0x88, tifr: 0x36, timsk: 0x6F,
			prr: field{0x64, 0x08}, psr: field{0x43, 0x01}, prescaler: syncPrescaler,
			outputPads: []pad{"PB1", "PB2"}, clockPad: "PD5", capturePad: "PB0",
		},
		{
			number: "2", tccrA: 0xB0, tcnt: 0xB2, ocrA: 0xB3, tifr: 0x37, timsk: 0x70,
			prr: field{0x64, 0x40}, psr: field{0x43, 0x02}, prescaler: asyncPrescaler,
			outputPads: []pad{"PB3", "PD3"}, runsUntil: powerSave,
		},
	},
	spi: spiConfig{
		spcr: 0x4C, spsr: 0x4D, spdr: 0x4E, prr: field{0x64, 0x04},
		ssPad: "PB2", mosiPad: "PB3", misoPad: "PB4", sckPad: "PB5",
	},
	usarts: []usartConfig{{
		number: "0", vectorPrefix: "USART", ucsrA: 0xC0, ucsrB: 0xC1, ucsrC: 0xC2, ubrr: 0xC4, udr: 0xC6,
		prr: field{0x64, 0x02}, rxdPad: "PD0", txdPad: "PD1",
	}},
	adc: adcConfig{
		adcl: 0x78, adcsrA: 0x7A, adcsrB: 0x7B, admux: 0x7C, didr: []field{{0x7E, 0x3F}}, prr: field{0x64, 0x01},
		muxBits:     0x0F,
		channelPads: []pad{"PC0", "PC1", "PC2", "PC3", "PC4", "PC5", "ADC6", "ADC7"},
		// The temperature sensor at 25 °C, and the bandgap.
		internalMillivolts:  map[int]int{8: 314, 14: 1100},
		referenceMillivolts: [4]int{supplyMillivolts, supplyMillivolts, supplyMillivolts, 1100},
		triggers:            [8]string{2: "INT0", "TIMER0_COMPA", "TIMER0_OVF", "TIMER1_COMPB", "TIMER1_OVF", "TIMER1_CAPT"},
	},
	eeprom:     eepromConfig{eecr: 0x3F, eedr: 0x40, eear: 0x41},
	twi:        twiConfig{twbr: 0xB8, twsr: 0xB9, twar: 0xBA, twdr: 0xBB, twcr: 0xBC, prr: field{0x64, 0x80}, sdaPad: "PC4", sclPad: "PC5"},
	unmodelled: unmodelledConfig{acsr: 0x50, assr: 0xB6, spmcsr: 0x57},
}

// Uno is the Arduino Uno. It also has the Nano's A6 and A7, and so stands for the Nano and the Pro Mini.
var Uno = &Arduino{
	Name: "Arduino Uno", ID: "uno", otherIDs: []string{"nano"}, Device: ATmega328P,
	FQBN: "arduino:avr:uno", WokwiTypes: []string{"wokwi-arduino-uno", "wokwi-arduino-nano"},
	digital: []pad{"PD0", "PD1", "PD2", "PD3", "PD4", "PD5", "PD6", "PD7", "PB0", "PB1", "PB2", "PB3", "PB4", "PB5"},
	analog:  []pad{"PC0", "PC1", "PC2", "PC3", "PC4", "PC5", "ADC6", "ADC7"},
	// This is Optiboot 4.4.
	bootloader: bootloader{start: 0x7E00, resetDelay: 65 * sim.Millisecond, stopsWatchdog: true},
}

// ATmega168 is the processor of the earlier Nanos and Pro Minis. It has half the memories of the ATmega328P.
var ATmega168 = ATmega328P.with(func(d *Device) {
	d.Name, d.compilerNames = "ATmega168", []string{"atmega168", "atmega168a", "atmega168p", "atmega168pa"}
	d.FlashSize, d.EEPROMSize, d.ramEnd = 16<<10, 512, 0x4FF
})

// Nano168 is the Arduino Nano with an ATmega168. It also stands for the Diecimila and such a Pro Mini.
var Nano168 = &Arduino{
	Name: "Arduino Nano with an ATmega168", ID: "atmega168", Device: ATmega168,
	FQBN: "arduino:avr:nano:cpu=atmega168", WokwiTypes: Uno.WokwiTypes,
	digital: Uno.digital, analog: Uno.analog,
	// This is ATmegaBOOT, which leaves the watchdog running after it has reset the chip.
	bootloader: bootloader{start: 0x3800, resetDelay: 65 * sim.Millisecond},
}

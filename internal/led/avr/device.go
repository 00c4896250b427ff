package avr

// Device describes one model of AVR, as its datasheet does. Addresses are in the data space.
// The peripherals take all that differs between models from here.
type Device struct {
	Name string
	// compilerNames are the values of avr-gcc's -mmcu whose programs run on the device.
	compilerNames []string

	// FlashSize and EEPROMSize are in bytes. The core addresses up to 256 KiB of flash.
	FlashSize, EEPROMSize int
	// ramStart and ramEnd are the first and last addresses of SRAM.
	ramStart, ramEnd uint16
	// vectors has avr-libc's name for each interrupt, in the order of the vector table.
	vectors []string
	// fewerVectors, unless zero, is the length of the table in an earlier model whose programs run on the device.
	fewerVectors int

	// clkpr and wdtcsr are the only registers of the clock prescaler and of the watchdog.
	clkpr, wdtcsr uint16

	power      powerConfig
	ports      portsConfig
	timers     []timerConfig
	spi        spiConfig
	usarts     []usartConfig
	adc        adcConfig
	eeprom     eepromConfig
	twi        twiConfig
	unmodelled unmodelledConfig
}

// with returns a copy of the device with some changes, for another model in the same datasheet.
func (d *Device) with(change func(*Device)) *Device {
	other := *d
	change(&other)
	return &other
}

// isInRAM reports whether some bytes are all in SRAM.
func (d *Device) isInRAM(address uint16, size int) bool {
	return address >= d.ramStart && int(address)+size-1 <= int(d.ramEnd)
}

// hasRAMPZ reports whether flash goes past the 64 KiB that Z can address, so that the device has ELPM.
func (d *Device) hasRAMPZ() bool { return d.FlashSize > 64<<10 }

// hasLongPC reports whether the program counter has more than 16 bits. Such a device has EIND, EIJMP
// and EICALL. Its return addresses take three bytes, and one more cycle to push or pop.
func (d *Device) hasLongPC() bool { return d.FlashSize > 128<<10 }

// pad is a pin of the chip, by the datasheet's name: "PB3" for bit 3 of port B, or "ADC6"
// for an analogue input that belongs to no port. The empty name stands for no pin.
type pad string

// portPads lists the eight pads of a port.
func portPads(letter byte) (pads []pad) {
	for bit := range byte(8) {
		pads = append(pads, pad([]byte{'P', letter, '0' + bit}))
	}
	return pads
}

// field is some bits of an I/O register.
type field struct {
	address uint16
	mask    byte
}

// These are at the same addresses in every AVR that has them.
const (
	// The low halves of the pointer registers.
	regX = 26
	regY = 28
	regZ = 30

	ioStart  = 0x20
	regRAMPZ = 0x5B
	regEIND  = 0x5C
	regSPL   = 0x5D
	regSPH   = 0x5E
	regSREG  = 0x5F
)

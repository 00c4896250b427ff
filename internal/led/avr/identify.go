package avr

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// largest has the largest memories. A file is read into them before its processor is known, since
// the start-up code may lie past the end of a smaller flash.
var largest = Mega

// WrongProcessorError says that a program was compiled for another processor than the board's.
type WrongProcessorError struct {
	// Needs is the board that the program is for, or nil if its processor is not simulated.
	Needs *Arduino

	processor string
	given     *Arduino
}

func (e *WrongProcessorError) Error() string {
	if e.Needs == nil {
		return fmt.Sprintf("this program is for %s, which is not simulated; compile it for one of these boards: %s", e.processor, ArduinoIDs())
	}
	return fmt.Sprintf("this program is for the %s, not the %s; compile it for the %s, or choose the board %s",
		e.Needs.Device.Name, e.given.Device.Name, e.given.Name, e.Needs.ID)
}

func (a *Arduino) wrongProcessor(name string) error {
	return &WrongProcessorError{processor: name, given: a}
}

// otherDevice is a device that is not simulated, and that a hobbyist may have compiled for.
type otherDevice struct {
	everydayName string
	// compilerName is the value of avr-gcc's -mmcu, where the everyday name says more than that.
	compilerName string
	ramEnd       uint16
	vectors      int
	shortVectors bool
}

var otherDevices = []otherDevice{
	{"the ATmega32U4 (Arduino Leonardo or Micro)", "atmega32u4", 0x0AFF, 43, false},
	{"the ATmega4809 (Arduino Nano Every or Uno WiFi Rev2)", "atmega4809", 0x3FFF, 40, false},
	{"the ATmega328PB", "atmega328pb", 0x08FF, 45, false},
	{"the ATmega2561 or 1281", "", 0x21FF, 51, false},
	{"the ATmega128 or 64", "", 0x10FF, 35, false},
	{"the ATmega164", "", 0x04FF, 31, false},
	{"the ATmega88", "", 0x04FF, 26, true},
	{"the ATmega48", "", 0x02FF, 26, true},
	{"the ATmega32", "", 0x085F, 21, false},
	{"the ATmega16", "", 0x045F, 21, false},
	{"the ATmega8", "", 0x045F, 19, true},
	{"the ATtiny85 (Digispark or Trinket)", "attiny85", 0x025F, 15, true},
	{"the ATtiny45", "", 0x015F, 15, true},
	{"the ATtiny84", "", 0x025F, 17, true},
	{"the AT90USB1286 (Teensy++ 2.0)", "at90usb1286", 0x20FF, 38, false},
}

// wrongCompilerName is the error for an ELF file that names another device, as avr-gcc's -mmcu does.
func (a *Arduino) wrongCompilerName(name string) error {
	if needs, err := FindArduino(name); err == nil {
		return &WrongProcessorError{Needs: needs, given: a}
	}
	for _, d := range otherDevices {
		if d.compilerName == name {
			return a.wrongProcessor(d.everydayName)
		}
	}
	return a.wrongProcessor("the " + strings.NewReplacer("MEGA", "mega", "TINY", "tiny", "XMEGA", "xmega").Replace(strings.ToUpper(name)))
}

// matches reports whether a fingerprint is that of a program for the device.
func (d *Device) matches(f fingerprint) bool {
	// Past 128 KiB, the linker puts a table of jumps straight after the vectors.
	vectorsMatch := f.vectors == len(d.vectors) || d.fewerVectors != 0 && f.vectors == d.fewerVectors || d.hasLongPC() && f.vectors > len(d.vectors)
	return f.stackTop == d.ramEnd && vectorsMatch && !f.shortVectors && f.setsEIND == d.hasLongPC()
}

// checkFingerprint refuses a program whose start-up code is for another processor. A fingerprint
// that settles nothing is accepted.
func (a *Arduino) checkFingerprint(f fingerprint) error {
	if f.usesLPM && Mega1280.matches(f) {
		return a.wrongProcessor("the ATmega640")
	}
	if i := slices.IndexFunc(Arduinos, func(b *Arduino) bool { return b.matches(f) }); i >= 0 && Arduinos[i].Device != a.Device {
		return &WrongProcessorError{Needs: Arduinos[i], given: a}
	}
	for _, d := range otherDevices {
		if f.stackTop == d.ramEnd && f.vectors == d.vectors && f.shortVectors == d.shortVectors {
			return a.wrongProcessor(d.everydayName)
		}
	}
	if f.stackTop != 0 && f.stackTop != a.ramEnd {
		return a.doubt(fmt.Sprintf("an AVR whose RAM ends at 0x%04X", f.stackTop))
	}
	return nil
}

// doubt is the error for a program that is not for this board, and does not show which it is for.
func (a *Arduino) doubt(processor string) error {
	return fmt.Errorf("this program is for %s, not the %s; choose its board, if that is one of %s", processor, a.Device.Name, ArduinoIDs())
}

// fitTo moves a program of size bytes from the largest memories to a board's, and finds its
// variables. It refuses a program that cannot be for that board.
func (p *Program) fitTo(a *Arduino, size uint64) error {
	found, variablesEnd := p.readStartup(a.ramEnd + 1)
	switch err := a.checkFingerprint(found); {
	case size == 0:
		return errors.New("there is no program in the file")
	case err != nil:
		return err
	case size > uint64(a.FlashSize):
		return a.doubt(fmt.Sprintf("a processor with flash up to 0x%X", size-1))
	case p.word(1)>>4 == 0x200 && p.word(2)&1 != 0 && p.instruction(0).op != opJMP:
		// A stack pointer in SRAM at 0x20000000, then the odd address of Thumb code.
		return a.wrongProcessor("an ARM Cortex-M")
	case p.word(0) == erasedWord:
		return errors.New("there is nothing at the reset vector; is this a bootloader alone?")
	}
	p.Arduino, p.variablesEnd = a, max(a.ramStart, variablesEnd)
	p.flash, p.eeprom = p.flash[:a.FlashSize], p.eeprom[:a.EEPROMSize]
	p.setAllocator(p.recogniseAllocator())
	return nil
}

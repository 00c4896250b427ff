package avr

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/led/sim"
)

// Arduino is a model of Arduino board: a device, a pin map, a bootloader, and the
// names by which the compiler and Wokwi know the board.
type Arduino struct {
	// Name is what people call the board. ID is the word for it in a flag or a file.
	Name, ID string
	// otherIDs are the names of boards that this one stands for.
	otherIDs []string
	*Device
	// FQBN is the fully qualified board name that Arduino's compilers take.
	FQBN       string
	WokwiTypes []string

	// digital has the pads of D0, D1 and so on, and analog has those of A0, A1 and so on.
	digital, analog []pad
	// namedByPads is set for a bare chip. Arduino cores number its pins in different ways, so they
	// are always shown by the datasheet's names.
	namedByPads bool
	bootloader  bootloader
}

// Arduinos lists the boards that can be simulated.
var Arduinos = []*Arduino{Uno, Mega, Mega1280, Nano168, Bare324, Bare644, Bare1284}

// FindArduino returns the board with an ID, or with a processor of that name, in any letter case.
func FindArduino(name string) (*Arduino, error) {
	lower := strings.ToLower(name)
	for _, a := range Arduinos {
		if lower == a.ID || slices.Contains(a.otherIDs, lower) || slices.Contains(a.compilerNames, lower) {
			return a, nil
		}
	}
	return nil, fmt.Errorf("there is no board %.40q for a sketch; the boards are %s", name, ArduinoIDs())
}

// ArduinoIDs lists the boards for a message.
func ArduinoIDs() string {
	var ids []string
	for _, a := range Arduinos {
		ids = append(ids, a.ID)
	}
	return strings.Join(ids, ", ")
}

// Pin is a pin of an Arduino, by the number that digitalWrite takes. A0 follows the last digital pin.
type Pin int

// NoPin stands for a pad of the chip that the board does not bring out.
const NoPin Pin = -1

// PinCount is the number of pins, digital and analogue.
func (a *Arduino) PinCount() Pin { return Pin(len(a.digital) + len(a.analog)) }

// A0 is the first analogue pin.
func (a *Arduino) A0() Pin { return Pin(len(a.digital)) }

// Label is what is printed on the board beside the pin of a net, such as "13" or "A0".
func Label(net string) string { return strings.TrimPrefix(net, "D") }

// Net is the name of a pin's net, such as "D13" or "A0", or "PB3" on a bare chip.
func (a *Arduino) Net(p Pin) string {
	if a.namedByPads {
		return string(slices.Concat(a.digital, a.analog)[p])
	}
	if p >= a.A0() {
		return "A" + strconv.Itoa(int(p-a.A0()))
	}
	return "D" + strconv.Itoa(int(p))
}

// Nets lists the nets of all the pins, in the order of the pins.
func (a *Arduino) Nets() (nets []string) {
	for p := range a.PinCount() {
		nets = append(nets, a.Net(p))
	}
	return nets
}

var padName = regexp.MustCompile(`^P[A-L][0-7]$`)

// ParsePin reads the name of a pin, such as 13, D13, A0 or PB3, in any letter case.
func (a *Arduino) ParsePin(text string) (Pin, error) {
	if name := strings.ToUpper(text); padName.MatchString(name) {
		if pin := a.pinOn(pad(name)); pin != NoPin {
			return pin, nil
		}
		return NoPin, fmt.Errorf("the %s has no pin on %s", a.Name, name)
	}
	first, count := a.A0(), len(a.analog)
	number, isAnalog := strings.CutPrefix(strings.ToUpper(text), "A")
	if !isAnalog {
		first, count, number = 0, len(a.digital), strings.TrimPrefix(number, "D")
	}
	n, err := strconv.ParseUint(number, 10, 8)
	if err != nil || int(n) >= count {
		return NoPin, fmt.Errorf("there is no pin %.40q; the pins are 0 to %d and A0 to A%d", text, len(a.digital)-1, len(a.analog)-1)
	}
	return first + Pin(n), nil
}

// SPIPins returns the pins on which the SPI unit sends its clock and its data.
func (a *Arduino) SPIPins() (sck, mosi Pin) { return a.pinOn(a.spi.sckPad), a.pinOn(a.spi.mosiPad) }

// MISOPin is the pin on which the SPI unit receives.
func (a *Arduino) MISOPin() Pin { return a.pinOn(a.spi.misoPad) }

// SerialPins returns the pins of the serial port that a sketch calls Serial.
func (a *Arduino) SerialPins() (rxd, txd Pin) {
	return a.pinOn(a.usarts[0].rxdPad), a.pinOn(a.usarts[0].txdPad)
}

// TXDPins returns the pin on which each serial port sends.
func (a *Arduino) TXDPins() (pins []Pin) {
	for _, u := range a.usarts {
		pins = append(pins, a.pinOn(u.txdPad))
	}
	return pins
}

func (a *Arduino) pinOn(p pad) Pin { return Pin(slices.Index(slices.Concat(a.digital, a.analog), p)) }

// Connection is what a pin is soldered to: a Wire, an Analog, both or neither.
type Connection struct {
	Wire   *sim.Wire
	Analog *sim.Analog
	// FeedsDisplay asks for a warning if the pin is never made an output. Peers are the display's
	// other wires, whose traffic shows when the pin should have become an output.
	FeedsDisplay bool
	Peers        []*sim.Wire
	// SwitchToGround asks for a warning if the pin is read while it floats.
	SwitchToGround bool
	// Stick says that Analog is a stick's, which never rests in quite the same place twice.
	Stick bool
}

// bootloader is the part of an Arduino's bootloader and fuses that a sketch can notice.
type bootloader struct {
	// start is the bootloader's address in flash, in bytes, or 0 if there is none.
	start int
	// resetDelay is how long the fuses hold the chip in reset after the watchdog has fired.
	resetDelay sim.Time
	// stopsWatchdog is set if the bootloader clears MCUSR and stops the watchdog.
	stopsWatchdog bool
}

// runBootloader does what the bootloader does when there is nothing to upload, and starts the program.
func (m *MCU) runBootloader() {
	m.idle.disturb()
	if m.arduino.bootloader.stopsWatchdog {
		m.data[m.power.mcusr] = 0
		m.watchdog.reset()
	}
	m.pc = 0
}

// runErased handles a word of erased flash. The chip runs on through such words until it
// meets the bootloader, or wraps round to the start. A jump straight to the bootloader is
// a usual way to restart, and no fault. It reports whether runTo must stop.
func (m *MCU) runErased(pc codeAddress) (mustStop bool) {
	if m.config.Bootloader && m.arduino.bootloader.start != 0 && 2*int(pc&m.pcMask) == m.arduino.bootloader.start {
		m.runBootloader()
		return true
	}
	if !m.crashes.erasedFlash.isNew() {
		return false
	}
	m.fault("a jump outside the program, to 0x%04X; the last jump, call or return was %s: "+
		"look for a bad function pointer or an overrun array", 2*int(pc&m.pcMask), m.where(m.lastJump))
	return true
}

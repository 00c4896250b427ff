// Package part has the components that a circuit is made of. Each part's file declares its
// Kind and its options, and holds its model. The wiring grammar, the help, the decode
// command and the Wokwi reader all follow from the declarations in Kinds.
//
// A model is written from the datasheet. It sees only edges and their times, starts as the
// real part does at power-on, and shares no code with the drivers that talk to it.
package part

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Kinds lists the parts that a user can name.
var Kinds = []*Kind{
	MAX7219,
	ST7735, ST7789, ILI9163, ILI9341, ILI9486,
	SSD1306, SH1106,
	PCD8544,
	HD44780,
	HT16K33,
	TM1637,
	HC595,
	WS2812,
	HUB75,
	Multiplex,
	LED,
	Buzzer,
	Button,
	Stick,
	Pot,
	Keypad,
	Ladder,
	Encoder,
	IR,
	Gamepad,
	Serial,
	I2CStandIn,
	Wire,
	Resistor,
}

// Kind declares a type of part.
type Kind struct {
	Name    string
	Aliases []string
	Pins    []Pin
	Bus     Bus
	// Chaining is zero unless chips of this kind shift into each other.
	Chaining Chaining
	// Defaults returns new options, as they are before any setting is given.
	Defaults func() Options
	Wokwi    Wokwi

	// Lights is set for a display or a piece of one.
	Lights bool
	// Passive is set for a part that is neither a display nor a control.
	Passive bool
	// KeysSetting is what the grammar calls the keys of the part's inputs. It is empty if the part has no inputs.
	KeysSetting string
	// NamedAfterPin is set if the part's input needs a name, which is by default that of its pin.
	NamedAfterPin bool
}

// Options are the settings of one part. Each kind has a struct of its own.
type Options interface {
	// Settings binds the keys of the wiring grammar to the options, in the order in which they are applied and printed.
	Settings(p *Part) []Setting
	// Build creates the part's model on the hardware's wires.
	Build(h *Hardware, p Part) error
}

// Bus is the way in which a chip is sent data.
type Bus uint8

const (
	// NoBus is for a part that is not a chip.
	NoBus Bus = iota
	// SPI is a data line that is sampled on a clock's rising edge, whether by an SPI unit or by plain pins.
	SPI
	// Parallel is four or eight data lines, and a strobe.
	Parallel
	// Pulses is one data line, on which the width of each pulse is a bit.
	Pulses
	// I2C is two open-drain wires, which the TWI or plain pins drive.
	I2C
)

// Chaining describes chips that shift into each other.
type Chaining struct {
	// Max is the longest chain.
	Max int
	// Bits is how many bits each chip holds, and Rows is how many rows of LEDs it lights.
	Bits, Rows int
}

// Pin declares one pin of a kind of part.
type Pin struct {
	Name string
	// An Optional pin that is on no net is tied so that the part works.
	Optional bool
	// Bus, unless NoBus, is the one bus that has the pin, for a chip that can be on either of two.
	Bus Bus
	// IsOutput is set for a pin of a display that the display drives.
	IsOutput bool
	// An Analog pin carries a voltage, not a level.
	Analog bool
	// TakesRail is set if the pin may be on the Ground or Supply net.
	TakesRail bool
	// TakesOutput is set if the pin may be on an output of a 74HC595, whose net is named by OutputNet.
	TakesOutput bool
	// List, unless empty, is the key under which the grammar gives this pin and its like, with commas between.
	List string

	Role Role
	// Aliases are the usual names of the pin's signal in a capture, in lower case and without
	// punctuation. RareAliases count only if no signal has a usual name.
	Aliases, RareAliases string
	// Wokwi is the name of the pin in a Wokwi diagram.
	Wokwi string
}

// Role is what a pin does on its bus.
type Role uint8

const (
	// Level is for a pin whose edges do not move data.
	Level Role = iota
	// Data carries the bits.
	Data
	// Clock shifts a bit in as it rises.
	Clock
	// Select is low during a frame, and ends the frame as it rises.
	Select
	// Latch copies the shifted bits to the outputs as it rises. It may be tied to the clock.
	Latch
	// I2CData is open-drain, so a program need not make its pin an output.
	I2CData
	// I2CClock is likewise open-drain. Data changes only while it is low.
	I2CClock
	// Strobe takes the levels of the other pins as it falls.
	Strobe
)

// rareSelects are the less usual names of a chip select or a latch.
const rareSelects = "ss ncs csn nss ssn csx ce le"

// The pins that most chips on an SPI bus have.
var (
	DIN = Pin{Name: "din", Role: Data, Aliases: "din mosi ser", RareAliases: "data sda sdi si ds copi sdo"}
	CLK = Pin{Name: "clk", Role: Clock, Aliases: "clk sck sclk srclk", RareAliases: "clock scl shcp srck"}
	CS  = Pin{Name: "cs", Role: Select, Aliases: "cs load latch", RareAliases: rareSelects}
)

// onlyPin is the name of the pin of a part that has just one.
const onlyPin = "pin"

// InWokwi returns the pin with the name that it has in a Wokwi diagram.
func (p Pin) InWokwi(terminal string) Pin {
	p.Wokwi = terminal
	return p
}

// AsOptional returns the pin for a part that can do without it.
func (p Pin) AsOptional() Pin {
	p.Optional = true
	return p
}

// OnlyOn returns the pin for a chip that has it on only one of its buses.
func (p Pin) OnlyOn(bus Bus) Pin {
	p.Bus = bus
	return p
}

// listPins returns the pins that the grammar gives as a list under one key, such as r0 to r15 for
// rows. Those after the fewest are optional.
func listPins(key string, fewest, most int) []Pin {
	pins := make([]Pin, most)
	for i := range pins {
		pins[i] = Pin{Name: key[:1] + strconv.Itoa(i), List: key, Optional: i >= fewest}
	}
	return pins
}

// Wokwi says how a kind of part appears in a Wokwi diagram.
type Wokwi struct {
	Types []string
	// OtherTerminals are the terminals that no Pin names, with spaces between them.
	OtherTerminals string
}

// Part is one component of a circuit, or one chain of chips.
type Part struct {
	Kind *Kind
	// Name is what reports and other parts call the part. Its inputs are named after it.
	Name string
	Pins Pins
	// Options are of the type that Kind.Defaults returns.
	Options Options

	// Mirrored is set if the part's display is flipped left to right, after any rotation.
	Mirrored bool
	// Keys, unless nil, has the keys for each end of each of the part's inputs.
	Keys []KeySet
	// Tap, unless zero, is how many milliseconds a tap of a key holds each input.
	Tap int
}

// Pins says which net each pin of a part is on.
type Pins map[string]string

// The nets of the two rails, which only a pin with TakesRail can be on.
const (
	Ground = "ground"
	Supply = "supply"
)

// Find returns the kind with a name or an alias, in any letter case, or nil.
func Find(name string) *Kind {
	name = strings.ToLower(name)
	for _, k := range Kinds {
		if k.Name == name || slices.Contains(k.Aliases, name) {
			return k
		}
	}
	return nil
}

func (k *Kind) String() string { return k.Name }

// On returns a part of this kind on some nets, with the default options.
func (k *Kind) On(pins Pins) Part { return Part{Kind: k, Pins: pins, Options: k.Defaults()} }

// IsChip reports whether the part is on a bus.
func (k *Kind) IsChip() bool { return k.Bus != NoBus }

// PinsInUse returns the pins of the bus that a part is on, given which of its pins are wired. That is
// the kind's usual Bus, unless a wired pin belongs to another.
func (k *Kind) PinsInUse(isWired func(Pin) bool) []Pin {
	bus := k.Bus
	for _, pin := range k.Pins {
		if pin.Bus != NoBus && pin.Bus != k.Bus && isWired(pin) {
			bus = pin.Bus
		}
	}
	return slices.DeleteFunc(slices.Clone(k.Pins), func(pin Pin) bool { return pin.Bus != NoBus && pin.Bus != bus })
}

// UsualPins returns the pins that a part has on the kind's usual Bus.
func (k *Kind) UsualPins() []Pin { return k.PinsInUse(func(Pin) bool { return false }) }

// MaxChain is how many chips of this kind may be chained.
func (k *Kind) MaxChain() int { return max(k.Chaining.Max, 1) }

// Label is the part's name, or else that of its kind.
func (p Part) Label() string { return cmp.Or(p.Name, p.Kind.Name) }

// NetFor returns the net of the part's first connected pin that has one of some roles, or "".
func (p Part) NetFor(roles ...Role) string {
	for _, pin := range p.Kind.Pins {
		if net := p.Pins[pin.Name]; net != "" && slices.Contains(roles, pin.Role) {
			return net
		}
	}
	return ""
}

// Nets lists the nets that the part is on, in the order of its pins.
func (p Part) Nets() []string { return p.NetsWhere(func(Pin) bool { return true }) }

// NetsWhere lists the nets of the pins that pass a test, leaving out pins that are on no net.
func (p Part) NetsWhere(test func(Pin) bool) (nets []string) {
	for _, pin := range p.Kind.Pins {
		if net := p.Pins[pin.Name]; net != "" && test(pin) {
			nets = append(nets, net)
		}
	}
	return nets
}

// AnalogNets lists the nets on which the part puts a voltage.
func (p Part) AnalogNets() []string { return p.NetsWhere(func(pin Pin) bool { return pin.Analog }) }

// ListedNets lists the nets of the pins whose List is a key.
func (p Part) ListedNets(key string) []string {
	return p.NetsWhere(func(pin Pin) bool { return pin.List == key })
}

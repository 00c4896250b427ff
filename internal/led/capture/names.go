package capture

import (
	"slices"
	"strings"
	"unicode"

	"tetris/internal/led/circuit"
)

const rareSelects = "ss ncs csn nss ssn csx ce le"

// usualNames says what the signal on each pin of a chip may be called, in the form that
// normalize gives. A rare name counts only if no usual one is there. A signal that is on
// several pins is played in the role of the first.
var usualNames = []struct {
	pin         string
	role        role
	usual, rare string
}{
	{circuit.DIN, roleLevel, "din mosi ser", "data sda sdi si ds copi sdo"},
	{circuit.CLK, roleClock, "clk sck sclk srclk", "clock scl shcp srck"},
	{circuit.CS, roleSelect, "cs load latch", rareSelects},
	{circuit.Latch, roleLatch, "latch rclk cs load", "stcp rck " + rareSelects},
	{circuit.DC, roleLevel, "dc", "dcx rs a0"},
	{circuit.Reset, roleLevel, "reset res rst", "resx nrst rstn nreset resetn"},
	{circuit.Clear, roleLevel, "clear srclr", "mr clr nsrclr srclrn"},
	{circuit.OE, roleLevel, "oe", "noe oen"},
}

// chipPin is a pin for which a signal is sought.
type chipPin struct {
	name, usual, rare string
	optional          bool
}

// chipPins lists a kind's pins. The nets that they are on in a known board count as rare names.
func chipPins(kind *circuit.Kind, boardNets circuit.Pins) (pins []chipPin) {
	for _, name := range kind.AllPins() {
		for _, names := range usualNames {
			if names.pin == name {
				rare := names.rare + " " + normalize(boardNets[name])
				pins = append(pins, chipPin{name, names.usual, rare, slices.Contains(kind.Optional, name)})
			}
		}
	}
	return pins
}

func (p chipPin) answersTo(name string) bool { return listed(p.usual+" "+p.rare, name) }

func listed(list, name string) bool { return slices.Contains(strings.Fields(list), normalize(name)) }

// normalize drops the case and the punctuation of a name, so that CS#, /CS and cs agree.
func normalize(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

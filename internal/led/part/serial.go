package part

import (
	"cmp"
	"errors"
	"fmt"
	"unicode"

	"tetris/internal/led/sim"
)

// Serial is a terminal on the serial port, for a game that is played by typing. Each of its inputs sends
// one character as it goes down, and is named after that character, as in serial.a.
var Serial = &Kind{Name: "serial", KeysSetting: "keys", Defaults: func() Options { return new(SerialOptions) }}

// SerialOptions are the options of a Serial.
type SerialOptions struct{ Characters []byte }

// namedCharacters cannot be written as themselves in the grammar.
var namedCharacters = []Named[byte]{{"space", ' '}, {"enter", '\n'}, {"esc", 0x1B}, {"comma", ','}, {"hash", '#'}, {"equals", '='}}

func characterName(c byte) string { return cmp.Or(nameOf(namedCharacters, c), string(rune(c))) }

// Settings implements Options.
func (o *SerialOptions) Settings(*Part) []Setting {
	const most = 64
	parse := func(text string) (byte, error) {
		if len(text) == 1 && unicode.IsPrint(rune(text[0])) && text[0] <= unicode.MaxASCII {
			return text[0], nil
		}
		c, err := choose(namedCharacters, text)
		if err != nil {
			return 0, fmt.Errorf("%w, or one ASCII character", err)
		}
		return c, nil
	}
	return []Setting{listSetting("send", &o.Characters, most, parse, characterName)}
}

// Build implements Options.
func (o *SerialOptions) Build(h *Hardware, _ Part) error {
	if o.Characters == nil {
		return errors.New("it needs the characters to send, such as send=a,d,space")
	}
	for _, c := range o.Characters {
		err := h.AddInput(Input{Name: "serial." + characterName(c), PressTime: 2 * MinTap * sim.Millisecond}, func(value int) {
			if value == Down {
				h.SendSerial([]byte{c})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

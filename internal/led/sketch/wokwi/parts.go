package wokwi

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"tetris/internal/led/part"
)

// describers has the kinds of part that need more than a pin for each terminal: those with
// attributes, chains or terminals that may be swapped. A describer fills in the entry's
// line, or leaves it empty if the line of another entry covers the part.
var describers = map[*part.Kind]func(*diagram, *element, *entry) error{
	part.MAX7219:   (*diagram).matrix,
	part.HC595:     (*diagram).shiftRegister,
	part.SSD1306:   (*diagram).oled,
	part.PCD8544:   (*diagram).nokia,
	part.HD44780:   (*diagram).characterLCD,
	part.TM1637:    (*diagram).tm1637,
	part.ILI9341:   (*diagram).tft,
	part.WS2812:    (*diagram).neopixels,
	part.LED:       (*diagram).led,
	part.Buzzer:    (*diagram).buzzer,
	part.Button:    (*diagram).button,
	part.Stick:     (*diagram).stick,
	part.Pot:       (*diagram).pot,
	part.Encoder:   (*diagram).encoder,
	part.Multiplex: (*diagram).digits,
	part.Keypad:    (*diagram).keypad,
}

// kindOf returns the kind of part that declares a Wokwi type, or nil.
func kindOf(wokwiType string) *part.Kind {
	for _, k := range part.Kinds {
		if slices.Contains(k.Wokwi.Types, wokwiType) {
			return k
		}
	}
	return nil
}

// terminalsOf lists the terminals of an element whose wires are followed. It is nil for any other element.
func (d *diagram) terminalsOf(e *element) (terminals []string) {
	switch {
	case arduinoOf(e) != nil:
		return append(slices.Clone(d.pinLabels), "5V", "3V3", "VIN", "IOREF", "GND", "RESET", "AREF", "SDA", "SCL")
	case e.Type == resistorType:
		return []string{"1", "2"}
	case e.kind == nil:
		return nil
	}
	for _, pin := range e.kind.Pins {
		terminals = append(terminals, strings.Fields(pin.Wokwi)...)
	}
	return append(terminals, strings.Fields(e.kind.Wokwi.OtherTerminals)...)
}

// describe fills in the entry for an element that has a kind.
func (d *diagram) describe(e *element, p *entry) error {
	if describe := describers[e.kind]; describe != nil {
		return describe(d, e, p)
	}
	pins, err := d.pins(e)
	p.line = e.kind.Name + pins
	return err
}

// follow returns what a part's terminal leads to, and records that the terminal has been taken
// into account.
func (d *diagram) follow(e *element, pin string) source {
	e.followed = append(e.followed, pin)
	return d.nets.source(e, pin)
}

var errNoRail = errors.New("it is not between one of the Arduino's pins and ground or the supply")

// pins returns " KEY=PIN" for each of an element's pins that leads to the Arduino.
func (d *diagram) pins(e *element) (string, error) { return d.pinsAmong(e, e.kind.UsualPins()) }

// pinsAmong is pins for a part that has a choice of buses.
func (d *diagram) pinsAmong(e *element, pins []part.Pin) (string, error) {
	var out strings.Builder
	for _, pin := range pins {
		if s := d.follow(e, pin.Wokwi); s.isPin() {
			fmt.Fprintf(&out, " %s=%s", pin.Name, s)
		} else if !pin.Optional {
			return "", errUnconnected(pin.Wokwi)
		}
	}
	return out.String(), nil
}

func errUnconnected(terminal string) error {
	return fmt.Errorf("its %s is on none of the Arduino's pins", terminal)
}

// between finds the pin and the rail of a part whose terminals 1 and 2 may be swapped.
func (d *diagram) between(e *element) (terminal string, pin, rail source, err error) {
	switch one, two := d.follow(e, "1"), d.follow(e, "2"); {
	case one.isPin() && two.isRail():
		return "1", one, two, nil
	case two.isPin() && one.isRail():
		return "2", two, one, nil
	}
	return "", "", "", errNoRail
}

func (d *diagram) buzzer(e *element, p *entry) error {
	_, pin, _, err := d.between(e)
	p.line = "buzzer pin=" + string(pin)
	return err
}

var keySymbols = map[string]string{" ": "space", "←": "left", "→": "right", "↑": "up", "↓": "down"}

// keyNamed gives the grammar's name for a button's key or a keypad's label. It is empty if there is none.
func keyNamed(value any) string {
	text, _ := value.(string)
	// A browser calls the left arrow "ArrowLeft".
	if key, err := part.ParseKey(strings.TrimPrefix(strings.ToLower(textOf(value)), "arrow")); err == nil {
		return key.String()
	}
	return keySymbols[text]
}

func (d *diagram) button(e *element, p *entry) error {
	terminal, pin, rail, err := d.between(e)
	if err != nil {
		return err
	}
	p.line = fmt.Sprintf("button%s pin=%s to=%s", d.name(e), pin, rail)
	switch {
	case rail == supply:
		d.pulls[pull{pin, ground}] = true
	case d.nets.pulledUp(e, terminal):
		d.pulls[pull{pin, supply}] = true
		p.line += " pullup=yes"
	}
	if key := keyNamed(e.Attrs["key"]); key != "" {
		p.line += " key=" + key
	}
	if wanted := e.attr("key"); wanted != "" && keyNamed(wanted) == "" {
		p.note(fmt.Sprintf("cannot have the key %.20q, and gets another", wanted))
	}
	return nil
}

// checkRails notes a potentiometer whose ends are on the wrong rails. Wokwi ignores those ends too.
func (d *diagram) checkRails(e *element, p *entry) {
	if d.nets.source(e, "VCC") == ground || d.nets.source(e, "GND") == supply {
		p.note("has VCC or GND on the wrong rail, which does not change its reading")
	}
}

func (d *diagram) stick(e *element, p *entry) error {
	pins, err := d.pins(e)
	if err != nil {
		return err
	}
	p.line = "stick" + pins + " left=high up=high"
	d.checkRails(e, p)
	if d.hasUnnamedControl {
		p.line += d.name(e)
	}
	d.hasUnnamedControl = true
	return nil
}

// encoder gives a knob a name if another knob or a stick has taken the plain names of its inputs.
func (d *diagram) encoder(e *element, p *entry) error {
	pins, err := d.pins(e)
	p.line = "encoder" + pins
	if d.hasUnnamedControl {
		p.line += d.name(e)
	}
	d.hasUnnamedControl = d.hasUnnamedControl || err == nil
	return err
}

func (d *diagram) pot(e *element, p *entry) error {
	pins, err := d.pins(e)
	start, _, _ := strings.Cut(cmp.Or(e.attr("value"), "0"), ".")
	d.checkRails(e, p)
	p.line = fmt.Sprintf("pot%s%s start=%s", d.name(e), pins, notInName.ReplaceAllString(start, "_"))
	return err
}

// notInName matches what the grammar does not take in a name.
var notInName = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// name returns " name=NAME" for an input, from its label or else its id. It is empty if both are taken.
func (d *diagram) name(e *element) string {
	for _, text := range []string{e.attr("label"), e.ID} {
		name := fmt.Sprintf("%.24s", strings.Trim(notInName.ReplaceAllString(strings.ToLower(text), "_"), "_"))
		if name != "" && !d.names[name] {
			d.names[name] = true
			return " name=" + name
		}
	}
	return ""
}

// keypadSide is the number of rows and of columns on Wokwi's keypad. Its labels are always four to a row.
const keypadSide = 4

// keypad takes the rows and columns as far as they are wired, so a keypad with three columns needs
// no attribute.
func (d *diagram) keypad(e *element, p *entry) error {
	wired := func(prefix string, most int) (pins []string) {
		for i := 1; i <= most; i++ {
			s := d.follow(e, fmt.Sprint(prefix, i))
			if !s.isPin() {
				break
			}
			pins = append(pins, string(s))
		}
		return pins
	}
	for _, terminal := range []string{"R1", "C1"} {
		if !d.follow(e, terminal).isPin() {
			return errUnconnected(terminal)
		}
	}
	width := keypadSide
	if e.attr("columns") == "3" {
		width = 3
	}
	rows, columns := wired("R", keypadSide), wired("C", width)
	p.line = fmt.Sprintf("keypad rows=%s columns=%s", strings.Join(rows, ","), strings.Join(columns, ","))
	if labels := labelsOf(e); labels != nil {
		p.line += " keys=" + strings.Join(p.keypadKeys(labels, len(rows), len(columns)), ",")
	}
	return nil
}

// labelsOf reads the attribute "keys": a list, or a string that holds one. It is nil for anything else.
func labelsOf(e *element) []any {
	labels, _ := e.Attrs["keys"].([]any)
	if text, isText := e.Attrs["keys"].(string); isText {
		_ = json.Unmarshal([]byte(text), &labels) // the attribute is then named as unread
	}
	if labels != nil {
		e.read = append(e.read, "keys")
	}
	return labels
}

// keypadKeys gives each label the key of the keyboard that has it, or "-" if none is free.
func (p *entry) keypadKeys(labels []any, rows, columns int) (keys []string) {
	var keyless []string
	taken := map[string]bool{"": true}
	for place := range rows * columns {
		var label any
		if i := place/columns*keypadSide + place%columns; i < len(labels) {
			label = labels[i]
		}
		key := keyNamed(label)
		if taken[key] {
			key, keyless = "-", append(keyless, fmt.Sprintf("%.20q", textOf(label)))
		}
		taken[key], keys = true, append(keys, key)
	}
	if keyless != nil {
		p.note("cannot have the keys " + strings.Join(keyless, " ") + ", and gets others for them")
	}
	return keys
}

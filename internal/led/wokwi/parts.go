package wokwi

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// describers fill in the Line of each type of part that has a model. They leave it
// empty for a part that another's line covers.
var describers = map[string]func(*diagram, *element, *Part) error{
	"wokwi-max7219-matrix":      (*diagram).matrix,
	shiftRegisterType:           (*diagram).shiftRegister,
	"wokwi-led":                 (*diagram).led,
	"wokwi-buzzer":              (*diagram).buzzer,
	"wokwi-pushbutton":          (*diagram).button,
	"wokwi-pushbutton-6mm":      (*diagram).button,
	"wokwi-analog-joystick":     (*diagram).stick,
	"wokwi-potentiometer":       (*diagram).pot,
	"wokwi-slide-potentiometer": (*diagram).pot,
	"wokwi-membrane-keypad":     (*diagram).keypad,
}

var errNoRail = errors.New("it is not between one of the Arduino's pins and ground or the supply")

// pins turns each KEY=TERMINAL into KEY=PIN, with a space before it.
func (d *diagram) pins(e *element, required, optional string) (string, error) {
	var out strings.Builder
	for pair := range strings.FieldsSeq(required + " " + optional) {
		key, pin, _ := strings.Cut(pair, "=")
		if s := d.nets.source(e, pin); s.isPin() {
			fmt.Fprintf(&out, " %s=%s", key, s)
		} else if strings.Contains(required, pair) {
			return "", fmt.Errorf("its %s is on none of the Arduino's pins", pin)
		}
	}
	return out.String(), nil
}

// between finds the pin and the rail of a part whose terminals 1 and 2 may be swapped.
func (d *diagram) between(e *element) (terminal string, pin, rail source, err error) {
	switch one, two := d.nets.source(e, "1"), d.nets.source(e, "2"); {
	case one.isPin() && two.isRail():
		return "1", one, two, nil
	case two.isPin() && one.isRail():
		return "2", two, one, nil
	}
	return "", "", "", errNoRail
}

func (d *diagram) buzzer(e *element, p *Part) error {
	_, pin, _, err := d.between(e)
	p.Line = "buzzer pin=" + string(pin)
	return err
}

// usableKey matches the browser's names for the keys that the grammar has, and captures the grammar's.
var usableKey = regexp.MustCompile(`^(?:arrow(left|right|up|down)|(space|enter|[0-9a-oq-z]))$`)

func (d *diagram) button(e *element, p *Part) error {
	terminal, pin, rail, err := d.between(e)
	if err != nil {
		return err
	}
	p.Line = fmt.Sprintf("button%s pin=%s to=%s", d.name(e), pin, rail)
	if rail == ground && d.nets.pulledUp(e, terminal) {
		p.Line += " pullup=yes"
	}
	key := strings.ToLower(e.attr("key"))
	if e.Attrs["key"] == " " {
		key = "space"
	}
	if match := usableKey.FindStringSubmatch(key); match != nil {
		p.Line += " key=" + cmp.Or(match[1], match[2])
	} else if key != "" {
		p.Note = fmt.Sprintf("cannot have the key %.20q, and gets another", key)
	}
	return nil
}

func (d *diagram) stick(e *element, p *Part) error {
	pins, err := d.pins(e, "x=HORZ y=VERT", "button=SEL")
	if err != nil {
		return err
	}
	p.Line = "stick" + pins + " left=high up=high"
	if d.hasStick {
		p.Line += d.name(e)
	}
	d.hasStick = true
	return nil
}

func (d *diagram) pot(e *element, p *Part) error {
	pins, err := d.pins(e, "pin=SIG", "")
	start, _, _ := strings.Cut(cmp.Or(e.attr("value"), "0"), ".")
	p.Line = fmt.Sprintf("pot%s%s start=%s", d.name(e), pins, unfit.ReplaceAllString(start, "_"))
	return err
}

// keypad takes the rows and columns as far as they are wired, so one with three columns needs no attribute.
func (d *diagram) keypad(e *element, p *Part) error {
	wired := func(prefix string) string {
		var pins []string
		for i := 1; i <= 4; i++ {
			s := d.nets.source(e, fmt.Sprint(prefix, i))
			if !s.isPin() {
				break
			}
			pins = append(pins, string(s))
		}
		return strings.Join(pins, ",")
	}
	if _, err := d.pins(e, "rows=R1 columns=C1", ""); err != nil {
		return err
	}
	p.Line = fmt.Sprintf("keypad rows=%s columns=%s", wired("R"), wired("C"))
	return nil
}

// unfit matches what the grammar does not take in a name.
var unfit = regexp.MustCompile(`[^\pL\pM\pN_-]+`)

// name gives an input the name of its label or else of its id, if that is free.
func (d *diagram) name(e *element) string {
	for _, text := range []string{e.attr("label"), e.ID} {
		name := fmt.Sprintf("%.24s", strings.Trim(unfit.ReplaceAllString(strings.ToLower(text), "_"), "_"))
		if name != "" && !d.names[name] {
			d.names[name] = true
			return " name=" + name
		}
	}
	return ""
}

package wokwi

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

const shiftRegisterType = "wokwi-74hc595"

func (d *diagram) matrix(e *element, p *Part) error {
	chain := d.chainFrom(e, "DIN", "DOUT")
	if chain == nil {
		return nil
	}
	pins, err := d.pins(e, "din=DIN clk=CLK cs=CS", "")
	if err != nil {
		return err
	}
	length := func(e *element) string { return cmp.Or(e.attr("chain"), "1") }
	rotate := math.Mod(math.Mod(numberOf(e.Rotate), 360)+360, 360)
	modules, stacked, level := 0, rotate == 0, true
	for i, link := range chain {
		n, err := strconv.ParseUint(length(link), 10, 8)
		if err != nil {
			return fmt.Errorf("the chain %.40q is not a small whole number", length(link))
		}
		modules += int(n)
		if i > 0 {
			const moduleHeight = 40 // less than a module, in Wokwi's pixels
			rise := numberOf(chain[i-1].Top) - numberOf(link.Top)
			stacked = stacked && rise > moduleHeight && length(link) == length(e)
			level = level && math.Abs(rise) < moduleHeight
		}
	}
	layout := unfit.ReplaceAllString(cmp.Or(e.attr("layout"), "parola"), "_")
	p.Line = fmt.Sprintf("max7219%s chain=%d layout=%s rotate=%g", pins, modules, layout, rotate)
	switch {
	case stacked:
		p.Line += fmt.Sprintf(" rows=%d", len(chain))
	case !level:
		p.Note = "starts a chain that is shown in one line, not as it is placed"
	}
	return nil
}

func (d *diagram) shiftRegister(e *element, p *Part) error {
	chain := d.chainFrom(e, "DS", "Q7S")
	if chain == nil {
		return nil
	}
	pins, err := d.pins(e, "din=DS clk=SHCP latch=STCP", "clear=MR oe=OE")
	p.Line = fmt.Sprintf("hc595%s chain=%d", pins, len(chain))
	return err
}

// chainFrom lists a part and those of its type that it shifts into. It is nil
// if the part is itself further down a chain.
func (d *diagram) chainFrom(first *element, in, out string) []*element {
	find := func(pin string, net terminal) int {
		return slices.IndexFunc(d.Parts, func(e *element) bool { return e.Type == first.Type && d.nets.of(e, pin) == net })
	}
	if find(out, d.nets.of(first, in)) >= 0 {
		return nil
	}
	// A longer chain is refused later, and a loop of wires must end somewhere.
	const longest = 65
	chain := []*element{first}
	for len(chain) < longest {
		next := find(in, d.nets.of(chain[len(chain)-1], out))
		if next < 0 {
			break
		}
		chain = append(chain, d.Parts[next])
	}
	return chain
}

// ledColours are those that the grammar has, and Wokwi's other names for them.
var ledColours = map[string]string{
	"": "red", "red": "red", "green": "green", "limegreen": "green", "lime": "green", "blue": "blue", "cyan": "blue", "yellow": "yellow",
	"orange": "orange", "purple": "purple", "magenta": "purple", "white": "white",
}

func (d *diagram) led(e *element, p *Part) error {
	colour, known := ledColours[strings.ToLower(e.attr("color"))]
	if !known {
		colour, p.Note = "red", fmt.Sprintf("is shown red, not %.20q", e.attr("color"))
	}
	switch anode, cathode := d.nets.source(e, "A"), d.nets.source(e, "C"); {
	case anode.isPin() && cathode == ground:
		p.Line = fmt.Sprintf("led pin=%s color=%s", anode, colour)
	case anode == supply && cathode.isPin():
		p.Line = fmt.Sprintf("led pin=%s color=%s to=supply", cathode, colour)
	case anode == ground && cathode.isPin(), anode.isPin() && cathode == supply:
		return errors.New("it is the wrong way round, and would never light")
	case cathode == ground && d.isOnShiftRegister(e, "A"): // whose outputs are shown as LEDs already
	default:
		return errNoRail
	}
	return nil
}

func (d *diagram) isOnShiftRegister(e *element, pin string) bool {
	reached := map[terminal]bool{}
	for _, net := range d.nets.reach(d.nets.of(e, pin)) {
		reached[net] = true
	}
	return slices.ContainsFunc(d.Parts, func(chip *element) bool {
		return chip.Type == shiftRegisterType &&
			slices.ContainsFunc(strings.Fields("Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7"), func(q string) bool { return reached[d.nets.of(chip, q)] })
	})
}

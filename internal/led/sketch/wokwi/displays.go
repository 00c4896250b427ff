package wokwi

import (
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

const shiftRegisterOutputs = "Q0 Q1 Q2 Q3 Q4 Q5 Q6 Q7"

func (d *diagram) matrix(e *element, p *entry) error {
	chain := d.chainFrom(e, "DIN", "DOUT")
	if chain == nil {
		return nil
	}
	pins, err := d.pins(e)
	if err != nil {
		return err
	}
	length := func(e *element) string { return cmp.Or(e.attr("chain"), "1") }
	rotate := e.degrees()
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
	layout := notInName.ReplaceAllString(cmp.Or(e.attr("layout"), "parola"), "_")
	p.line = fmt.Sprintf("max7219%s chain=%d layout=%s rotate=%g color=%s", pins, modules, layout, rotate, p.colour(e.attr("color")))
	d.checkChain(p, chain, "CLK CS", "layout color")
	switch {
	case stacked:
		p.line += fmt.Sprintf(" rows=%d", len(chain))
	case !level:
		p.note("starts a chain that is shown in one line, not as it is placed")
	}
	return nil
}

func (d *diagram) shiftRegister(e *element, p *entry) error {
	chain := d.chainFrom(e, "DS", "Q7S")
	if chain == nil {
		return nil
	}
	pins, err := d.pins(e)
	if err != nil {
		return err
	}
	p.line = fmt.Sprintf("hc595%s chain=%d color=%s", pins, len(chain), d.outputColour(p, chain))
	d.checkChain(p, chain, "SHCP STCP MR OE", "")
	if d.nets.source(e, "OE") == supply || d.nets.source(e, "MR") == ground {
		return errors.New("its OE is tied high or its MR low, so it would never light")
	}
	return nil
}

// outputColour is the colour of the first LED on a chain of shift registers.
func (d *diagram) outputColour(p *entry, chain []*element) string {
	var colours []string
	onOutput := d.outputNets(chain)
	for _, e := range d.Parts {
		if e.kind == part.LED && onOutput[d.nets.of(e, "A")] {
			colours = append(colours, new(entry).colour(lightOf(e))) // the LED has its own note
		}
	}
	if len(slices.Compact(slices.Clone(colours))) > 1 {
		p.note("has all its LEDs shown in the colour of the first")
	}
	return append(colours, "red")[0]
}

// checkChain notes the first part in a chain that differs from its head in some pins or attributes.
func (d *diagram) checkChain(p *entry, chain []*element, pins, attrs string) {
	head, difference := chain[0], ""
	for _, e := range chain[1:] {
		for pin := range strings.FieldsSeq(pins) {
			if d.follow(e, pin) != d.follow(head, pin) {
				difference = cmp.Or(difference, fmt.Sprintf("the %s of %.40s", pin, e.ID))
			}
		}
		for name := range strings.FieldsSeq(attrs) {
			if e.attr(name) != head.attr(name) {
				difference = cmp.Or(difference, fmt.Sprintf("the %s of %.40s", name, e.ID))
			}
		}
		if e.kind != part.HC595 && numberOf(e.Rotate) != numberOf(head.Rotate) {
			difference = cmp.Or(difference, fmt.Sprintf("the rotation of %.40s", e.ID))
		}
	}
	if difference != "" {
		p.note("starts a chain whose parts are all taken to be like it, though " + difference + " differs")
	}
}

// chainFrom lists a part and the parts of its kind that it shifts into. It is nil if the part is
// itself further down a chain.
func (d *diagram) chainFrom(first *element, in, out string) []*element {
	find := func(pin string, net terminal) int {
		return slices.IndexFunc(d.Parts, func(e *element) bool { return e.kind == first.kind && d.nets.of(e, pin) == net })
	}
	if find(out, d.nets.of(first, in)) >= 0 {
		return nil
	}
	chain := []*element{first}
	for {
		next := find(in, d.nets.of(chain[len(chain)-1], out))
		if next < 0 || slices.Contains(chain, d.Parts[next]) { // wires may make a loop
			break
		}
		chain = append(chain, d.Parts[next])
	}
	return chain
}

func (d *diagram) led(e *element, p *entry) error {
	colour := p.colour(lightOf(e))
	switch anode, cathode := d.follow(e, "A"), d.follow(e, "C"); {
	case anode.isPin() && cathode == ground:
		p.line = fmt.Sprintf("led pin=%s color=%s", anode, colour)
	case anode == supply && cathode.isPin():
		p.line = fmt.Sprintf("led pin=%s color=%s to=supply", cathode, colour)
	case anode == ground && cathode.isPin(), anode.isPin() && cathode == supply:
		return errors.New("it is the wrong way round, and would never light")
	case cathode == ground && d.onOutput[d.nets.of(e, "A")]: // a shift register's outputs are shown as LEDs already
	default:
		return errNoRail
	}
	return nil
}

func lightOf(led *element) string { return cmp.Or(led.attr("lightColor"), led.attr("color")) }

// outputNets has the nets that the outputs of the shift registers among some parts lead to.
func (d *diagram) outputNets(parts []*element) map[terminal]bool {
	var outputs []terminal
	for _, e := range parts {
		if e.kind != part.HC595 {
			continue
		}
		for pin := range strings.FieldsSeq(shiftRegisterOutputs) {
			outputs = append(outputs, d.nets.of(e, pin))
		}
	}
	reached := map[terminal]bool{}
	for _, net := range d.nets.reach(outputs...) {
		reached[net] = true
	}
	return reached
}

// colourAliases are Wokwi's other names for the colours that the grammar has.
var colourAliases = map[string]string{"": "red", "limegreen": "green", "lime": "green"}

// colour turns a CSS colour into the grammar's. A colour that the grammar has no name for is given
// in hexadecimal, at full brightness, since it is the colour of a light.
func (p *entry) colour(css string) string {
	css = strings.ToLower(css)
	name := cmp.Or(colourAliases[css], css)
	if slices.ContainsFunc(part.Colours, func(c part.Named[sim.RGB]) bool { return c.Name == name }) {
		return name
	}
	digits := strings.TrimPrefix(css, "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	rgb, err := hex.DecodeString(digits)
	if named, known := colornames.Map[css]; known {
		rgb, err = []byte{named.R, named.G, named.B}, nil
	}
	if err != nil || len(rgb) != 3 || slices.Max(rgb) == 0 {
		p.note(fmt.Sprintf("is shown red, not %.20q", css))
		return "red"
	}
	brightest := int(slices.Max(rgb))
	for i, level := range rgb {
		rgb[i] = byte(int(level) * 255 / brightest)
	}
	return hex.EncodeToString(rgb)
}

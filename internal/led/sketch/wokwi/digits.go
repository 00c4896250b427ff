package wokwi

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/led/part"
)

// digits describes a seven-segment display, whose lines may be on pins or on the outputs of shift registers.
func (d *diagram) digits(e *element, p *entry) error {
	count, err := strconv.ParseUint(cmp.Or(e.attr("digits"), "1"), 10, 8)
	if err != nil || count < 1 || count > 4 {
		return fmt.Errorf("it cannot have %.20q digits", e.attr("digits"))
	}
	commons := []string{"DIG1", "DIG2", "DIG3", "DIG4"}[:count]
	if count == 1 {
		commons = []string{"COM"}
	}
	if count == 1 && d.lineOn(e, "COM") == "" { // it is on a rail
		commons = nil
	}
	segments := strings.Fields("A B C D E F G")
	if d.lineOn(e, "DP") != "" {
		segments = append(segments, "DP")
	}
	digitLines, digitsErr := d.linesOn(e, "digits", commons)
	segmentLines, segmentsErr := d.linesOn(e, "segments", segments)
	levels := "select=high light=low"
	if strings.EqualFold(e.attr("common"), "cathode") {
		levels = "select=low light=high"
	}
	p.line = fmt.Sprintf("multiplex%s%s %s color=%s", digitLines, segmentLines, levels, p.colour(e.attr("color")))
	return cmp.Or(digitsErr, segmentsErr)
}

// linesOn returns " KEY=LINES" for some terminals, or "" if there are none.
func (d *diagram) linesOn(e *element, key string, terminals []string) (string, error) {
	var lines []string
	for _, terminal := range terminals {
		line := d.lineOn(e, terminal)
		if line == "" {
			return "", errUnconnected(terminal)
		}
		lines = append(lines, line)
	}
	if lines == nil {
		return "", nil
	}
	return " " + key + "=" + strings.Join(lines, ","), nil
}

// lineOn returns the Arduino's pin or the shift register's output that a terminal leads to, or "".
func (d *diagram) lineOn(e *element, terminal string) string {
	if s := d.follow(e, terminal); s.isPin() {
		return string(s)
	}
	for _, net := range d.nets.reach(d.nets.of(e, terminal)) {
		if output, found := d.outputNumbers()[net]; found {
			return part.OutputNet(output)
		}
	}
	return ""
}

// outputNumbers numbers the nets on the shift registers' outputs, as the grammar does.
func (d *diagram) outputNumbers() map[terminal]int {
	if d.outputs != nil {
		return d.outputs
	}
	d.outputs = map[terminal]int{}
	next := 0
	for _, head := range d.Parts {
		if head.kind != part.HC595 {
			continue
		}
		for _, chip := range d.chainFrom(head, "DS", "Q7S") {
			for pin := range strings.FieldsSeq(shiftRegisterOutputs) {
				d.outputs[d.nets.of(chip, pin)] = next
				next++
			}
		}
	}
	return d.outputs
}

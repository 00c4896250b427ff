// Package wokwi reads the diagram.json of a Wokwi project. It follows each part's wires
// to the Arduino, through breadboards and resistors, and describes the part in the
// grammar of package circuit.
package wokwi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tetris/internal/led/avr"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/textfile"
)

// Limits on a diagram.
const (
	maxParts       = 1000
	maxConnections = 10_000
)

// Diagram is what a file says besides its parts.
type Diagram struct {
	// Frequency is the Arduino's attribute of that name, such as "8m", or empty.
	Frequency string
	// Notes name each part, wire and attribute that was left out or changed.
	Notes []string
}

// entry is what became of one of the diagram's parts, of a chain of them, or of a wire.
type entry struct {
	id, wokwiType string
	// line describes the part in the grammar, unless err says why it cannot be used. caveat tells what was lost of it.
	line, caveat string
	err          error
}

func (p *entry) note(text string) {
	if p.caveat != "" {
		p.caveat += "; it "
	}
	p.caveat += text
}

// element is a part as the file has it.
type element struct {
	Type, ID string
	// People write numbers as strings too.
	Top, Left, Rotate any
	Attrs             map[string]any

	// read and followed are the attributes and the pins that have been taken into account.
	read, followed []string
	leftOut        bool
	// kind is nil if the element is not modelled as a part.
	kind *part.Kind
}

func (e *element) attr(name string) string {
	e.read = append(e.read, name)
	return textOf(e.Attrs[name])
}

// degrees is how far the element is turned clockwise, from 0 up to 360.
func (e *element) degrees() float64 { return math.Mod(math.Mod(numberOf(e.Rotate), 360)+360, 360) }

// numberOf is 0 for anything but a number.
func numberOf(value any) float64 {
	n, _ := textfile.ParseDecimal(textOf(value))
	return n
}

func textOf(value any) string {
	switch value := value.(type) {
	case string:
		return strings.TrimSpace(norm.NFKC.String(value))
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

// diagram is a file being read.
type diagram struct {
	Parts []*element
	// Connections are two ends, then a colour and a route.
	Connections [][]any

	board *avr.Arduino
	// pinLabels are the board's pins as a diagram names them, and rxd and txd are those of the serial port.
	pinLabels []string
	rxd, txd  source

	arduino *element
	byID    map[string]*element
	nets    *nets
	// ends lists each terminal that has a connection, once. wired is the same terminals as a set.
	ends  []terminal
	wired map[terminal]bool
	// onOutput has the nets that any shift register drives.
	onOutput map[terminal]bool
	// outputs is nil until outputNumbers has been called.
	outputs map[terminal]int
	// pulls has the resistors that are already part of a button's line.
	pulls map[pull]bool
	// names has the names that inputs have taken. The first stick or knob needs no name.
	names             map[string]bool
	hasUnnamedControl bool
}

// pull is a resistor from a pin to a rail.
type pull struct{ pin, rail source }

// Read adds the parts of a diagram, in UTF-8 text, to a wiring. It goes on without a part
// that it cannot use, since the diagram was made for another simulator. The name is for messages.
func Read(w *circuit.Wiring, name string, text []byte) (*Diagram, error) {
	d := &diagram{names: map[string]bool{}, byID: map[string]*element{}, wired: map[terminal]bool{}, pulls: map[pull]bool{}}
	if err := json.Unmarshal(text, d); err != nil {
		return nil, locate(name, text, err)
	}
	if err := d.connect(w); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	found := &Diagram{Frequency: d.arduino.attr("frequency")}
	for _, p := range slices.Concat(d.elements(), d.links(), d.unfollowedWires(), d.strayEnds()) {
		if p.err == nil && p.line != "" {
			p.err = w.Add(p.line)
		}
		if p.err != nil {
			p.caveat = "is left out: " + p.err.Error()
		}
		if p.caveat != "" {
			found.Notes = append(found.Notes, fmt.Sprintf("%.40s (%.40s) %s", p.id, p.wokwiType, p.caveat))
		}
	}
	if unread := d.unreadAttributes(); unread != nil {
		found.Notes = append(found.Notes, "these attributes have no effect here: "+strings.Join(unread, ", "))
	}
	return found, nil
}

// findArduino takes the first element that can be the wiring's Arduino, since one type may stand for
// boards with different processors. Failing that, the diagram's first Arduino is chosen.
func (d *diagram) findArduino(w *circuit.Wiring) error {
	d.board = w.Arduino
	i := slices.IndexFunc(d.Parts, func(e *element) bool { return slices.Contains(d.board.WokwiTypes, e.Type) })
	if i < 0 {
		i = slices.IndexFunc(d.Parts, func(e *element) bool { return arduinoOf(e) != nil })
		if i < 0 {
			return fmt.Errorf("there is no %s among its parts", strings.Join(slices.Concat(avr.Uno.WokwiTypes, avr.Mega.WokwiTypes), " or "))
		}
		d.board = arduinoOf(d.Parts[i])
	}
	d.arduino = d.Parts[i]
	for _, net := range d.board.Nets() {
		d.pinLabels = append(d.pinLabels, avr.Label(net))
	}
	rxd, txd := d.board.SerialPins()
	d.rxd, d.txd = source(d.pinLabels[rxd]), source(d.pinLabels[txd])
	return w.Choose(d.board)
}

// elements returns an entry for each of the diagram's parts.
func (d *diagram) elements() (entries []entry) {
	// Digits may be on the outputs of shift registers, which must come before them.
	parts := slices.Clone(d.Parts)
	slices.SortStableFunc(parts, func(a, b *element) int { return cmp.Compare(rank(a), rank(b)) })
	for _, e := range parts {
		p := entry{id: e.ID, wokwiType: e.Type}
		switch {
		case e.kind != nil:
			p.err = d.describe(e, &p)
		case e == d.arduino, isWiring(e.Type):
		case arduinoOf(e) != nil:
			p.err = errors.New("only the first Arduino is run")
		default:
			p.err = errors.New("there is no model of it")
		}
		e.leftOut, entries = p.err != nil, append(entries, p)
	}
	return entries
}

func rank(e *element) int {
	if e.kind == part.Multiplex {
		return 1
	}
	return 0
}

// locate gives a JSON error its line.
func locate(name string, text []byte, err error) error {
	offset := int64(len(text))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset, err = mismatch.Offset, fmt.Errorf("%q cannot be a JSON %.40s", strings.ToLower(mismatch.Field), mismatch.Value)
	}
	read := text[:min(max(offset-1, 0), int64(len(text)))]
	return fmt.Errorf("%s:%d: %w", name, 1+bytes.Count(read, []byte("\n")), err)
}

// arduinoOf returns the first board that has an element's type, or nil.
func arduinoOf(e *element) *avr.Arduino {
	for _, a := range avr.Arduinos {
		if slices.Contains(a.WokwiTypes, e.Type) {
			return a
		}
	}
	return nil
}

// isWiring reports whether a type only joins other parts, is a label, or is the remote that goes with a receiver.
func isWiring(kind string) bool {
	return strings.HasPrefix(kind, "wokwi-breadboard") ||
		slices.Contains([]string{resistorType, groundType, supplyType, "wokwi-junction", "wokwi-text", "wokwi-ir-remote"}, kind)
}

// connect checks the diagram as a whole, puts the wiring on its Arduino, and works out its nets.
func (d *diagram) connect(w *circuit.Wiring) error {
	switch {
	case len(d.Parts) > maxParts:
		return fmt.Errorf("there are more than %d parts", maxParts)
	case len(d.Connections) > maxConnections:
		return fmt.Errorf("there are more than %d connections", maxConnections)
	}
	for i, e := range d.Parts {
		switch {
		case e == nil || e.ID == "" || e.Type == "":
			return fmt.Errorf(`part %d needs an "id" and a "type"`, i+1)
		case d.byID[e.ID] != nil:
			return fmt.Errorf("two parts have the id %.40q", e.ID)
		}
		d.byID[e.ID], e.kind = e, kindOf(e.Type)
	}
	if err := d.findArduino(w); err != nil {
		return err
	}
	d.nets = newNets()
	sda, scl := d.board.TWIPins()
	d.nets.join(terminal{d.arduino.ID, "SDA"}, terminal{d.arduino.ID, d.pinLabels[sda]})
	d.nets.join(terminal{d.arduino.ID, "SCL"}, terminal{d.arduino.ID, d.pinLabels[scl]})
	for i, c := range d.Connections {
		from, fromOK := parseEnd(c, 0)
		to, toOK := parseEnd(c, 1)
		if !fromOK || !toOK {
			return fmt.Errorf(`connection %d must start with two ends, such as "uno:13", "led1:A"`, i+1)
		}
		d.nets.join(from, to)
		for _, end := range []terminal{from, to} {
			if !d.wired[end] {
				d.wired[end], d.ends = true, append(d.ends, end)
			}
		}
	}
	d.nets.label(d.arduino, d.pinLabels, d.Parts)
	d.onOutput = d.outputNets(d.Parts)
	return nil
}

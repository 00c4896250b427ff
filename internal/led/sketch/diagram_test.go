package sketch_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/sketch"

	"github.com/google/go-cmp/cmp"
)

func TestADiagramIsFollowedThroughResistorsAndBreadboards(t *testing.T) {
	file := sketch.New("")
	if err := file.AddWiring("testdata/diagram.json"); err != nil {
		t.Fatal(err)
	}
	const want = `part max7219 din=11 clk=13 cs=10 chain=4 layout=fc16 rows=2
part hc595 din=11 clk=13 latch=9 chain=2
part led pin=3 color=green
part button name=fire pin=2 key=space to=supply
part button name=btn2 pin=4 key=up pullup=yes
part stick x=A0 y=A1 left=high up=high
part pot name=speed pin=A7 start=300
part buzzer pin=8
part keypad rows=5,6 columns=A2,A3,A4
testdata/diagram.json: backwards (wokwi-led) is left out: it is the wrong way round, and would never light
testdata/diagram.json: arm` + "\uFFFD" + `[2J (wokwi-servo) is left out: there is no model of it`
	if diff := cmp.Diff(want, file.Lines()+strings.Join(file.Notes, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestDigitsAKnobAndARemoteInADiagram(t *testing.T) {
	var wires []string
	for ends := range strings.FieldsSeq(`uno:11,sr:DS uno:13,sr:SHCP uno:12,sr:STCP sr:Q7,r:1 r:2,seg:A sr:Q6,seg:B sr:Q5,seg:C sr:Q4,seg:D
		sr:Q3,seg:E sr:Q2,seg:F sr:Q1,seg:G uno:9,seg:DIG1 uno:8,seg:DIG2 uno:2,knob:CLK uno:3,knob:DT uno:4,knob:SW uno:5,eye:DAT`) {
		wires = append(wires, `["`+strings.ReplaceAll(ends, ",", `","`)+`"]`)
	}
	file, err := parseWiring("d.json", []byte(`{"parts": [{"type": "wokwi-arduino-uno", "id": "uno"},
		{"type": "wokwi-7segment", "id": "seg", "attrs": {"digits": "2", "common": "cathode"}}, {"type": "wokwi-74hc595", "id": "sr"},
		{"type": "wokwi-resistor", "id": "r"}, {"type": "wokwi-ky-040", "id": "knob"}, {"type": "wokwi-ir-receiver", "id": "eye"},
		{"type": "wokwi-ir-remote", "id": "remote"}], "connections": [`+strings.Join(wires, ",")+`]}`))
	if err != nil {
		t.Fatal(err)
	}
	const want = `part hc595 din=11 clk=13 latch=12
part encoder clk=2 dt=3 button=4
part ir pin=5
part multiplex digits=9,8 segments=Q7-Q1 select=low light=high
`
	if diff := cmp.Diff(want, file.Lines()+strings.Join(file.Notes, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultyDiagramIsRefusedWithItsCause(t *testing.T) {
	const uno = `{"type": "wokwi-arduino-uno", "id": "uno"}`
	for text, cause := range map[string]string{
		"{\n\"parts\": [\n,]}": "d.json:3: invalid character ','",
		"{\n\"parts\": 3}":     `d.json:2: "parts" cannot be a JSON number`,
		`{"parts": [null]}`:    `part 1 needs an "id" and a "type"`,
		`{"parts": [{"type": "wokwi-attiny85", "id": "m"}]}`:         "there is no wokwi-arduino-uno",
		`{"parts": [` + uno + `,` + uno + `]}`:                       `two parts have the id "uno"`,
		`{"parts": [` + uno + `], "connections": [["uno:1"]]}`:       "connection 1 must start with two ends",
		`{"parts": [` + strings.Repeat("{},", 1000) + `{}]}`:         "more than 1000 parts",
		`{"connections": [` + strings.Repeat("[],", 10_000) + `[]]}`: "more than 10000 connections",
	} {
		if _, err := parseWiring("d.json", []byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func FuzzDiagram(f *testing.F) {
	sample, err := os.ReadFile("testdata/diagram.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(checkFile)
}

// diagramOf writes a diagram with an Uno. Each part is "TYPE ID", perhaps with its attributes
// in JSON, and each connection is two ends with a space between.
func diagramOf(parts []string, connections string) []byte {
	list, wires := []string{`{"type": "wokwi-arduino-uno", "id": "uno"}`}, []string{}
	for _, part := range parts {
		words := append(strings.SplitN(part, " ", 3), "{}")
		list = append(list, fmt.Sprintf(`{"type": "wokwi-%s", "id": %q, "attrs": %s}`, words[0], words[1], words[2]))
	}
	for ends := range slices.Chunk(strings.Fields(strings.ReplaceAll(connections, ",", " ")), 2) {
		wires = append(wires, fmt.Sprintf("[%q, %q]", ends[0], ends[1]))
	}
	return fmt.Appendf(nil, `{"parts": [%s], "connections": [%s]}`, strings.Join(list, ","), strings.Join(wires, ","))
}

func TestEveryWireAndAttributeIsHonouredOrNamed(t *testing.T) {
	const (
		matrix   = "uno:11 m:DIN, uno:13 m:CLK, uno:10 m:CS,"
		register = "uno:2 sr:DS, uno:3 sr:SHCP, uno:4 sr:STCP,"
		keypad   = "uno:2 k:R1, uno:3 k:R2, uno:4 k:C1, uno:5 k:C2,"
		led      = "uno:3 l:A, l:C uno:GND.1"
	)
	for _, c := range []struct{ parts, connections, want, warning string }{
		{"", "uno:5 uno:7", "wire pin=5 to=7", ""},
		{"", "uno:5 uno:GND.2, uno:A0 uno:5V", "wire pin=5 to=ground\npart wire pin=A0 to=supply", ""},
		{"resistor r", "uno:5 r:1, r:2 uno:5V", "resistor pin=5 to=supply", ""},
		{"resistor r", "uno:5 r:1, r:2 uno:6", "wire pin=5 to=6", "taken for a plain wire"},
		{"resistor r; resistor s", "uno:A0 r:1, r:2 uno:5V, uno:A0 s:1, s:2 uno:GND", "", "voltage divider"},
		{"", "uno:0 uno:1", "wire pin=0 to=1", "not what Serial sends"},
		{"", "uno:A0 uno:3.3V", "wire pin=A0 to=supply", "not 3.3 V"},
		{"", "uno:5 uno:RESET", "", "uno:RESET (wire) is left out"},
		{"", "uno:5V uno:GND.1", "", "shorts the supply"},
		{"", "uno:5 uno:14", "", "uno:14 (wire) is left out: the part has no such pin"},
		{"", "uno:5 ghost:1", "", "there is no such part"},
		{"", "uno:5 $serialMonitor:RX", "", "always on pins 0 and 1"},
		{"arduino-nano two", "", "", "only the first Arduino"},
		{`max7219-matrix m {"color": "green"}`, matrix, "max7219 din=11 clk=13 cs=10 layout=parola color=green", ""},
		{"max7219-matrix m", matrix + "m:DOUT uno:12", "max7219 din=11 clk=13 cs=10 layout=parola", "m:DOUT (wire) is left out"},
		{"max7219-matrix m; max7219-matrix n", matrix + "m:DOUT n:DIN, uno:13 n:CLK, uno:9 n:CS", "max7219 din=11 clk=13 cs=10 chain=2 layout=parola", "the CS of n differs"},
		{`74hc595 sr; led l {"color": "blue"}`, register + "sr:Q1 l:A, l:C uno:GND", "hc595 din=2 clk=3 latch=4 color=blue", ""},
		{"74hc595 sr", register + "sr:OE uno:5V", "", "never light"},
		{`led l {"color": "#088"}`, led, "led pin=3 color=00ffff", ""},
		{`led l {"color": "white", "lightColor": "Gold"}`, led, "led pin=3 color=ffd700", ""},
		{`led l {"color": "black"}`, led, "led pin=3", "is shown red"},
		{`pushbutton b {"color": "green", "bounce": "0"}`, "uno:2 b:1.l, b:2.r uno:GND", "button name=b pin=2", "no effect here: color (b)"},
		{`membrane-keypad k {"keys": ["7", "↑", "", "", "A", "#"]}`, keypad, "keypad rows=2,3 columns=4,5 keys=7,up,a,-", `the keys "#"`},
		{"membrane-keypad k", keypad + "uno:6 k:R4", "keypad rows=2,3 columns=4,5", "k:R4 (wire) is left out"},
	} {
		text := diagramOf(strings.FieldsFunc(strings.ReplaceAll(c.parts, "; ", ";"), func(r rune) bool { return r == ';' }), c.connections)
		file, err := parseWiring("f", text)
		got := strings.TrimSpace(strings.TrimPrefix(file.Lines(), "part"))
		if err != nil || got != c.want || len(file.Notes) != min(len(c.warning), 1) || !strings.Contains(strings.Join(file.Notes, ""), c.warning) {
			t.Errorf("%s %s:\n got %q, %q (%v)\nwant %q, %q", c.parts, c.connections, got, file.Notes, err, c.want, c.warning)
		}
		checkFile(t, text)
	}
}

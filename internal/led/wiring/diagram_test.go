package wiring_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/led/wiring"
)

func TestADiagramIsFollowedThroughResistorsAndBreadboards(t *testing.T) {
	parts, warnings, err := wiring.Load("testdata/diagram.json")
	if err != nil {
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
testdata/diagram.json: lcd` + "\uFFFD" + `[2J (wokwi-lcd1602) is left out: there is no model of it`
	if diff := cmp.Diff(want, parts.String()+strings.Join(warnings, "\n")); diff != "" {
		t.Error(diff)
	}
}

func TestAFaultyDiagramIsRefusedWithItsCause(t *testing.T) {
	const uno = `{"type": "wokwi-arduino-uno", "id": "uno"}`
	for text, cause := range map[string]string{
		"{\n\"parts\": [\n,]}": "d.json:3: invalid character ','",
		"{\n\"parts\": 3}":     `d.json:2: "parts" cannot be a JSON number`,
		`{"parts": [null]}`:    `part 1 needs an "id" and a "type"`,
		`{"parts": [{"type": "wokwi-arduino-mega", "id": "m"}]}`:     "there is no wokwi-arduino-uno",
		`{"parts": [` + uno + `,` + uno + `]}`:                       `two parts have the id "uno"`,
		`{"parts": [` + uno + `], "connections": [["uno:1"]]}`:       "connection 1 must start with two ends",
		`{"parts": [` + strings.Repeat("{},", 1000) + `{}]}`:         "more than 1000 parts",
		`{"connections": [` + strings.Repeat("[],", 10_000) + `[]]}`: "more than 10000 connections",
	} {
		if _, _, err := wiring.ParseFile("d.json", []byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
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

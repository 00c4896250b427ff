package sketch_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestColourDisplaysInADiagram(t *testing.T) {
	const toA, aToB = `["uno:6", "a:DIN"]`, `["uno:6", "a:DIN"], ["a:DOUT", "b:DIN"]`
	element := func(kind, id, rest string) string {
		return fmt.Sprintf(`{"type": "wokwi-%s", "id": %q, %s}`, kind, id, rest)
	}
	for _, c := range []struct {
		parts             []string
		wires, want, note string
	}{
		{[]string{element("neopixel", "a", `"top": 0`), element("led-strip", "b", `"left": 30`)}, aToB, "ws2812 din=6 size=9", ""},
		{[]string{element("led-ring", "a", `"attrs": {"pixels": "12"}`)}, toA, "ws2812 din=6 size=12", "in straight lines"},
		{
			[]string{element("led-matrix", "a", `"rotate": 90, "attrs": {"rows": "10", "cols": "20", "layout": "serpentine"}`)},
			toA, "ws2812 din=6 size=20x10 layout=snake-rows rotate=90", "",
		},
		{[]string{element("led-matrix", "a", `"top": 0`), element("led-matrix", "b", `"top": 200`)}, aToB, "ws2812 din=6 size=8x16", ""},
		{[]string{element("led-matrix", "a", `"top": 0`), element("led-matrix", "b", `"left": 200`)}, aToB, "ws2812 din=6 size=128", "in straight lines"},
		{
			[]string{element("led-strip", "a", `"top": 30`), element("led-strip", "b", `"rotate": 180`)},
			aToB, "ws2812 din=6 size=8x2 layout=snake-rows start=bottom-left", "",
		},
		{[]string{element("led-strip", "a", `"attrs": {"pixels": "many"}`)}, toA, "", `the pixels of a, "many", is not a whole number`},
		{
			[]string{element("ili9341", "a", `"rotate": 270`)},
			`["uno:11", "a:MOSI"], ["uno:13", "a:SCK"], ["uno:12", "a:MISO"], ["uno:9", "a:D/C"], ["uno:10", "a:CS"], ["uno:5V", "a:LED"]`,
			"ili9341 din=11 clk=13 miso=12 dc=9 cs=10 panel=240x320 rotate=270", "",
		},
	} {
		text := fmt.Appendf(nil, `{"parts": [{"type": "wokwi-arduino-uno", "id": "uno"}, %s], "connections": [%s]}`, strings.Join(c.parts, ","), c.wires)
		s, err := parseWiring("f", text)
		got, notes := strings.TrimSpace(strings.TrimPrefix(s.Lines(), "part")), strings.Join(s.Notes, "\n")
		if err != nil || got != c.want || (notes == "") != (c.note == "") || !strings.Contains(notes, c.note) {
			t.Errorf("%s:\n got %q, %q (%v)\nwant %q, %q", c.parts, got, notes, err, c.want, c.note)
		}
		checkFile(t, text)
	}
}

func TestMistakesInColourDisplaysAreNamed(t *testing.T) {
	const panel = "hub75 r1=2 g1=3 b1=4 r2=5 g2=6 b2=7 a=A0 b=A1 c=A2 clk=8 lat=10"
	for line, cause := range map[string]string{
		"ws2812 din=6 size=0":                                "is not a strip's length or WIDTHxHEIGHT",
		"ws2812 din=6 size=99x99":                            "1 to 4096 LEDs",
		"ws2812 din=6 order=rrr":                             "is not one of grb",
		panel + " size=32x32":                                "a panel of 32 rows has the address pins a, b, c and d",
		panel + " e=A3":                                      "a panel of 32 rows has the address pins a, b, c and d",
		panel + " size=30x16":                                "is not one of 32x16",
		"ili9341 dc=2":                                       "it needs din=PIN",
		"ili9341 wr=3 dc=2":                                  "it needs data=PIN",
		"ili9341 data=4,5 wr=3 dc=2":                         "it needs 8 pins",
		"ili9341 data=4,5,6,7,8,9,10,11 wr=3 dc=2 din=12":    "din",
		"ili9341 din=11 clk=13 dc=2 panel=320x480+0+0@48":    "does not lie within the RAM, which is 240 by 320",
		"ili9341 din=11 clk=13 dc=2 panel=1x1+0+0@0/132x132": "a panel may end in /ips or /240x320",
	} {
		if _, err := parseWiring("f", []byte("\n"+line)); err == nil || !strings.HasPrefix(err.Error(), "f:2: ") || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", line, err, cause)
		}
	}
}

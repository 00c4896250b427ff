package sketch_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/led/board"
	"tetris/internal/led/capture"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/led/vcd"
	"tetris/internal/testkit/avrtest"
)

// loadProgram compiles C for an Uno. With no parts, they are guessed.
func loadProgram(t *testing.T, source string, parts ...string) (*sketch.Sketch, *board.Board) {
	t.Helper()
	s := sketch.New(avrtest.Compile(t, "atmega328p", source))
	if err := s.AddLines("parts", strings.Join(parts, "\n")); err != nil {
		t.Fatal(err)
	}
	if err := s.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	design, err := s.NewBoard()
	if err != nil {
		t.Fatal(err)
	}
	return s, design
}

func TestTheTWIWritesAndReadsAlikeInEdgesAndInWholeBytes(t *testing.T) {
	t.Parallel()
	_, design := loadProgram(t, `#include "redraw/twowire.h"
		static void say(uint8_t value) { while (!(UCSR0A & 1 << UDRE0)) {} UDR0 = value; }
		int main(void) {
			UCSR0B = 1 << TXEN0;
			transfer("\xE0\x00\x5A\xC3");
			TCCR1B = 1;
			start(); say(TWSR); send(0xE0); say(TWSR); send(0); say(TWSR);
			start(); say(TWSR); send(0xE1); say(TWSR);
			step(1 << TWEA); say(TWSR); say(TWDR); step(0); say(TWSR); say(TWDR);
			start(); send(0xD0); say(TWSR); send(0); say(TWSR); start(); send(0xD1); say(TWSR);
			stop(); say(TWCR & 1 << TWSTO); while (TWCR & 1 << TWSTO) {} say(TWSR);
			say(TCNT1L); say(TCNT1H);
			for (;;) {}
		}`, "ht16k33")
	var said [2][]byte
	for i := range said {
		running := design.PowerOn(board.Options{})
		var warnings []string
		running.OnWarning = func(w sim.Warning) { warnings = append(warnings, w.Text) }
		sketch.ProcessorOf(running).OnSerial = func(b byte) { said[i] = append(said[i], b) }
		if i == 1 {
			running.Trace(func(*sim.Wire) {})
		}
		running.Processor.RunUntil(10 * sim.Millisecond)
		if len(warnings) != 1 || !strings.Contains(warnings[0], "nothing answers at address 0x68") {
			t.Errorf("the warnings are %q", warnings)
		}
	}
	want := []byte{0x08, 0x18, 0x28, 0x10, 0x40, 0x50, 0x5A, 0x58, 0xC3, 0x20, 0x30, 0x48, 0x10, 0xF8}
	if !bytes.HasPrefix(said[0], want) || !bytes.Equal(said[0], said[1]) {
		t.Errorf("whole bytes give % X, and edges % X; want % X and the time", said[0], said[1], want)
	}
}

// Each program is guessed, run in whole bytes and in edges, and decoded from its pins.
func TestSmallDisplaysFromAProgramToACapture(t *testing.T) {
	t.Parallel()
	for file, c := range map[string]struct{ part, pins string }{
		"oled.c":         {"ssd1306 sda=A4 scl=A5 address=0x3C size=128x64", "sda=A4 scl=A5"},
		"oled_pins.c":    {"ssd1306 sda=2 scl=3 address=0x3C size=128x64", "sda=D2 scl=D3"},
		"oled_spi.c":     {"ssd1306 din=11 clk=13 dc=9 size=128x64", "din=D11 clk=D13 dc=D9"},
		"pcd8544.c":      {"pcd8544 din=11 clk=13 dc=9", "din=D11 clk=D13 dc=D9"},
		"lcd.c":          {"hd44780 rs=2 e=3 d4=4 d5=5 d6=6 d7=7 size=16x2", "rs=D2 e=D3 d4=D4 d5=D5 d6=D6 d7=D7"},
		"lcd_backpack.c": {"hd44780 sda=A4 scl=A5 address=0x27 size=16x2", "sda=A4 scl=A5"},
		"ht16k33.c":      {"ht16k33 sda=A4 scl=A5 address=0x70 layout=16x8", "sda=A4 scl=A5"},
		"tm1637.c":       {"tm1637 clk=3 dio=2", "dio=D2 clk=D3"},
	} {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			// The watchdog's interrupt ends the program, which keeps the trial short.
			s, design := loadProgram(t, fmt.Sprintf(`#include "redraw/%s"
				#include <avr/interrupt.h>
				ISR(WDT_vect) { for (;;) {} }
				__attribute__((constructor)) void stopSoon(void) { WDTCSR = 0x18; WDTCSR = 0x41; sei(); }`, file))
			if got := strings.TrimSpace(s.Lines()); got != "part "+c.part {
				t.Fatalf("the guess is %q, with the notes %q", got, s.Notes)
			}
			const end = 21_234 * sim.Microsecond
			var pins bytes.Buffer
			whole, traced := design.PowerOn(board.Options{}), design.PowerOn(board.Options{})
			whole.OnWarning = func(w sim.Warning) { t.Error(w) }
			writer := vcd.NewWriter(&pins, traced.Kernel, "uno", traced.Resolution())
			whole.Processor.RunUntil(end)
			traced.Processor.RunUntil(end)
			if err := writer.Close(); err != nil {
				t.Fatal(err)
			}
			want := whole.Picture()
			if !slices.ContainsFunc(want, func(row string) bool { return strings.Trim(row, ".| ") != "" }) {
				t.Error("the display is blank")
			}
			named := capture.Options{Chip: s.Parts[0].Kind}
			for pin := range strings.FieldsSeq(c.pins) {
				name, signal, _ := strings.Cut(pin, "=")
				named.Pins = append(named.Pins, capture.Pin{Name: name, Signal: signal})
			}
			for how, got := range map[string]board.Picture{
				"in edges": traced.Picture(), "decoded": decoded(t, pins.Bytes(), named),
				"decoded as its board": decoded(t, pins.Bytes(), capture.BoardOptions(design)),
			} {
				if diff := cmp.Diff(want, got); diff != "" {
					t.Errorf("%s:\n%s", how, diff)
				}
			}
		})
	}
}

func decoded(t *testing.T, file []byte, o capture.Options) board.Picture {
	t.Helper()
	c, err := capture.Open(bytes.NewReader(file), "pins.vcd", o)
	if err == nil {
		err = c.PlayUntil(capture.End)
	}
	if err != nil {
		t.Fatal(err)
	}
	return c.Picture()
}

func TestADiagramsSmallDisplays(t *testing.T) {
	s, err := parseWiring("diagram.json", []byte(`{"parts": [
		{"type": "wokwi-arduino-mega", "id": "mega"},
		{"type": "board-ssd1306", "id": "oled", "rotate": 90, "attrs": {"i2cAddress": "0x3d"}},
		{"type": "wokwi-ssd1306", "id": "old"},
		{"type": "wokwi-lcd2004", "id": "big", "attrs": {"pins": "i2c", "background": "blue", "color": "white"}},
		{"type": "wokwi-lcd1602", "id": "lcd"},
		{"type": "wokwi-tm1637-7segment", "id": "tm", "attrs": {"color": "green"}},
		{"type": "wokwi-nokia-5110-screen", "id": "nokia"}],
		"connections": [["mega:SDA", "oled:SDA"], ["mega:SCL", "oled:SCL"], ["mega:20", "old:DATA"], ["mega:21", "old:CLK"],
		["oled:SDA", "big:SDA"], ["oled:SCL", "big:SCL"], ["mega:2", "lcd:RS"], ["mega:GND.1", "lcd:RW"], ["mega:3", "lcd:E"],
		["mega:4", "lcd:D4"], ["mega:5", "lcd:D5"], ["mega:6", "lcd:D6"], ["mega:7", "lcd:D7"], ["mega:5V", "lcd:A"],
		["mega:8", "tm:CLK"], ["mega:9", "tm:DIO"], ["mega:51", "nokia:DIN"], ["mega:52", "nokia:CLK"], ["mega:10", "nokia:DC"], ["mega:11", "nokia:CE"]]}`))
	const want = `part ssd1306 sda=20 scl=21 address=0x3D size=128x64 rotate=90
part ssd1306 sda=20 scl=21 address=0x3C size=128x64
part hd44780 sda=20 scl=21 address=0x27 size=20x4 color=blue
part hd44780 rs=2 e=3 d4=4 d5=5 d6=6 d7=7 size=16x2
part tm1637 clk=8 dio=9 color=green
part pcd8544 din=51 clk=52 dc=10 cs=11
`
	if diff := cmp.Diff(want, s.Lines()); err != nil || diff != "" || s.Notes != nil {
		t.Errorf("error %v, notes %q\n%s", err, s.Notes, diff)
	}
}

package sketch_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/led/board"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/testkit/avrtest"
)

// guessed is a program on the wiring that was guessed for it, played by its keys.
type guessed struct {
	*board.Instance
	*sketch.Sketch
	t *testing.T
}

func guess(t *testing.T, source string) guessed {
	t.Helper()
	s := sketch.New(avrtest.Compile(t, "atmega328p", source))
	if err := s.Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	b, err := s.NewBoard()
	if err != nil {
		t.Fatal(err)
	}
	return guessed{b.PowerOn(board.Options{}), s, t}
}

func (g guessed) wait(d sim.Time) { g.RunUntil(g.Now() + d) }

// tap presses the control that has a key. A stick's x axis has the arrows unless the wiring says otherwise.
func (g guessed) tap(key part.Key) {
	g.t.Helper()
	for _, c := range g.Board.Controls {
		for end, value := range c.Ends() {
			keys := c.Bindings[end].Keys()
			if len(keys) == 0 && c.Name == "x" {
				keys = []part.Key{part.LeftArrow, part.RightArrow}[end:][:1]
			}
			if slices.Contains(keys, key) {
				g.Set(c.Name, value)
				g.wait(c.Tap)
				g.Set(c.Name, c.Rest)
				g.wait(c.Gap)
				return
			}
		}
	}
	g.t.Fatalf("no control has the key %v:\n%s%q", key, g.Lines(), g.Notes)
}

// shows checks that the display, once it is steady, has just one shape, with its top left corner at a place.
func (g guessed) shows(when string, corner image.Point, shape string) {
	g.t.Helper()
	want := slices.Repeat([]string{"........"}, 32)
	for y, row := range strings.Fields(shape) {
		want[corner.Y+y] = strings.Repeat(".", corner.X) + row + strings.Repeat(".", 8-corner.X-len(row))
	}
	for range 5 {
		if slices.Equal(g.Picture(), want) {
			return
		}
		g.wait(sim.Millisecond)
	}
	g.t.Fatalf("%s, it shows\n%s\nwant %s at %v, with\n%s%q", when, strings.Join(g.Picture(), "\n"), shape, corner, g.Lines(), g.Notes)
}

// randomlyWiredGame is the source of a falling game, with random pins, polarity and layout.
func randomlyWiredGame(seed uint64) string {
	rng := rand.New(rand.NewPCG(seed, 24))
	var source strings.Builder
	pins, hasStick, active := rng.Perm(12), seed%4 == 3, rng.IntN(2)
	for i, name := range strings.Fields("DIN CLK CS LEFT RIGHT TURN DROP START") {
		if name == "LEFT" && hasStick {
			pins[i] = 12 + rng.IntN(6)
		}
		fmt.Fprintf(&source, "#define %s %d\n", name, 2+pins[i])
	}
	fmt.Fprintf(&source, "#define ACTIVE %d\n#define PULLED %d\n#define STICK %d\n", active, (1-active)*rng.IntN(2), seed%4/3)
	for name := range strings.FieldsSeq("TRANSPOSE FLIP_X FLIP_Y UPWARDS") {
		fmt.Fprintf(&source, "#define %s %d\n", name, rng.IntN(2))
	}
	return source.String() + `#include "falling/falling.c"`
}

func TestAGameWithAnyPinsLayoutAndPolarityIsPlayedRightly(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			t.Log(randomlyWiredGame(seed))
			g := guess(t, randomlyWiredGame(seed))
			g.wait(sim.Second)
			g.shows("at first", image.Pt(2, 1), "### #.. ##. #.. #.. ... ... ... ### #.# ### #.. #..")
			// The piece falls by itself about every 510 ms, and each tap takes 200 ms.
			g.tap(part.Enter)
			g.tap(part.LeftArrow)
			g.shows("after Left", image.Pt(2, 0), "#. #. ##")
			g.tap(part.RightArrow)
			g.tap(part.RightArrow)
			g.shows("after Right twice", image.Pt(4, 1), "#. #. ##")
			g.tap(part.UpArrow)
			g.tap(part.DownArrow)
			g.shows("after Up and Down", image.Pt(3, 4), "### #..")
			for top := 5; top < 30; top++ {
				for g.Picture()[top-1] != "........" {
					g.wait(10 * sim.Millisecond)
				}
				g.shows("as it falls", image.Pt(3, top), "### #..")
			}
		})
	}
}

// oneModule has a MAX7219 on pins 2, 3 and 4 that shows the rows of a picture, and buttons on pins 8 to 11.
const oneModule = `#define F_CPU 16000000
#include <avr/io.h>
#include <util/delay.h>
unsigned char rows[8];
void send(unsigned word) { PORTD = 0; for (char i = 16; i--;) { PORTD = (word >> i & 1) << 2; PORTD |= 8; } PORTD = 16; }
void show(void) { for (char y = 0; y < 8; y++) send((y + 1) << 8 | rows[y]), rows[y] = 0; }
#define pressed(pin) !(PINB >> (pin - 8) & 1)
int main(void) { DDRD = 28; PORTB = 15; send(0xB07); send(0xC01); send(0x900);`

func TestAGameWhoseShapesDoNotFallIsNotTurned(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"a snake": {
			`char x[3] = {2, 1, 0}, y[3] = {3, 3, 3}, dx = 1, dy = 0;
			for (;;) { for (char i = 0; i < 20; i++, _delay_ms(10)) {
					if (pressed(8) && !dy) dx = 0, dy = 1; if (pressed(9) && !dx) dx = 1, dy = 0;
					if (pressed(10) && !dy) dx = 0, dy = 7; if (pressed(11) && !dx) dx = 7, dy = 0; }
				for (char i = 2; i; i--) x[i] = x[i - 1], y[i] = y[i - 1];
				x[0] = (x[0] + dx) % 8, y[0] = (y[0] + dy) % 8;
				for (char i = 0; i < 3; i++) rows[y[i]] |= 128 >> x[i];
				show(); } }`,
			"d8 down, d9 right, d10 up, d11 left",
		},
		"a slow snake that starts from a title and dies at the wall": {
			`PORTB = 31; for (;;) { rows[3] = 24; show(); while (!pressed(12)) {}
				for (signed char x[3] = {4, 3, 2}, y[3] = {4, 4, 4}, dx = 1, dy = 0; !((x[0] | y[0]) & 8);) {
					for (char i = 0; i < 3; i++) rows[y[i]] |= 128 >> x[i];
					show();
					for (char i = 0; i < 40; i++, _delay_ms(10)) {
						if (pressed(8) && !dy) dx = 0, dy = -1; if (pressed(9) && !dy) dx = 0, dy = 1;
						if (pressed(10) && !dx) dx = -1, dy = 0; if (pressed(11) && !dx) dx = 1, dy = 0; }
					for (char i = 2; i; i--) x[i] = x[i - 1], y[i] = y[i - 1];
					x[0] += dx, y[0] += dy; } } }`,
			"d12 enter+space, d8 up, d9 down, d10 left, d11 right",
		},
		"a runner who jumps": {
			`PORTB = 1; for (char x = 0, air = 0;; x = (x + 1) % 12, _delay_ms(100)) { if (air) air--; else if (pressed(8)) air = 4;
				rows[air ? 3 : 7] = 128; if (x < 7) rows[6] |= 1 << x, rows[7] |= 1 << x; show(); } }`,
			"d8 space",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := guess(t, oneModule+c.source)
			var keys []string
			for _, control := range g.Board.Controls {
				keys = append(keys, control.Name+" "+control.Bindings[0].String())
			}
			if got := strings.Join(keys, ", "); got != c.want || g.Format(g.Parts[0]) != "max7219 din=2 clk=3 cs=4 layout=fc16" {
				t.Errorf("the keys are %s, want %s, on an upright display:\n%s%q", got, c.want, g.Lines(), g.Notes)
			}
		})
	}
}

func TestAPieceThatFlickersAndNeedsALongPressIsPlayed(t *testing.T) {
	t.Parallel()
	g := guess(t, oneModule+`PORTB = 3;
		for (unsigned char tick = 0, x = 3, y = 0, held[2] = {};; tick++) {
			show(); _delay_ms(9);
			rows[x] = 3 << y; show(); _delay_ms(9);
			rows[x] = 3 << y, rows[x + 1] = 1 << y; show(); _delay_ms(12);
			for (char i = 0; i < 2; i++) if (!pressed(8 + i)) held[i] = 0; else if (++held[i] == 8) x += i ? x < 6 : -(x > 0), held[i] = 0;
			if (tick % 32 == 31) y = (y + 1) % 7; } }`)
	want := "part max7219 din=2 clk=3 cs=4 layout=fc16 rotate=270\npart button name=d8 pin=8 key=left tap=[2-5]..\npart button name=d9 pin=9 key=right"
	if got := g.Text(); !regexp.MustCompile(want).MatchString(got) {
		t.Errorf("the wiring is\n%swant\n%s%q", got, want, g.Notes)
	}
}

// BenchmarkGuessing works out the wiring of the project's own games, and of the compiled sketches in the list of
// paths LEDSIM_GAMES.
func BenchmarkGuessing(b *testing.B) {
	falling := avrtest.Compile(b, "atmega328p", randomlyWiredGame(0))
	paths := append([]string{"../../../docs/ledsim/snake/snake.hex", falling}, filepath.SplitList(os.Getenv("LEDSIM_GAMES"))...)
	var seconds []float64
	for b.Loop() {
		for _, path := range paths {
			began, s := time.Now(), sketch.New(path)
			s.DetectArduino()
			if err := s.Load(b.Context()); err != nil {
				b.Fatal(err)
			}
			seconds = append(seconds, time.Since(began).Seconds())
		}
	}
	slices.Sort(seconds)
	b.ReportMetric(seconds[len(seconds)/2], "median-s")
	b.ReportMetric(seconds[len(seconds)-1], "worst-s")
	b.ReportMetric(0, "ns/op")
}

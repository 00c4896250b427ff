package debuginfo_test

import (
	"maps"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/led/debuginfo"
	"tetris/internal/led/sim"
	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
)

var formats = []string{"-gdwarf-2", "-gdwarf-4", "-gstabs+"}

// boot compiles testdata/variables.cpp, and runs it as far as main.
func boot(tb testing.TB, format string) (*debuginfo.Info, *avr.MCU) {
	tb.Helper()
	p, err := avr.Uno.Load(avrtest.Compile(tb, "atmega328p", `#include "variables.cpp"`, "-xc++", "-std=gnu++11", format))
	testkit.Must(tb, err)
	mcu := avr.New(new(sim.Kernel), p, avr.Config{})
	for t := sim.Time(1); mcu.Backtrace()[0].Function != "main" && t < sim.Millisecond; t += 60 {
		mcu.RunUntil(t)
	}
	return p.Debug, mcu
}

var values = map[string]string{
	"board": "{{1, 2, 3}, {4, 5, 255}}", "board[1]": "{4, 5, 255}", "board [1] [0x2]": "255",
	"state": "PLAYING", "paused": "true", "speed": "1.5", "seed": "18446744073709551615", "letter": "'T'", "name": `"Ann #1"`,
	"game::score": "-100000", "demo::score": "7", "frames": "65535", "main::frames": "65535", "notes": "{440, 880}",
	"held": "{x = 5, y = -2, turn = 3, kick = -1, next = NULL}", "piece.kick": "-1", "piece.next->x": "5",
	"*piece.next": "{x = 5, y = -2, turn = 3, kick = -1, next = NULL}",
}

func TestValuesAreShownByTheirTypesAndCanBeExpected(t *testing.T) {
	for _, format := range formats {
		info, mcu := boot(t, format)
		for text, want := range values {
			e, err := info.Lookup(text)
			if err != nil {
				t.Errorf("%s: %v", format, err)
				continue
			}
			if got := e.Value(mcu); got != want {
				t.Errorf("%s: %s is %s, want %s", format, text, got, want)
			}
			if x, err := e.Expect(want + " # a comment"); err != nil || !x.IsMet(mcu) || x.Want != want {
				t.Errorf("%s: expecting %s = %s gives %+v, %v", format, text, want, x, err)
			}
		}
		if frames := mcu.Backtrace(); frames[0].File.Name != "variables.cpp" || frames[0].Line < 26 {
			t.Errorf("%s: main is at %v", format, frames)
		}
	}
}

func TestExpectations(t *testing.T) {
	info, mcu := boot(t, formats[0])
	for line, want := range map[string]string{
		"board = {{1,2,0b11},{4,5,0xFF}}": "met", "letter =\u00A084\u00A0# pasted": "met", "state = 1": "met", "held = {5, -2, 3, -1, 0}": "met",
		"board = {{1,2,3},{4,5,254}}": "unmet", `name = "Ann"`: "unmet", "state = OVER": "unmet", "held.next->x = 0": "unmet",
		"board[0] = {1, 2}": "want 3 values between { and }", "board[0][0] = 256": "from 0 to 255", "piece.kick = 4": "from -4 to 3",
		"state = WON": "a name such as TITLE", "paused = true 1": "want the end of the value", `name = "123456789"`: "at most 8 characters",
		"board[2] = 0": "board has 2 elements", "piece.z = 0": "has no member z; it has x, y,", "speed[0] = 0": "is not an array",
		"score = 0": "2 variables are called score", "Paused = 0": "but there is paused", "lives = 0": "no global or static variable lives",
		"board+1 = 0": "is not a variable's name",
	} {
		name, value, _ := strings.Cut(line, "=")
		var x *debuginfo.Expectation
		e, err := info.Lookup(name)
		if err == nil {
			x, err = e.Expect(value)
		}
		switch {
		case err != nil && !strings.Contains(err.Error(), want):
			t.Errorf("%s: got %v, want %s", line, err, want)
		case err == nil && want != map[bool]string{true: "met", false: "unmet"}[x.IsMet(mcu)]:
			t.Errorf("%s: want %s", line, want)
		}
	}
}

func TestAProgramWithoutDebugInformationSaysHowToGetIt(t *testing.T) {
	stripped, _ := boot(t, "-g0")
	for info, want := range map[*debuginfo.Info]string{stripped: "-gdwarf-2", nil: "a HEX file has no names"} {
		if _, err := info.Lookup("board"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestDemangle(t *testing.T) {
	for symbol, want := range map[string]string{
		"loop": "loop", "_Z4drawv.constprop.3": "draw", "_ZNK5Piece4fitsEii": "Piece::fits", "_ZL5score": "score", "_ZZ4loopE1n": "loop::n", "_Znwj": "_Znwj",
	} {
		if got := debuginfo.Demangle(symbol); got != want {
			t.Errorf("%s gives %s, want %s", symbol, got, want)
		}
	}
}

// wantRoundTrip checks that any value that can be shown can also be expected.
func wantRoundTrip(t *testing.T, e *debuginfo.Expression, mcu *avr.MCU) {
	t.Helper()
	value := e.Value(mcu)
	if x, err := e.Expect(value); !strings.HasPrefix(value, "<") && (err != nil || !x.IsMet(mcu)) {
		t.Errorf("expecting %s = %s gives %v", e.Text, value, err)
	}
}

func FuzzLookup(f *testing.F) {
	info, mcu := boot(f, formats[0])
	for text := range values {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if e, err := info.Lookup(text); err == nil {
			wantRoundTrip(t, e, mcu)
		}
	})
}

func FuzzExpect(f *testing.F) {
	info, mcu := boot(f, formats[0])
	for text, value := range values {
		f.Add(text, value)
	}
	f.Fuzz(func(t *testing.T, text, value string) {
		e, err := info.Lookup(text)
		if err != nil {
			return
		}
		if x, err := e.Expect(value); err == nil {
			if again, err := e.Expect(x.Want); err != nil || again.IsMet(mcu) != x.IsMet(mcu) {
				t.Errorf("%q is kept as %q, which gives %v", value, x.Want, err)
			}
		}
	})
}

// fuzzSections damages two sections of a program. Whatever can still be found must be shown without a panic or a hang.
func fuzzSections(f *testing.F, format, first, second string) {
	whole, mcu := boot(f, format)
	f.Add(whole.Sections[first], whole.Sections[second])
	f.Fuzz(func(t *testing.T, a, b []byte) {
		info := &debuginfo.Info{Sections: maps.Clone(whole.Sections), Objects: whole.Objects}
		info.Sections[first], info.Sections[second] = a, b
		if len(info.Frames(mcu.Registers().PC)) == 0 {
			t.Error("there is no frame")
		}
		for text, value := range values {
			if e, err := info.Lookup(text); err == nil {
				e.Value(mcu)
				if x, err := e.Expect(value); err == nil {
					x.IsMet(mcu)
				}
			}
		}
	})
}

func FuzzStabs(f *testing.F) { fuzzSections(f, "-gstabs+", ".stab", ".stabstr") }

func FuzzDWARF(f *testing.F) { fuzzSections(f, "-gdwarf-2", ".debug_info", ".debug_abbrev") }

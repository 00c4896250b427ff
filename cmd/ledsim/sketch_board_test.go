package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/led/avr"
	"tetris/internal/testkit/avrtest"
)

const megaFolder = "testdata/mega"

// The wiring file and the recording are samples of what users have stored, and must never be rewritten.
func TestAMegasStoredFilesStillOpen(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	wantResult(t, runProgram(t, "run", megaFolder+"/dot.scn"), 0)
	wantResult(t, runProgram(t, "run", megaFolder, "--wiring", megaFolder+"/dot.wiring"), 0, "...#............\n")
}

func TestPartsAreGuessedOnAMegasHighPins(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	// The stored wiring has the same pins, but not the keys that suit what the buttons do.
	want := strings.NewReplacer("key=space", "key=left", "key=enter", "key=right").Replace(contents(t, megaFolder+"/dot.wiring"))
	if r := runProgram(t, "wiring", megaFolder, "--board", "Mega"); r.Stdout != want {
		t.Errorf("%+v", r)
	}
}

func TestASketchThatOnlyFitsAMegaSaysSo(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	wiringOf := func(source string) []string {
		return []string{"wiring", save(t, filepath.Join(t.TempDir(), "a.ino"), source+"\nvoid loop() {}\n")}
	}
	wantResult(t, runProgram(t, wiringOf("volatile char a[4000];\nvoid setup() { a[0] = 1; }")...), 2, "give --board mega")
	wantResult(t, runProgram(t, wiringOf("void setup() { for (byte pin = 20; pin <= 40; pin++) pinMode(pin, OUTPUT); }")...), 0, "uses pin 40")
	if r := runProgram(t, wiringOf("void setup() { mistake; }")...); r.Code != 2 || strings.Contains(r.Stderr, "--board") {
		t.Errorf("a sketch that fits nothing gives %+v", r)
	}
}

// lightPB3 compiles a program that lights an LED on PB3.
func lightPB3(t *testing.T, a *avr.Arduino) string {
	t.Helper()
	return avrtest.Compile(t, strings.ToLower(a.Device.Name), "#include <avr/io.h>\nint main() { DDRB = 8; PORTB = 8; for (;;) {} }")
}

func TestACompiledProgramGoesOnItsOwnBoard(t *testing.T) {
	t.Parallel()
	for a, want := range map[*avr.Arduino]string{
		avr.Uno: "part led pin=11\n", avr.Mega: "board mega\npart led pin=50\n", avr.Mega1280: "board mega1280\npart led pin=50\n",
		avr.Nano168: "board atmega168\npart led pin=11\n", avr.Bare644: "board atmega644\npart led pin=PB3\n",
	} {
		elf := lightPB3(t, a)
		if r := runProgram(t, "wiring", elf); r.Stdout != want {
			t.Errorf("%s: %+v", a.ID, r)
		}
		// The part and the EEPROM come before the line that decides the board.
		scenario := fmt.Sprintf("part led pin=PB3\neeprom %d 01\nfirmware test.c.elf\nat 100 expect\n#\nend\n", a.EEPROMSize-1)
		wantResult(t, runProgram(t, "run", save(t, elf+".scn", scenario)), 0)
	}
}

func TestABoardCanBeChosenInEachWayAndMistakesAreNamed(t *testing.T) {
	t.Parallel()
	elf := lightPB3(t, avr.Mega)
	file := func(name, text string) string { return save(t, filepath.Join(filepath.Dir(elf), name), text) }
	diagram := file("diagram.json", `{"parts": [{"type": "wokwi-arduino-mega", "id": "m"}, {"type": "wokwi-led", "id": "l"}],
		"connections": [["m:50", "l:A"], ["l:C", "m:GND.1"]]}`)
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"wiring", elf, "--wiring", diagram}, 0, "board mega\npart led pin=50"},
		{[]string{"wiring", lightPB3(t, avr.Mega1280), "--wiring", diagram}, 0, "board mega1280\npart led pin=50"},
		{[]string{"wiring", lightPB3(t, avr.Uno), "--wiring", diagram}, 2, "is for the ATmega328P, not the ATmega2560"},
		{[]string{"wiring", elf, "--wiring", diagram, "--board", "uno"}, 2, "diagram.json: this is for the board mega, but uno has been chosen"},
		{[]string{"wiring", elf, "--board", "uno"}, 2, "is for the ATmega2560, not the ATmega328P"},
		{[]string{"wiring", elf, "--board", "leonardo"}, 2, `--board: there is no board "leonardo"`},
		{[]string{"wiring", elf, "--wiring", file("a.wiring", "\nboard due")}, 2, `a.wiring:2: there is no board "due"`},
		{[]string{"wiring", elf, "--wiring", file("b.wiring", "led pin=3\nboard uno")}, 2, "b.wiring:2: the board uno must be named before any part"},
		{[]string{"wiring", "a.ino", "--part", "led pin=30"}, 2, "choose the board mega"},
		{[]string{"run", file("a.scn", "firmware test.c.elf\nboard due")}, 2, `a.scn:2: there is no board "due"`},
		{[]string{"run", file("b.scn", "part led pin=54\nfirmware test.c.elf")}, 2, "b.scn:1: led: pin: there is no pin \"54\"; the pins are 0 to 53 and A0 to A15"},
		{[]string{"run", file("c.scn", "board matrix"), "--board", "mega"}, 2, "--board is for a sketch"},
	} {
		wantResult(t, runProgram(t, c.args...), c.code, c.want)
	}
}

func TestEveryBoardsEEPROMFileOpensAgain(t *testing.T) {
	t.Parallel()
	for _, device := range []string{"atmega168", "atmega644p", "atmega2560"} {
		elf := avrtest.Compile(t, device, "#include <avr/eeprom.h>\nint main(void) { eeprom_write_byte(0, eeprom_read_byte(0) - 1); for (;;) {} }")
		path := filepath.Join(t.TempDir(), "saved")
		for range 2 {
			wantResult(t, runProgram(t, "run", elf, "--part", "led pin=3", "--until", "20", "--eeprom", path), 0)
		}
		if first := contents(t, path)[0]; first != 0xFD {
			t.Errorf("%s: the first byte is %X after two runs", device, first)
		}
	}
}

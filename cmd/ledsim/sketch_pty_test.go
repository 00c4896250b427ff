//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
	"tetris/internal/testkit/ptytest"
)

func TestASketchPlaysByItsNameAloneAndRecordsAPassingScenario(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, eeprom, log := filepath.Join(dir, "game.scn"), filepath.Join(dir, "eeprom"), filepath.Join(dir, "a.log")
	s := startPlay(t, snakeHEX, "--record", path, "--eeprom", eeprom, "--serial", log)
	s.See("Seen to work", "snake: best 0", "score 1")
	s.Type(ptytest.Up, "/", "a p")
	s.See("> a p")
	s.Type(ptytest.Enter)
	s.Gone("> a p")
	s.Type(ptytest.CtrlC)
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	s.WantRestored()
	text := passingRecording(t, path)
	for _, want := range []string{"part " + snakeModules, "set y 0", `send "a p\n"`, `expect serial "score 1"`} {
		if !strings.Contains(text, want) {
			t.Errorf("no %s in:\n%s", want, text)
		}
	}
	if contents(t, eeprom)[0] != 0xFE || !strings.HasPrefix(contents(t, log), "snake: best 0\r\nscore 1\r\n") {
		t.Errorf("the EEPROM starts with %X, and the log is %q", contents(t, eeprom)[0], contents(t, log))
	}
}

func TestWatchShowsAFaultyFileAndThenPlaysTheMendedOne(t *testing.T) {
	t.Parallel()
	path := save(t, filepath.Join(t.TempDir(), "a.hex"), ":0100000000FE\n")
	s := ptytest.Start(t, testkit.Command(t, program, "play", path, "--watch"), 80, 24)
	s.See("Save it to try again", "checksum")
	save(t, path, contents(t, snakeHEX))
	s.See("snake: best 0")
	s.Type("q")
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestWatchCompilesAfterEachSave(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	path := filepath.Join(t.TempDir(), "a.ino")
	printing := func(value string) {
		save(t, path, "void setup() {\nSerial.begin(9600);\nSerial.print("+value+");\n}\nvoid loop() {}\n")
	}
	printing(`"one\x1b[2J"`)
	s := startPlay(t, "play", path, "--watch", "--part", "led pin=13")
	s.See(`one\x1B[2J`)
	printing("oops")
	s.See("a.ino:3:", "Serial.print(oops);")
	printing(`"two"`)
	s.See("two", "Esc exit")
	if files, err := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v (%v)", files, err)
	}
}

func TestPlayOfRandomBytesShowsWarningsAndAnswersKeys(t *testing.T) {
	t.Parallel()
	s := startPlay(t, randomHEX(t, 1), "--part", snakeModules)
	s.See("Warning")
	s.Type("?")
	s.See("Warnings", "ATmega328P")
	s.Type("q", "q")
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestRunShowsATerminalSerialEscapesAsText(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	path := save(t, filepath.Join(t.TempDir(), "a.ino"), `void setup() { Serial.begin(9600); Serial.print("a\x1b[2J"); } void loop() {}`)
	ptytest.Start(t, testkit.Command(t, program, "run", path, "--serial", "-"), 80, 24).See(`a\x1B[2J`)
}

func TestEachStartInPlayHasNewNoiseThatItsRecordingKeeps(t *testing.T) {
	t.Parallel()
	// It prints eight readings of an open input once its button is pressed.
	firmware := avrtest.Compile(t, "atmega328p", `#include <avr/io.h>
		void put(char c) { while (!(UCSR0A & 32)) {} UDR0 = c; }
		int main() { UCSR0B = 8; PORTD = 4; while (PIND & 4) {}
			for (char i = 0; i < 8; i++) { ADCSRA = 0xC7; while (ADCSRA & 64) {} put('A' + ADC % 26); }
			put('!'); for (;;) {} }`)
	dir := t.TempDir()
	log := filepath.Join(dir, "a.log")
	s := startPlay(t, firmware, "--part", "button pin=2 key=space", "--record", filepath.Join(dir, "a.scn"), "--serial", log)
	for range 2 {
		s.Type(" ")
		s.See("!")
		s.Type("r")
		s.Gone("!")
	}
	s.Type("q")
	s.Wait()
	first, second, _ := strings.Cut(strings.TrimSuffix(contents(t, log), "!"), "!")
	if first == second || !strings.Contains(passingRecording(t, filepath.Join(dir, "a.scn")), first) ||
		!strings.Contains(passingRecording(t, filepath.Join(dir, "a-2.scn")), second) {
		t.Errorf("the two starts printed %q and %q", first, second)
	}
	args := []string{"run", firmware, "--part", "wire pin=2 to=ground", "--serial", "-"}
	if once, again := runProgram(t, args...), runProgram(t, args...); once != again || !strings.HasSuffix(once.Stdout, "!") {
		t.Errorf("run gave %+v, then %+v", once, again)
	}
}

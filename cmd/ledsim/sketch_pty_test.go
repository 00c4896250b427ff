//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/ptytest"
)

func TestASketchPlaysByItsNameAloneAndRecordsAPassingScenario(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path, eeprom, log := filepath.Join(dir, "game.scn"), filepath.Join(dir, "eeprom"), filepath.Join(dir, "a.log")
	s := startPlay(t, snakeHEX, "--record", path, "--eeprom", eeprom, "--serial", log)
	s.See("Assumed", snakeModules, "snake: best 0", "score 1")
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

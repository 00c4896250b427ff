package main

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

const (
	snakeFolder  = "../../docs/ledsim/snake"
	snakeHEX     = snakeFolder + "/snake.hex"
	snakeModules = "max7219 din=11 clk=13 cs=10 chain=4"
	// snakeAtStart is the row of the picture that has the snake and its food.
	snakeAtStart = "..###.......#...................\n"
)

// onlyRAM matches the standard error of a sketch's run that has no warning or note.
var onlyRAM = regexp.MustCompile(`^ledsim: .*: peak RAM .*\n$`)

func needCompiler(t testing.TB) {
	t.Helper()
	if _, err := exec.LookPath("arduino-builder"); err != nil || runtime.GOOS == "windows" {
		t.Skip("arduino-builder is not installed; .ci/run says which packages these tests need")
	}
}

func contents(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func save(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// copyOf copies a folder to a temporary one.
func copyOf(t testing.TB, folder string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "my sketch")
	if err := os.CopyFS(dir, os.DirFS(folder)); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantResult(t *testing.T, r testkit.Result, code int, texts ...string) {
	t.Helper()
	if r.Code != code || slices.ContainsFunc(texts, func(text string) bool { return !strings.Contains(r.Stdout+r.Stderr, text) }) {
		t.Errorf("want exit code %d and %q, got %+v", code, texts, r)
	}
}

func TestTheExamplePassesItsScenario(t *testing.T) {
	t.Parallel()
	if r := runProgram(t, "run", snakeFolder+"/snake.scn"); r.Code != 0 || !onlyRAM.MatchString(r.Stderr) {
		t.Errorf("%+v", r)
	}
}

func TestTheExamplesSourcePassesTheSameScenario(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	path := filepath.Join(copyOf(t, snakeFolder), "snake.scn")
	save(t, path, strings.Replace(contents(t, path), "snake.hex", ".", 1))
	wantResult(t, runProgram(t, "run", path), 0)
}

func TestWiringIsWorkedOutAndCanBeGivenBack(t *testing.T) {
	t.Parallel()
	wantResult(t, runProgram(t, "run", snakeHEX, "--until", "100"), 0, snakeAtStart, "were assumed", snakeModules)
	guess := runProgram(t, "wiring", snakeHEX)
	wantResult(t, guess, 0, "part "+snakeModules, "part stick x=A0 y=A1")
	r := runProgram(t, "run", snakeHEX, "--until", "100", "--wiring", save(t, filepath.Join(t.TempDir(), "parts"), guess.Stdout))
	if !onlyRAM.MatchString(r.Stderr) || !strings.Contains(r.Stdout, snakeAtStart) || strings.Count(r.Stdout, "\n") != 8 {
		t.Errorf("%+v", r)
	}
}

func TestSerialEEPROMAndClock(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	eeprom, log := filepath.Join(dir, "save.dat"), filepath.Join(dir, "out.txt")
	run := func(more ...string) testkit.Result {
		return runProgram(t, append([]string{"run", snakeHEX, "--part", "stick x=A0 y=A1", "--eeprom", eeprom}, more...)...)
	}
	if r := run("--serial", "-"); r != (testkit.Result{Stdout: "snake: best 0\nscore 1\n"}) {
		t.Errorf("%+v", r)
	}
	for range 2 {
		wantResult(t, run("--serial", log, "--clock", "8MHz"), 0)
		if got := contents(t, log); got != "snake: best 1\r\n" {
			t.Errorf("at half speed, the log holds %q", got)
		}
	}
}

func TestUpdateWritesPNGsButNotSerialText(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, snakeFolder)
	path := filepath.Join(dir, "a.scn")
	const head = "firmware snake.hex\nwiring parts.txt\n"
	save(t, filepath.Join(dir, "parts.txt"), snakeModules+"\nstick x=A0 y=A1")
	save(t, path, head+"at 100 expect png a.png")
	wantResult(t, runProgram(t, "run", path), 1, "a.scn:3: ", "--update")
	wantResult(t, runProgram(t, "run", path, "--update"), 0, "1 of 1 rewritten")
	wantResult(t, runProgram(t, "run", path), 0)
	save(t, path, head+"at 300 expect png a.png\nat 300 expect serial pong")
	wantResult(t, runProgram(t, "run", path), 1, "pixels are not the same", "2 of 2 differ")
	wantResult(t, runProgram(t, "run", path, "--update"), 1, `expected "pong"`, `"snake: best 0\n"`, "1 of 2 differ")
}

func TestNoOutputReplacesASketchsInput(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, snakeFolder)
	in := func(name string) string { return filepath.Join(dir, name) }
	parts := save(t, in("parts.txt"), snakeModules)
	scenario := save(t, in("a.scn"), "firmware snake.hex\nwiring parts.txt")
	for _, args := range [][]string{
		{"run", in("snake.hex"), "--serial", in("snake.hex")},
		{"run", in("snake.hex"), "--serial", in("snake.ino")},
		{"run", in("snake.hex"), "--eeprom", in("snake.ino")},
		{"run", in("snake.hex"), "--wiring", parts, "--serial", parts},
		{"run", scenario, "--serial", parts},
		{"run", in("snake.scn"), "--png", in("snake.png")},
		{"play", dir, "--record", in("snake.ino")},
		{in("snake.hex"), "--wiring", parts, "--serial", parts},
	} {
		victim := args[len(args)-1]
		before := contents(t, victim)
		wantResult(t, runProgram(t, args...), 2, "would overwrite")
		if contents(t, victim) != before {
			t.Errorf("%q changed the file", args)
		}
	}
}

func TestMistakesWithASketchAreExplained(t *testing.T) {
	t.Parallel()
	short := save(t, filepath.Join(t.TempDir(), "a.eeprom"), "short")
	for cause, args := range map[string][]string{
		"--part: there is no part": {"run", snakeHEX, "--part", "lcd"},
		"--clock: want":            {"wiring", snakeHEX, "--clock", "fast"},
		"1024 raw bytes":           {"run", snakeHEX, "--eeprom", short},
		"cannot write":             {"run", snakeHEX, "--eeprom", filepath.Join(t.TempDir(), "no", "a")},
		"--part is for a sketch":   {"run", snakeFolder + "/snake.scn", "--part", "led pin=2"},
		"--watch is for a sketch":  {"play", "tft", "--watch"},
		"--update is for":          {"run", snakeHEX, "--update"},
		"both need standard":       {"run", snakeHEX, "--json", "--serial", "-"},
		"does not go with --watch": {snakeHEX, "--watch", "--record", "a.scn"},
		"deals no pieces":          {"--seed", "1", snakeHEX},
		"no .ino file":             {"run", t.TempDir()},
		"missing.hex":              {"missing.hex"},
		"unknown command":          {"ply"},
	} {
		wantResult(t, runProgram(t, args...), 2, cause)
	}
}

func TestWithNoCompilerTheAdviceIsToExport(t *testing.T) {
	t.Parallel()
	cmd := testkit.Command(t, program, "run", snakeFolder)
	cmd.Env = append(cmd.Env, "PATH="+t.TempDir())
	wantResult(t, testkit.Run(t, cmd), 2, "Export Compiled Binary")
}

func TestASketchCompilesWithTheUsersLibrariesAndItsMistakesAreNamed(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	home := t.TempDir()
	save(t, filepath.Join(home, "Arduino", "libraries", "Answer", "Answer.h"), "#define ANSWER 42\n")
	path := save(t, filepath.Join(home, "Down loads", "mine.ino"), "\ufeff#include <Answer.h>\n"+
		"void setup() { Serial.begin(9600); Serial.println(ANSWER + F_CPU / 1000000); }\n"+
		"void loop() { digitalWrite(3, digitalRead(2)); digitalWrite(4, millis() & 1); }\n")
	cmd := testkit.Command(t, program, "run", path, "--serial", "-", "--clock", "8", "--part", "button pin=2", "--part", "led pin=4")
	cmd.Env = append(cmd.Env, "HOME="+home)
	wantResult(t, testkit.Run(t, cmd), 0, "50\n", "pull-up", "output")
	wantResult(t, runProgram(t, "run", path), 2, "does not compile", path+":1:", "If that is a library")
}

// randomHEX is a well-formed file of random bytes.
func randomHEX(t testing.TB, seed uint64) string {
	const recordSize = 16
	random := rand.New(rand.NewPCG(seed, 0))
	var text bytes.Buffer
	for address, size := 0, 64<<random.IntN(10); address < size; address += recordSize {
		record, sum := []byte{recordSize, byte(address >> 8), byte(address), 0}, byte(0)
		for range recordSize {
			record = append(record, byte(random.Uint32()))
		}
		for _, b := range record {
			sum -= b
		}
		fmt.Fprintf(&text, ":%s\n", hex.EncodeToString(append(record, sum)))
	}
	return save(t, filepath.Join(t.TempDir(), "random.hex"), text.String()+":00000001FF\n")
}

func TestRandomBytesRunToTheEnd(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		args := []string{"run", randomHEX(t, seed), "--until", "200", "--json"}
		if seed > 0 {
			args = append(args, "--part", snakeModules, "--part", "st7735 din=11 clk=13 dc=8", "--part", "button pin=2")
		}
		wantResult(t, runProgram(t, args...), 0, `"simulated_ms":200`)
	}
}

func TestWhatTheIDECompilesIsCompiledWithTheSketchsOwnLibrariesFirst(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	home := filepath.Join(t.TempDir(), "Doe, J")
	for name, text := range map[string]string{
		".arduinoIDE/arduino-cli.yaml": "directories:\n  user: " + filepath.Join(home, "book") + "\n",
		"book/libraries/One/One.h":     "const int one = 1;",
		"book/libraries/Two/Two.h":     "const int two = 9;",
		"game/libraries/Two/Two.h":     "const int two = 2;",
		"game/fonts/big/three.hh":      `#include "three.tpp"`,
		"game/fonts/big/three.tpp":     "const int three = 3;",
		"game/fonts/unused.cpp":        "#error only src is compiled",
		"game/fonts/unused.ino":        "#error only the top folder has tabs",
		"game/four.cc":                 "int four() { return 4; }",
		"game/src/deep/five.cxx":       "int five() { return 5; }",
		"game/tab.pde":                 "int six() { return 6; }",
		"game/game.ino": `#include <One.h>
#include <Two.h>
#include "fonts/big/three.hh"
int four(); int five();
void setup() { Serial.begin(9600); Serial.print(String(one) + two + three + four() + five() + six()); }
void loop() {}`,
	} {
		save(t, filepath.Join(home, name), text+"\n")
	}
	cmd := testkit.Command(t, program, "run", filepath.Join(home, "game"), "--serial", "-")
	cmd.Env = append(cmd.Env, "HOME="+home)
	wantResult(t, testkit.Run(t, cmd), 0, "123456")
}

func TestADiagramsFrequencyIsTheClockUnlessAnotherIsGiven(t *testing.T) {
	t.Parallel()
	dir := copyOf(t, snakeFolder)
	diagram := save(t, filepath.Join(dir, "diagram.json"), `{"parts": [
		{"type": "wokwi-arduino-uno", "id": "uno", "attrs": {"frequency": "8m"}}, {"type": "wokwi-analog-joystick", "id": "j"}],
		"connections": [["uno:A0", "j:HORZ"], ["uno:A1", "j:VERT"]]}`)
	args := []string{"run", snakeHEX, "--wiring", diagram, "--serial", "-"}
	if r := runProgram(t, args...); r != (testkit.Result{Stdout: "snake: best 0\n"}) {
		t.Errorf("at half speed: %+v", r)
	}
	wantResult(t, runProgram(t, append(args, "--clock", "16")...), 0, "score 1")
	scenario := save(t, filepath.Join(dir, "a.scn"), "seed 5\nfirmware snake.hex\nwiring diagram.json\nclock 16\nat 2000 expect serial score 1")
	wantResult(t, runProgram(t, "run", scenario), 0)
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

// knownSketch gives the folder of a sketch whose result is known from other simulators.
func knownSketch(t *testing.T, name string) string {
	t.Helper()
	t.Parallel()
	needCompiler(t)
	dir := filepath.Join("../../../shared/boards/sketches", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skip("the sketches with known results are absent")
	}
	return dir
}

func TestMathsPrintsWhatOtherSimulatorsDo(t *testing.T) {
	dir := knownSketch(t, "maths")
	want := testkit.Result{Stdout: contents(t, filepath.Join(dir, "serial.txt"))}
	if r := runProgram(t, "run", dir, "--until", "4000", "--serial", "-"); r != want {
		t.Errorf("got %+v\nwant %+v", r, want)
	}
}

// runFromSource runs a copy of a sketch's scenario that names the .ino in place of the .hex.
func runFromSource(t *testing.T, name string) testkit.Result {
	t.Helper()
	path := filepath.Join(copyOf(t, knownSketch(t, name)), name+".scn")
	save(t, path, strings.Replace(contents(t, path), name+".hex", name+".ino", 1))
	cmd := testkit.Command(t, program, "run", path)
	if libraries := os.Getenv("TEST_ARDUINO_LIBRARIES"); libraries != "" {
		if err := os.Symlink(libraries, filepath.Join(filepath.Dir(path), "libraries")); err != nil {
			t.Fatal(err)
		}
	}
	return testkit.Run(t, cmd)
}

func TestHookPassesItsScenario(t *testing.T) {
	if r := runFromSource(t, "hook"); r.Code != 0 || !onlyRAM.MatchString(r.Stderr) || !strings.Contains(r.Stdout, "pictures: 2;") {
		t.Errorf("%+v", r)
	}
}

func TestTheOriginalOfTheMatrixBoardPassesItsScenario(t *testing.T) {
	r := runFromSource(t, "article")
	if strings.Contains(r.Stderr, "LedControl.h: No such file") {
		t.Skip("LedControl is absent; TEST_ARDUINO_LIBRARIES may name the folder that holds it")
	}
	wantResult(t, r, 0, "pictures: 25;")
}

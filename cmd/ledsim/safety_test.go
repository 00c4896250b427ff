package main

import (
	"os"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

// inFolderWithFiles moves to a folder with two scenarios, a capture and a replay, and returns their contents.
func inFolderWithFiles(t *testing.T) map[string]string {
	t.Chdir(t.TempDir())
	files := map[string]string{
		"a.scn":    "board matrix\nat 10 set x 0\n",
		"b.scn":    "board matrix\n",
		"c.vcd":    "$timescale 1 us $end $var wire 1 d DIN $end $var wire 1 c CLK $end $var wire 1 s CS $end $enddefinitions $end #0 0d\n",
		"d.replay": "tetris-replay 1\n",
	}
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func TestNoCommandOverwritesAnInputOrAFileOfAnotherKind(t *testing.T) {
	files := inFolderWithFiles(t)
	for args, cause := range map[string]string{
		"run --gif a.scn b.scn":                           "holds a scenario, not a GIF",
		"run a.scn --vcd ./a.scn":                         "the input a.scn",
		"run a.scn --png c.vcd":                           "holds a VCD capture, not a PNG",
		"run a.scn --gif out --vcd out":                   "what --gif writes",
		"decode c.vcd --chip max7219 --gif c.vcd":         "the input c.vcd",
		"decode c.vcd --chip max7219 --png b.scn":         "holds a scenario, not a PNG",
		"decode c.vcd --expect a.scn --png a.scn":         "the input a.scn",
		"decode c.vcd --chip max7219 --png out --gif out": "what --png writes",
		"play matrix --record d.replay":                   "holds a replay",
	} {
		if r := runProgram(t, strings.Fields(args)...); r.Code != 2 || r.Stdout != "" || !strings.Contains(r.Stderr, cause) {
			t.Errorf("%s: %+v", args, r)
		}
	}
	entries, _ := os.ReadDir(".")
	for _, entry := range entries {
		if got, _ := os.ReadFile(entry.Name()); string(got) != files[entry.Name()] {
			t.Errorf("%s now holds %.20q", entry.Name(), got)
		}
	}
}

func TestACommandMayReplaceWhatItWroteBefore(t *testing.T) {
	inFolderWithFiles(t)
	for range 2 {
		if r := runProgram(t, "run", "a.scn", "--png", "picture", "--gif", "animation", "--vcd", "pins"); r.Code != 0 {
			t.Fatalf("%+v", r)
		}
	}
}

func TestEveryNumberIsDecimal(t *testing.T) {
	inFolderWithFiles(t)
	for args, want := range map[string]string{
		"run a.scn --json --from 08 --until 020":              `"simulated_ms":20,`,
		"decode c.vcd --chip max7219 --registers --chain 010": "chip 9 ",
		"decode c.vcd --chip max7219 --registers --at 010":    "at 10 ms",
	} {
		if r := runProgram(t, strings.Fields(args)...); r.Code != 0 || !strings.Contains(r.Stdout, want) {
			t.Errorf("%s: %+v", args, r)
		}
	}
	for _, args := range []string{
		"run a.scn --from", "run a.scn --until", "play matrix --seed",
		"decode c.vcd --chip max7219 --chain", "decode c.vcd --chip max7219 --at",
	} {
		for _, number := range []string{"0x10", "0x1p4", "1_0", "Inf"} {
			r := runProgram(t, append(strings.Fields(args), number)...)
			if r.Code != 2 || !strings.Contains(r.Stderr, number) || strings.Contains(r.Stderr, "strconv") {
				t.Errorf("%s %s: %+v", args, number, r)
			}
		}
	}
}

func TestNumbersInFilesAreDecimal(t *testing.T) {
	files := inFolderWithFiles(t)
	for _, number := range []string{"0x1p4", "0x10", "1_0"} {
		for _, line := range []string{"seed N", "at N set x 0", "at 5 set x N"} {
			path := writeScenario(t, "board matrix\n"+strings.Replace(line, "N", number, 1))
			if r := runProgram(t, "run", path); r.Code != 2 || !strings.Contains(r.Stderr, "a.scn:2: ") {
				t.Errorf("%s with %s: %+v", line, number, r)
			}
		}
		cmd := testkit.Command(t, program, "decode", "-", "--chip", "max7219")
		cmd.Stdin = strings.NewReader(strings.Replace(files["c.vcd"], "1 us", number+" us", 1))
		if r := testkit.Run(t, cmd); r.Code != 2 || !strings.Contains(r.Stderr, "the time scale") {
			t.Errorf("a time scale of %s: %+v", number, r)
		}
	}
}

func TestJSONEscapesAFileNameThatReordersText(t *testing.T) {
	inFolderWithFiles(t)
	const name = "a\u202Eb.scn"
	if err := os.Rename("a.scn", name); err != nil {
		t.Fatal(err)
	}
	if r := runProgram(t, "run", "--json", name); !strings.HasPrefix(r.Stdout, `{"file":"a\u202eb.scn",`) {
		t.Errorf("%+v", r)
	}
}

func TestAFullStandardOutputFailsEveryCommand(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("there is no /dev/full")
	}
	defer full.Close() //nolint:errcheck // nothing can be written to it
	inFolderWithFiles(t)
	for _, args := range []string{"boards", "run a.scn b.scn", "run --json a.scn", "decode c.vcd --chip max7219", "play --help", "--version"} {
		var stderr strings.Builder
		cmd := testkit.Command(t, program, strings.Fields(args)...)
		cmd.Stdout, cmd.Stderr = full, &stderr
		err := cmd.Run()
		if cmd.ProcessState.ExitCode() != 2 || strings.Count(stderr.String(), "cannot write to standard output: ") != 1 {
			t.Errorf("%s: %v, %s", args, err, &stderr)
		}
	}
}

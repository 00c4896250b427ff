package main

import (
	"bufio"
	"encoding/json"
	"io"
	"net"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
)

const (
	faultySketch = "testdata/faults"
	faultyModule = "max7219 din=12 clk=11 cs=10"
)

// counting returns an ELF file, with debug information, that adds 1 to its score every 100 ms and shows that on pin 13.
func counting(t *testing.T) string {
	t.Helper()
	return avrtest.Compile(t, "atmega328p", `#define F_CPU 16000000
		#include <avr/io.h>
		#include <util/delay.h>
		#line 1 "game.c"
		volatile int score; volatile unsigned char board[2][3] = {{1, 2, 3}, {4, 5, 6}};
		__attribute__((noinline)) void drop() {
			score++;
			PORTB = score << 5;
		}
		int main() { DDRB = 32; for (;;) { drop(); _delay_ms(100); } }`, "-gdwarf-2")
}

func TestASketchIsToldWhyItFailsByItsSourceLines(t *testing.T) {
	t.Parallel()
	needCompiler(t)
	r := runProgram(t, "run", faultySketch, "--part", faultyModule, "--until", "3500",
		"--print", "score", "--print", "piece", "--print", "Screen::count", "--print", "screen")
	wantResult(t, r, 0, "MAX7219: the display is drawn to but has never been woken",
		"the sketch is stuck in clearLines (faults.ino:13), called from loop (faults.ino:22)", "peak RAM ")
	want := strings.Repeat("........\n", 8) + "score = 12\npiece = {x = 3, y = 11}\nScreen::count = 1\nscreen = {write_error = 0, brightness = 7}\n"
	if r.Stdout != want || strings.Contains(r.Stderr, "note") {
		t.Errorf("%+v", r)
	}
}

func TestTheEndOfARunNotesWhatIsTooNewForAWarning(t *testing.T) {
	t.Parallel()
	path := avrtest.Compile(t, "atmega328p", "#include <avr/io.h>\nint main() { DDRB = 1; for (;;) {} }")
	wantResult(t, runProgram(t, "run", path, "--part", "led pin=8"), 0, "note: at the end, the sketch has touched no pin since 10 ms, and is idle in an empty loop in main")
}

func TestAScenarioExpectsVariables(t *testing.T) {
	t.Parallel()
	head := "firmware " + counting(t) + "\npart led pin=13\n"
	run := func(steps string, flags ...string) testkit.Result {
		return runProgram(t, append([]string{"run", save(t, filepath.Join(t.TempDir(), "a.scn"), head+steps)}, flags...)...)
	}
	const good = "at 250 expect variable score = 3 # so far\nAT 250 Expect Variable board[1]=={4,5,0x6}\n"
	wantResult(t, run(good), 0, "(pictures and variables: 2;")
	wantResult(t, run("at 50 expect variable score = 3\n", "--update"), 1, "a.scn:3: score differs at 50 ms\n  expected 3\n  got      1\n")
	wantResult(t, run("at 50 expect variable lives = 3\n"), 2, "a.scn:3: the program has no global or static variable lives")
	wantResult(t, run("at 50 expect variable score 3\n"), 2, `a.scn:3: want "at MS expect variable NAME = VALUE"`)

	var report runReport
	r := run(good, "--json", "--print", "board[0]")
	if err := json.Unmarshal([]byte(r.Stdout), &report); err != nil || r.Stderr != "" || report.RAM.Variables != 8 || report.Variables[0] != (variableReport{"board[0]", "{1, 2, 3}"}) {
		t.Errorf("%+v (%v)", r, err)
	}
}

func TestWrongUseOfTheDebuggingFlags(t *testing.T) {
	t.Parallel()
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	t.Cleanup(func() { _ = taken.Close() })
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	for args, want := range map[string]string{
		"run SNAKE --part stick --print score":  "a HEX file has no names",
		"play SNAKE --part stick --print score": "a HEX file has no names",
		"run SNAKE --gdb 0.0.0.0:1234":          "--gdb needs a port",
		"run SNAKE --gdb " + port:               "give another port",
		"run SNAKE SNAKE --gdb 0":               "--gdb takes one file",
		"play SNAKE --gdb 0 --record a.scn":     "does not go with --gdb",
		"play matrix --gdb 0":                   "--gdb is for a sketch",
		"run testdata/tft/walls.scn --print x":  "--print is for a sketch",
	} {
		words := strings.Fields(strings.ReplaceAll(args, "SNAKE", snakeHEX))
		if words[3] == "stick" {
			words[3] = "stick x=A0"
		}
		wantResult(t, runProgram(t, words...), 2, want)
	}
}

var gdbAddress = regexp.MustCompile(`target remote (127\.0\.0\.1:\d+)`)

// runGDB connects avr-gdb to the address that some text of ledsim's names, and returns what it prints for some commands.
func runGDB(t *testing.T, announcement string, commands ...string) string {
	t.Helper()
	args := []string{"-batch", "-nx", "-ex", gdbAddress.FindString(announcement)}
	for _, command := range commands {
		args = append(args, "-ex", command)
	}
	return string(avrtest.Tool(t, "avr-gdb", args...))
}

func TestGDBDebugsARun(t *testing.T) {
	t.Parallel()
	avrtest.Tool(t, "avr-gdb", "--version")
	var stdout strings.Builder
	cmd := testkit.Command(t, program, "run", counting(t), "--part", "led pin=13", "--gdb", "0", "--print", "score")
	cmd.Stdout = &stdout
	pipe, err := cmd.StderrPipe()
	testkit.Must(t, err)
	testkit.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	stderr := bufio.NewReader(pipe)
	announcement, err := stderr.ReadString('\n')
	testkit.Must(t, err)

	// The last stop is after the 2 s at which the run would end without gdb.
	got := runGDB(t, announcement, "break drop", "continue", "backtrace", "next", "print score", "print board", "delete",
		"watch score", "continue", "delete", "rwatch score", "continue", "delete", "set $r2 = 77", "stepi", "print $r2",
		"set var score = 1000", "break drop if score == 1025", "continue", "print/x *(char *)0x800025")
	for _, want := range []string{
		"Breakpoint 1, drop () at game.c:3", "in main () at game.c:6", "$1 = 1\n", `$2 = {"\001\002\003", "\004\005\006"}`,
		"Old value = 1\nNew value = 2", "Value = 2", "$3 = 77", "Breakpoint 4, drop ()", "$4 = 0x20",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
	_, _ = io.Copy(io.Discard, stderr)
	if err := cmd.Wait(); err != nil || !strings.HasSuffix(stdout.String(), "score = 1026\n") {
		t.Errorf("it printed %q (%v)", &stdout, err)
	}
}

package avr

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"tetris/internal/led/sim"
)

// testBoard is a processor with a wire on each digital pin, and a record of what it has said.
type testBoard struct {
	*MCU
	wires    [A0]*sim.Wire
	serial   []byte
	warnings []string
}

func newTestBoard(p *Program, adjust func(*sim.Board, *Config)) *testBoard {
	tb := &testBoard{}
	b := &sim.Board{OnWarning: func(w sim.Warning) { tb.warnings = append(tb.warnings, w.Text) }}
	c := Config{OnSerial: func(v byte) { tb.serial = append(tb.serial, v) }}
	for pin := range A0 {
		tb.wires[pin] = b.Wire(pin.String())
		c.Pins[pin].Wire = tb.wires[pin]
	}
	c.Pins[A0].Analog = &sim.Analog{Value: 100}
	if adjust != nil {
		adjust(b, &c)
	}
	tb.MCU = New(b, p, c)
	return tb
}

// tool runs a program, or skips the test if there is none.
func tool(tb testing.TB, name string, args ...string) []byte {
	tb.Helper()
	if _, err := exec.LookPath(name); err != nil || runtime.GOOS == "windows" {
		tb.Skipf("%s is not installed; .ci/run says which packages these tests need", name)
	}
	var stderr strings.Builder
	cmd := exec.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		tb.Fatalf("%s: %v\n%s", name, err, &stderr)
	}
	return out
}

func mustLoad(tb testing.TB, path string) *Program {
	tb.Helper()
	p, err := Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func writeTemp(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// compile builds C for a device, and returns the path of the ELF file.
func compile(tb testing.TB, device, source string) string {
	tb.Helper()
	path := writeTemp(tb, "test.c", []byte(source))
	tool(tb, "avr-gcc", "-mmcu="+device, "-Os", "-Itestdata", "-o", path+".elf", path)
	return path + ".elf"
}

func compileTest(tb testing.TB, source string) *Program {
	tb.Helper()
	return mustLoad(tb, compile(tb, "atmega328p", "#include \"prelude.h\"\n"+source))
}

var sketches = map[string]*Program{}

// sketch builds one from testdata with the Arduino core, once.
func sketch(tb testing.TB, name string) *Program {
	tb.Helper()
	if sketches[name] == nil {
		out := tb.TempDir()
		tool(tb, "arduino-builder", "-compile", "-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder",
			"-tools", "/usr/bin", "-fqbn", "arduino:avr:uno", "-build-path", out,
			"-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", filepath.Join("testdata", name, name+".ino"))
		sketches[name] = mustLoad(tb, filepath.Join(out, name+".ino.elf"))
	}
	return sketches[name]
}

const simavrHeader = "/usr/include/simavr/sim_avr.h"

// buildOracle returns the path of testdata/oracle.c, compiled.
func buildOracle(tb testing.TB) string {
	tb.Helper()
	if _, err := os.Stat(simavrHeader); err != nil {
		tb.Skip("libsimavr-dev is not installed")
	}
	path := filepath.Join(tb.TempDir(), "oracle")
	tool(tb, "gcc", "-O2", "-o", path, "testdata/oracle.c", "-lsimavr")
	return path
}

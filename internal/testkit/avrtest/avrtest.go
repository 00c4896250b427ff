// Package avrtest compiles programs for tests of the simulated Arduino. Without the tools, the test is skipped.
package avrtest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// Tool runs a program and returns its output, or skips the test if there is none.
func Tool(tb testing.TB, name string, args ...string) []byte {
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

// WriteTemp makes a file that lasts as long as the test, and returns its path.
func WriteTemp(tb testing.TB, name string, data []byte) string {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		tb.Fatal(err)
	}
	return path
}

// Compile builds C, which may include files in testdata, and returns the path of the ELF file.
func Compile(tb testing.TB, device, source string, flags ...string) string {
	tb.Helper()
	path := WriteTemp(tb, "test.c", []byte(source))
	Tool(tb, "avr-gcc", slices.Concat([]string{"-mmcu=" + device, "-Os", "-Itestdata"}, flags, []string{"-o", path + ".elf", path})...)
	return path + ".elf"
}

// Sketch builds a folder of testdata with the Arduino core for a board, and returns the path of the ELF file.
func Sketch(tb testing.TB, fqbn, name string) string {
	tb.Helper()
	out := tb.TempDir()
	Tool(tb, "arduino-builder", "-compile", "-hardware", "/usr/share/arduino/hardware", "-hardware", "/usr/share/arduino-builder",
		"-tools", "/usr/bin", "-fqbn", fqbn, "-build-path", out,
		"-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__", filepath.Join("testdata", name, name+".ino"))
	return filepath.Join(out, name+".ino.elf")
}

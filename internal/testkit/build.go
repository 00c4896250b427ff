package testkit

import (
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

// MainWithProgram is Main for a command's tests. It first builds the command
// in the current folder and stores the program's path.
//
// Where there is no Go, as under Wine, TEST_PROGRAM names a program built before.
func MainWithProgram(m *testing.M, name string, path *string) {
	letProgramsHearSignals()
	*path = os.Getenv("TEST_PROGRAM")
	if *path != "" {
		Main(m)
		return
	}
	dir, err := os.MkdirTemp("", name)
	if err != nil {
		log.Fatal(err)
	}
	*path = filepath.Join(dir, name)
	if runtime.GOOS == "windows" {
		*path += ".exe"
	}
	build := exec.Command("go", "build", "-o", *path, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		log.Fatalf("building %s: %v\n%s", name, err, out)
	}
	Main(m)
	if err := os.RemoveAll(dir); err != nil {
		log.Print(err)
	}
}

// letProgramsHearSignals catches the signals that nohup, or a script's &, has told the tests to ignore.
// A program would inherit that, and outlive the signal that a test sends it. It does not inherit a handler.
func letProgramsHearSignals() {
	for _, s := range []os.Signal{syscall.SIGHUP, syscall.SIGINT} {
		if signal.Ignored(s) {
			signal.Notify(make(chan os.Signal, 1), s)
		}
	}
}

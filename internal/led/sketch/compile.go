package sketch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tetris/internal/led/avr"
	"tetris/internal/textfile"
)

// ErrNoCompiler is matched by the error for a source that nothing installed can compile.
var ErrNoCompiler = errors.New("compiling needs arduino-cli or arduino-builder, and neither is installed")

const (
	fqbn          = "arduino:avr:uno"
	exportAdvice  = "In the Arduino IDE, choose the Uno and then Sketch > Export Compiled Binary.\nGive ledsim the .hex or .elf that it writes into the sketch's folder."
	maxErrorLines = 60
)

// build is one compilation.
type build struct {
	main, out string
	hertz     int64
	libraries []string
}

// command gives the first compiler that is installed, with its arguments.
func (b build) command() ([]string, error) {
	clock := fmt.Sprintf("build.f_cpu=%dL", cmp.Or(b.hertz, avr.DefaultHertz))
	if path, err := exec.LookPath("arduino-cli"); err == nil {
		return slices.Concat([]string{path, "compile", "--fqbn", fqbn, "--build-path", b.out, "--build-property", clock, "--no-color"},
			repeatFlag("--libraries", b.libraries), []string{filepath.Dir(b.main)}), nil
	}
	path, err := exec.LookPath("arduino-builder")
	if err != nil {
		return nil, ErrNoCompiler
	}
	// The IDE keeps its hardware and tools beside the program, and Debian under /usr.
	ide := filepath.Dir(RealPath(path))
	hardware := folders("/usr/share/arduino/hardware", "/usr/share/arduino-builder", filepath.Join(ide, "hardware"))
	tools := folders(filepath.Join(ide, "tools-builder"), filepath.Join(ide, "hardware", "tools", "avr"))
	if tools == nil {
		tools = []string{ide}
	}
	return slices.Concat(
		[]string{path, "-compile", "-fqbn", fqbn, "-build-path", b.out, "-prefs", clock},
		// Debian's core uses this name, which its compiler leaves out of C++.
		[]string{"-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__"},
		repeatFlag("-hardware", hardware), repeatFlag("-tools", tools), repeatFlag("-libraries", b.libraries), []string{b.main}), nil
}

func repeatFlag(flag string, values []string) (args []string) {
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}

// compile builds a copy of a sketch in the temporary folder, so that nothing appears beside it.
func compile(ctx context.Context, path string, hertz int64) (*avr.Program, error) {
	src, err := findSource(path)
	if err != nil {
		return nil, err
	}
	temp, err := os.MkdirTemp("", "ledsim-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp) //nolint:errcheck // it is only litter
	b := build{out: filepath.Join(temp, "build"), hertz: hertz, libraries: libraryFolders(src.dir)}
	if b.main, err = src.copyTo(filepath.Join(temp, "source")); err != nil {
		return nil, err
	}
	if err := os.Mkdir(b.out, 0o700); err != nil {
		return nil, err
	}
	args, err := b.command()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", path, err, exportAdvice)
	}
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.WaitDelay = time.Second // its children hold the pipe for a while after it is stopped
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%s does not compile:\n%s", path, cmp.Or(b.explain(output, src), err.Error()))
	}
	elf, err := avr.MaxELFSize.ReadFile(filepath.Join(b.out, filepath.Base(b.main)+".elf"))
	if err != nil {
		return nil, err
	}
	return avr.Parse(path, elf)
}

// explain gives the compiler's first lines, with the user's files in place of their copies.
func (b build) explain(output []byte, src *source) string {
	const separator = string(filepath.Separator)
	own := strings.TrimPrefix(filepath.Clean(src.dir)+separator, "."+separator)
	text := strings.NewReplacer(filepath.Dir(b.main)+separator, own, filepath.Join(b.out, "sketch")+separator, own).
		Replace(string(textfile.Decode(output)))
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) > maxErrorLines {
		lines = append(lines[:maxErrorLines], fmt.Sprintf("and %d more lines", len(lines)-maxErrorLines))
	}
	if strings.Contains(text, ".h: No such file") {
		lines = append(lines, "If that is a library, install it with the Arduino IDE, or put its folder in "+filepath.Join(src.dir, "libraries"))
	}
	return strings.Join(lines, "\n")
}

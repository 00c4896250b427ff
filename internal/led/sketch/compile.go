package sketch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"time"

	"tetris/internal/led/avr"
	"tetris/internal/textfile"
)

// ErrNoCompiler is matched by the error for a source that nothing installed can compile.
var ErrNoCompiler = errors.New("compiling needs Arduino IDE 2, arduino-cli or arduino-builder, and none was found")

var (
	errNoCore  = errors.New("there is no AVR core to compile it with")
	errCompile = errors.New("does not compile")
)

// coreAdvice says how to install the core that a board needs.
func coreAdvice(a *avr.Arduino) string {
	if vendor, _, _ := strings.Cut(a.FQBN, ":"); vendor != "arduino" {
		return fmt.Sprintf("the %s needs %s, with Arduino IDE 2 or arduino-cli; or give ledsim the compiled .elf or .hex", a.Name, vendor)
	}
	return "install \"Arduino AVR Boards\" in the IDE's Boards Manager, or run 'arduino-cli core install arduino:avr'"
}

const (
	exportAdvice = "If you have IDE 2, add its folder to PATH; an AppImage must first be unpacked with --appimage-extract.\n" +
		"Or in the Arduino IDE, choose the %s and then Sketch > Export Compiled Binary.\n" +
		"Give ledsim the .hex or .elf that it writes into the sketch's folder."
	maxErrorLines = 60
)

// build is one compilation.
type build struct {
	// main is the copy of the main .ino file, and out is the folder for the results.
	main, out string
	fqbn      string
	hertz     int64
	libraries libraries
}

// compile builds a sketch with the first compiler that has the AVR core.
func (s *Sketch) compile(ctx context.Context) (*avr.Program, error) {
	src, err := findSource(s.Path)
	if err != nil {
		return nil, err
	}
	failure := fmt.Errorf("%s: %w\n%s", s.Path, ErrNoCompiler, fmt.Sprintf(exportAdvice, s.Arduino.Name))
	for _, c := range findCompilers() {
		program, err := c.compile(ctx, s, src)
		if errors.Is(err, errCompile) && !s.Chosen && c.compilesForMega(ctx, s, src) {
			return nil, fmt.Errorf("%w\nIt compiles for the %s, though not for the %s: give --board %[4]s, or write \"board %[4]s\" in its wiring file or scenario",
				err, avr.Mega.Name, s.Arduino.Name, avr.Mega.ID)
		}
		if !errors.Is(err, errNoCore) {
			return program, err
		}
		failure = err
	}
	return nil, failure
}

// compilesForMega reports whether a sketch that has failed needs only a Mega's memory, pins or peripherals.
func (c compiler) compilesForMega(ctx context.Context, s *Sketch, src *source) bool {
	onMega := *s
	onMega.Arduino = avr.Mega
	_, err := c.compile(ctx, &onMega, src)
	return err == nil
}

// compile builds a copy of a sketch in the temporary folder, so that nothing appears beside it.
func (c compiler) compile(ctx context.Context, s *Sketch, src *source) (*avr.Program, error) {
	temp, err := os.MkdirTemp("", "ledsim-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp) //nolint:errcheck // a leftover temporary folder does no harm
	dir := filepath.Join(temp, "source", src.name())
	b := build{main: filepath.Join(dir, src.name()+".ino"), out: filepath.Join(temp, "build"), fqbn: s.Arduino.FQBN, hertz: s.Hertz, libraries: findLibraries(src.dir)}
	if err := cmp.Or(src.copyTo(dir), os.Mkdir(b.out, 0o700)); err != nil {
		return nil, err
	}
	args := c.cliArguments(b)
	if c.isBuilder {
		if err := b.adaptToBuilder(src); err != nil {
			return nil, err
		}
		args = c.builderArguments(b, b.libraries.withoutCommas(temp))
	}
	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Env = append(cmd.Environ(), "ARDUINO_LOCALE=en") // for lacksCore
	cmd.WaitDelay = time.Second                          // its children hold the pipe for a while after it is stopped
	output, err := cmd.CombinedOutput()
	switch {
	case err != nil && lacksCore.Match(output):
		return nil, fmt.Errorf("%s: %w\n%s", s.Path, errNoCore, coreAdvice(s.Arduino))
	case err != nil:
		return nil, fmt.Errorf("%s %w:\n%s", s.Path, errCompile, cmp.Or(b.explain(output, src), err.Error()))
	}
	elf, err := avr.MaxELFSize.ReadFile(filepath.Join(b.out, filepath.Base(b.main)+".elf"))
	if err != nil {
		return nil, err
	}
	return s.Arduino.Parse(s.Path, elf)
}

// adaptToBuilder works around the extensions that arduino-builder does not know. It copies every
// file to the builder's own folder, and gives each .cc or .cxx file a .cpp file that includes it.
func (b build) adaptToBuilder(src *source) error {
	for _, file := range src.files {
		if !hasExtension(file, ".cc", ".cxx") {
			continue
		}
		include := `#include "` + filepath.Base(file) + "\"\n"
		if err := os.WriteFile(filepath.Join(filepath.Dir(b.main), file+".cpp"), []byte(include), 0o600); err != nil {
			return err
		}
	}
	return src.copyTo(filepath.Join(b.out, "sketch"))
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

// compiler is one of Arduino's build tools.
type compiler struct {
	path string
	// isBuilder tells arduino-builder, which came with IDE 1, from arduino-cli.
	isBuilder bool
	// config, unless empty, is the file of settings that arduino-cli is to use.
	config string
}

// lacksCore matches what arduino-cli and arduino-builder say when they have no AVR core.
var lacksCore = regexp.MustCompile(`(?i)platform ('?\w+:avr'? )?(is )?not (installed|found)|Unknown package`)

// findCompilers lists the compilers that are installed, in the order in which they are tried.
func findCompilers() (found []compiler) {
	if path, err := exec.LookPath("arduino-cli"); err == nil {
		found = append(found, compiler{path: path})
	}
	home, _ := os.UserHomeDir() // without a home folder, only the system's folders are searched
	if path := bundledCLI(runtime.GOOS, home); path != "" {
		found = append(found, compiler{path: path, config: ideConfig(home)})
	}
	if path, err := exec.LookPath("arduino-builder"); err == nil {
		found = append(found, compiler{path: path, isBuilder: true})
	}
	return found
}

func (b build) clockProperty() string {
	return fmt.Sprintf("build.f_cpu=%dL", cmp.Or(b.hertz, avr.DefaultHertz))
}

// cliArguments names each of the sketch's own libraries by itself, since only --library
// has priority over the sketchbook.
func (c compiler) cliArguments(b build) []string {
	args := []string{"compile", "--fqbn", b.fqbn, "--build-path", b.out, "--build-property", b.clockProperty(), "--no-color"}
	if c.config != "" {
		args = append(args, "--config-file", c.config)
	}
	for _, folder := range slices.Backward(b.libraries.shared) {
		args = append(args, "--libraries", csvField(folder))
	}
	for _, library := range b.libraries.eachOwn() {
		args = append(args, "--library", csvField(library))
	}
	return append(args, filepath.Dir(b.main))
}

// csvField quotes a path for a flag of arduino-cli that is read as a line of CSV.
func csvField(path string) string {
	if !strings.ContainsAny(path, ",\"\n") {
		return path
	}
	return `"` + strings.ReplaceAll(path, `"`, `""`) + `"`
}

// dwarfFlag makes Debian's compiler describe inlined functions, as Arduino's own does for the core's plain -g. It changes no code.
const dwarfFlag = "-gdwarf-2"

func (c compiler) builderArguments(b build, libraries []string) []string {
	// The IDE keeps its hardware and tools beside the program, and Debian under /usr.
	ide := filepath.Dir(RealPath(c.path))
	hardware := folders("/usr/share/arduino/hardware", "/usr/share/arduino-builder", filepath.Join(ide, "hardware"))
	tools := folders(filepath.Join(ide, "tools-builder"), filepath.Join(ide, "hardware", "tools", "avr"))
	if tools == nil {
		tools = []string{ide}
	}
	return slices.Concat(
		[]string{"-compile", "-fqbn", b.fqbn, "-build-path", b.out, "-prefs", b.clockProperty()},
		// Debian's core uses DECIMAL_DIG, which Debian's compiler does not define for C++.
		[]string{"-prefs", "compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__ " + dwarfFlag},
		[]string{"-prefs", "compiler.c.extra_flags=" + dwarfFlag, "-prefs", "compiler.c.elf.extra_flags=" + dwarfFlag},
		repeatFlag("-hardware", hardware), repeatFlag("-tools", tools),
		repeatFlag("-libraries", libraries), []string{b.main})
}

func repeatFlag(flag string, values []string) (args []string) {
	for _, value := range values {
		args = append(args, flag, value)
	}
	return args
}

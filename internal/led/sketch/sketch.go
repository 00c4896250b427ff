// Package sketch makes a board of a user's own Arduino program and the parts on its pins.
// It compiles the program if need be, and watches its files.
package sketch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/textfile"
)

// Sketch is a compiled program and what surrounds it.
type Sketch struct {
	// Path is the file or folder that the program came from.
	Path    string
	Program *avr.Program
	circuit.Wiring
	// Hertz is the clock. Zero means 16 MHz.
	Hertz int64
	// Assumed is set if Load has guessed the Parts.
	Assumed bool
	// Saved is set if the Parts come from the file that play saved beside the sketch.
	Saved bool
	// Notes say what was guessed at or left out.
	Notes []string
	// Progress, if set, is told each stage of Load, such as "Compiling". It is called on Load's goroutine.
	Progress func(stage string)

	// swaps has a warning for each pair of the given wires that seems to be swapped.
	swaps []string
	// detected is the program if DetectArduino has read it, which spares Load from reading it again.
	detected *avr.Program
	// diagramHertz is the clock that a Wokwi diagram asks for. Load uses it unless Hertz is set.
	diagramHertz int64
	// diagramPassives counts the wires and resistors that came from a diagram. If there are
	// no other parts, the diagram has no display or control that is modelled, and Load guesses them.
	diagramPassives int
}

// New returns the sketch in a file or folder, on an Uno with no parts. Load reads its program.
func New(path string) *Sketch { return &Sketch{Path: path, Wiring: circuit.Wiring{Arduino: avr.Uno}} }

// DetectArduino puts a compiled program on the board that it was compiled for, unless a board has
// been chosen. It must come before any parts, whose pins depend on the board. Load reports any
// fault in the file.
func (s *Sketch) DetectArduino() {
	paths := []string{s.Path}
	switch {
	case s.Chosen:
		return
	case isPlatformIO(s.Path):
		paths = platformIOBuilds(s.Path)
	case isSource(s.Path):
		return
	}
	var needed *avr.Arduino
	for _, path := range slices.DeleteFunc(paths, func(path string) bool { return !isFile(path) }) { // a pipe can be read only once
		program, err := s.Arduino.Load(path)
		if err == nil {
			s.detected = program
			return
		}
		if wrong, ok := errors.AsType[*avr.WrongProcessorError](err); ok {
			needed = cmp.Or(needed, wrong.Needs)
		}
	}
	s.Arduino = cmp.Or(needed, s.Arduino)
}

// NewBoard makes a board of the sketch, named after its file. The board's processor is an
// *avr.MCU, which does nothing if there is no Program yet.
func (s *Sketch) NewBoard() (*board.Board, error) {
	b, err := BoardOf(&s.Wiring, baseName(s.Path), s.newProcessor)
	if err == nil && s.Program != nil {
		b.Font = findFont(s.Program.Flash())
	}
	return b, err
}

// baseName is filepath.Base, except that "." gives the folder's real name.
func baseName(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return filepath.Base(path)
}

func hasExtension(path string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsSketch reports whether a path is for Load: a HEX, ELF or .ino file, or a folder.
func IsSketch(path string) bool { return hasExtension(path, ".hex", ".ihx", ".elf") || isSource(path) }

func isSource(path string) bool { return isTab(path) || isFolder(path) }

// Load reads the Program from Path, compiling it if need be. If no parts were given, it works them out.
func (s *Sketch) Load(ctx context.Context) (err error) {
	s.Hertz = cmp.Or(s.Hertz, s.diagramHertz)
	switch {
	case isPlatformIO(s.Path):
		s.Program, err = s.loadPlatformIO()
	case isSource(s.Path):
		s.reportStage("Compiling")
		s.Program, err = s.compile(ctx)
	case s.detected != nil && s.detected.Arduino == s.Arduino:
		s.Program = s.detected
	default:
		s.Program, err = s.Arduino.Load(s.Path)
	}
	if errors.As(err, new(*avr.WrongProcessorError)) {
		return s.blameSavedWiring(err)
	}
	if err == nil && len(s.Parts) == s.diagramPassives {
		return s.guessParts(ctx)
	}
	if err == nil {
		s.swaps = s.findSwaps(ctx)
	}
	return err
}

func (s *Sketch) reportStage(stage string) {
	if s.Progress != nil {
		s.Progress(stage)
	}
}

// Files lists what the program is made from.
func (s *Sketch) Files() []string {
	if isPlatformIO(s.Path) {
		return append(platformIOBuilds(s.Path), filepath.Join(s.Path, platformIOConfig))
	}
	if isSource(s.Path) {
		if src, err := findSource(s.Path); err == nil {
			src.addFolder("libraries", map[string]bool{})
			return src.paths()
		}
	}
	return []string{s.Path}
}

// ParseClock reads a frequency such as 8MHz or 8000000. A number too small to be hertz is megahertz.
func ParseClock(text string) (hertz int64, err error) {
	number, inHertz := strings.CutSuffix(strings.ToLower(strings.TrimSpace(text)), "hz")
	unit := 1.0
	if rest, found := strings.CutSuffix(number, "m"); found {
		number, unit = rest, 1e6
	} else if rest, found := strings.CutSuffix(number, "k"); found {
		number, unit = rest, 1e3
	}
	n, ok := textfile.ParseDecimal(strings.TrimSpace(number))
	if unit == 1 && !inHertz && n < avr.MinHertz {
		unit = 1e6
	}
	n *= unit
	if !ok || n < avr.MinHertz || n > avr.MaxHertz {
		return 0, fmt.Errorf("want a frequency from 1kHz to 100MHz, such as 8MHz, not %.40q", text)
	}
	return int64(math.Round(n)), nil
}

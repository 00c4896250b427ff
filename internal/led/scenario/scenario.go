// Package scenario reads, runs and writes scripts for a board: inputs at given
// times, and the pictures that must then be seen.
package scenario

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/board"
	"tetris/internal/led/debuginfo"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/textfile"
)

// Limits on a scenario.
const (
	MaxTime     = 24 * 60 * 60 * sim.Second
	MaxFileSize = 16 << 20
)

// Scenario is one script.
type Scenario struct {
	// File is the scenario's path, which messages show and other files are relative to.
	File    string
	Board   *board.Board
	Options board.Options
	Steps   []Step
	// Sketch, unless nil, is the user's own program that the Board was made from.
	Sketch *sketch.Sketch

	// source is the file as it was read.
	source      []byte
	wiringFiles []string
}

// StepKind is what a step does.
type StepKind uint8

// The kinds of step.
const (
	ExpectPicture StepKind = iota
	ExpectPNG
	ExpectSerial
	ExpectVariable
	Set
	Send
)

// Step is one input or expectation.
type Step struct {
	Kind StepKind
	// At is a whole number of milliseconds.
	At      sim.Time
	Control *board.Control
	Value   int
	Picture board.Picture
	// Text is what goes through the serial port, the path of a PNG file, or a variable's name and value.
	Text        string
	Expectation *debuginfo.Expectation
	// Line is where the step starts in its file, and EndLine where its picture ends.
	Line, EndLine int
}

// End is the time of the last step.
func (s *Scenario) End() sim.Time {
	if len(s.Steps) == 0 {
		return 0
	}
	return s.Steps[len(s.Steps)-1].At
}

// PNGs lists the picture files that the scenario expects.
func (s *Scenario) PNGs() (paths []string) {
	for _, step := range s.Steps {
		if step.Kind == ExpectPNG {
			paths = append(paths, step.Text)
		}
	}
	return paths
}

// Format writes the scenario as a file. Other files are named relative to File.
func (s *Scenario) Format() []byte {
	var out bytes.Buffer
	if s.Sketch != nil {
		s.formatSketch(&out)
	} else {
		fmt.Fprintln(&out, "board", s.Board.Name)
	}
	if s.Options.Pieces != "" {
		fmt.Fprintln(&out, "pieces", strings.Join(strings.Split(string(s.Options.Pieces), ""), " "))
	}
	if s.Options.Seed != nil {
		fmt.Fprintln(&out, "seed", *s.Options.Seed)
	}
	for _, step := range s.Steps {
		fmt.Fprintf(&out, "at %d ", step.At/sim.Millisecond)
		switch c := step.Control; {
		case step.Kind == Send:
			fmt.Fprintf(&out, "send %q\n", step.Text)
		case step.Kind == ExpectSerial:
			fmt.Fprintf(&out, "expect serial %q\n", step.Text)
		case step.Kind == ExpectVariable:
			fmt.Fprintln(&out, "expect variable", step.Text)
		case step.Kind == ExpectPNG:
			fmt.Fprintln(&out, "expect png", s.formatPath(step.Text))
		case step.Kind == ExpectPicture:
			fmt.Fprintf(&out, "expect\n%s\nend\n", strings.Join(step.Picture, "\n"))
		case c.Analog:
			fmt.Fprintln(&out, "set", c.Name, step.Value)
		case step.Value == part.Down:
			fmt.Fprintln(&out, "set", c.Name, "down")
		default:
			fmt.Fprintln(&out, "set", c.Name, "up")
		}
	}
	return out.Bytes()
}

// Load reads a scenario.
func Load(path string) (*Scenario, error) { return load(path, parser{}) }

// LoadPictures reads a file of expected pictures. It may lack the board line,
// in which case Board is nil and the pictures may have any shape. Serial text, variables and
// PNG files are left out.
func LoadPictures(path string) (*Scenario, error) {
	s, err := load(path, parser{boardless: true})
	if err == nil {
		s.Steps = slices.DeleteFunc(s.Steps, func(step Step) bool { return step.Text != "" })
	}
	return s, err
}

// LoadDraft reads a scenario whose pictures may be empty or of any shape,
// because they are about to be replaced.
func LoadDraft(path string) (*Scenario, error) { return load(path, parser{draft: true}) }

func load(path string, p parser) (*Scenario, error) {
	data, err := textfile.Limit(MaxFileSize).ReadFile(path)
	if err != nil {
		return nil, err
	}
	return p.parse(path, data)
}

// Parse reads a scenario from memory. The name is for messages.
func Parse(name string, data []byte) (*Scenario, error) { return new(parser).parse(name, data) }

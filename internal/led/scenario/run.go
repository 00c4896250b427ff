package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"slices"
	"strings"
	"unicode/utf8"

	"tetris/internal/led/board"
	"tetris/internal/led/film"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/led/sound"
	"tetris/internal/led/vcd"
	"tetris/internal/picture"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

// Run is a scenario being played on its board.
type Run struct {
	*board.Instance
	// Expects counts the pictures, texts and variables compared so far.
	Expects    int
	Mismatches []Mismatch
	// OnSerial, if set, is given each byte that a sketch prints.
	OnSerial func(byte)
	// Drive runs the board to a time. A debugger replaces it, so as to stop the board on the way.
	Drive func(sim.Time)

	file    string
	steps   []Step
	printed sketch.Tail
}

// Start powers the board on. Call PowerOff when done.
func (s *Scenario) Start() *Run {
	r := &Run{Instance: s.Board.PowerOn(s.Options), file: s.File, steps: s.Steps, printed: sketch.Tail{Size: serialKept}}
	r.Drive = r.RunUntil
	if a := sketch.ProcessorOf(r.Instance); a != nil {
		a.OnSerial = r.receiveSerial
	}
	return r
}

// PlayUntil runs the board to t, through every step up to and including t.
func (r *Run) PlayUntil(t sim.Time) {
	for ; len(r.steps) > 0 && r.steps[0].At <= t; r.steps = r.steps[1:] {
		r.Drive(r.steps[0].At)
		r.do(r.steps[0])
	}
	r.Drive(t)
}

func (r *Run) do(step Step) {
	switch step.Kind {
	case Set:
		r.Set(step.Control.Name, step.Value)
		return
	case Send:
		sketch.ProcessorOf(r.Instance).SendSerial([]byte(step.Text))
		return
	case ExpectSerial:
		r.checkSerial(step)
	case ExpectVariable:
		r.checkVariable(step)
	case ExpectPNG:
		r.checkPNG(step)
	case ExpectPicture:
		if got := r.Picture(); !slices.Equal(got, step.Picture) {
			r.Mismatches = append(r.Mismatches, Mismatch{File: r.file, Step: step, Got: got})
		}
	}
	r.Expects++
}

// Mismatch is a picture or a text that was not as expected.
type Mismatch struct {
	File string
	Step Step
	Got  board.Picture
	// Cause describes any mismatch other than that of a text picture. Image is what a PNG file should hold.
	Cause string
	Image *image.RGBA
}

// String shows both pictures side by side, and marks the rows that differ.
func (m Mismatch) String() string {
	if m.Cause != "" {
		var out strings.Builder
		for line := range strings.SplitSeq(fmt.Sprintf("%s:%d: %s", textfile.Printable(m.File), m.Step.Line, m.Cause), "\n") {
			fmt.Fprintln(&out, textfile.Printable(line))
		}
		return out.String()
	}
	width := len("expected")
	for _, row := range slices.Concat(m.Step.Picture, m.Got) {
		width = max(width, utf8.RuneCountInString(row))
	}
	row := func(p board.Picture, i int) string {
		if i < len(p) {
			return p[i]
		}
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s:%d: the picture at %d ms differs\n", textfile.Printable(m.File), m.Step.Line, m.Step.At/sim.Millisecond)
	fmt.Fprintf(&out, "  %-*s   got\n", width, "expected")
	for i := range max(len(m.Step.Picture), len(m.Got)) {
		want, got := row(m.Step.Picture, i), row(m.Got, i)
		if want != got {
			got = fmt.Sprintf("%-*s  <", width, got)
		}
		fmt.Fprintf(&out, "  %-*s   %s\n", width, want, got)
	}
	return out.String()
}

// serialKept is how many bytes of serial output are searched for an expected text.
const serialKept = 1 << 20

// receiveSerial takes a byte of serial output. Carriage returns do not count, so that "\n" matches println.
func (r *Run) receiveSerial(b byte) {
	if b != '\r' {
		r.printed.Add(b)
	}
	if r.OnSerial != nil {
		r.OnSerial(b)
	}
}

// checkSerial looks for a text in what has been printed since the last expected text was found.
func (r *Run) checkSerial(step Step) {
	const shown = 200
	_, rest, found := bytes.Cut(r.printed.Bytes, []byte(strings.ReplaceAll(step.Text, "\r", "")))
	if found {
		r.printed.Bytes = rest
		return
	}
	r.Mismatches = append(r.Mismatches, Mismatch{File: r.file, Step: step, Cause: fmt.Sprintf(
		"the serial output by %d ms lacks a text\n  expected %q\n  got      %q",
		step.At/sim.Millisecond, step.Text, r.printed.Bytes[max(len(r.printed.Bytes)-shown, 0):])})
}

// checkPNG compares pixels and not bytes, so that the file may be compressed anew.
func (r *Run) checkPNG(step Step) {
	got := film.Image(r.Lights()...)
	var cause string
	switch differing, err := picture.ComparePNG(step.Text, got); {
	case errors.Is(err, fs.ErrNotExist):
		cause = `there is no such file; "ledsim run --update" writes it`
	case err != nil:
		cause = err.Error()
	case differing == 0:
		return
	default:
		cause = fmt.Sprintf("%d pixels are not the same", differing)
	}
	r.Mismatches = append(r.Mismatches, Mismatch{File: r.file, Step: step, Image: got, Cause: fmt.Sprintf(
		"the picture at %d ms differs from %s: %s", step.At/sim.Millisecond, step.Text, cause)})
}

// Recording says what to save of a run. An empty path saves nothing.
type Recording struct {
	PNG, GIF, VCD, WAV string
	From, Until        sim.Time
}

// Record plays the run as far as rec.Until, and saves the files.
func (r *Run) Record(rec Recording) error {
	r.PlayUntil(rec.From)
	finishPins := func() error { return nil }
	if rec.VCD != "" {
		file, err := safefile.Create(rec.VCD)
		if err != nil {
			return err
		}
		defer file.Abort()
		pins := vcd.NewWriter(file, r.Kernel, r.Board.Name, r.Resolution())
		finishPins = func() error {
			if err := pins.Close(); err != nil {
				return err
			}
			return file.Commit()
		}
	}
	finishSound := func() error { return nil }
	if rec.WAV != "" {
		wav, err := sound.Create(rec.WAV)
		if err != nil {
			return err
		}
		defer wav.Abort()
		wav.Listen(r.Kernel, r.BuzzerWires())
		finishSound = wav.Close
	}
	if rec.GIF != "" {
		if err := r.animate(rec.GIF, rec.Until); err != nil {
			return err
		}
	}
	r.PlayUntil(rec.Until)
	if err := errors.Join(finishPins(), finishSound()); err != nil || rec.PNG == "" {
		return err
	}
	return film.SavePNG(rec.PNG, r.Lights()...)
}

func (r *Run) animate(path string, until sim.Time) error {
	gif, err := film.NewGIF(path)
	if err != nil {
		return err
	}
	defer gif.Abort()
	for {
		if err := gif.Add(r.Now(), r.Lights()...); err != nil {
			return err
		}
		if r.Now() >= until {
			return gif.Close(until + film.FrameTime)
		}
		r.PlayUntil(min(r.Now()+film.FrameTime, until))
	}
}

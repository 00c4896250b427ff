package scenario

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"tetris/internal/led/film"
	"tetris/internal/led/sim"
	"tetris/internal/picture"
)

// serialKept is how far back an expected text is looked for.
const serialKept = 1 << 20

// hear takes a byte of serial output. Carriage returns do not count, so that "\n" matches println.
func (r *Run) hear(b byte) {
	if b != '\r' {
		r.printed.Add(b)
	}
	if r.OnSerial != nil {
		r.OnSerial(b)
	}
}

// checkSerial looks for a text in what has been printed since the last one that was found.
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

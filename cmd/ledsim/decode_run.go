package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/led/capture"
	"tetris/internal/led/film"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/textfile"
)

// decoding is one use of the decode command.
type decoding struct {
	*decodeFlags
	cmd     *cobra.Command
	path    string
	options capture.Options
	// until is the time to show.
	until    sim.Time
	expected []scenario.Step

	capture         *capture.Capture
	checked, failed int
}

func (d *decoding) run() (err error) {
	file := os.Stdin
	if d.path != "-" {
		if file, err = os.Open(d.path); err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
	}
	if d.gif != "" && d.options.HasPanel() && d.options.Panel == nil {
		if err := d.guessPanel(file); err != nil {
			return err
		}
	}
	warnings := capture.Warnings{Print: func(line string) { d.note("warning: " + line) }}
	defer warnings.Summarise()
	d.options.OnWarning = warnings.Add
	if d.capture, err = capture.Open(file, d.path, d.options); err != nil {
		return err
	}
	for _, note := range d.capture.Notes {
		d.note(note)
	}
	if start := d.capture.Start(); d.until < start || d.expected != nil && d.expected[0].At < start {
		d.note(fmt.Sprintf("the capture begins at %v; nothing is known of the time before", start))
	}
	if err := d.playAndAnimate(); err != nil {
		return err
	}
	if err := d.show(); err != nil {
		return err
	}
	return d.finishChecks()
}

// guessPanel plays the file once beforehand, since a GIF cannot change its size.
func (d *decoding) guessPanel(file io.ReadSeeker) error {
	start, err := file.Seek(0, io.SeekCurrent)
	if err != nil {
		return errors.New("--gif needs --panel when the capture comes from a pipe")
	}
	c, err := capture.Open(file, d.path, d.options)
	if err != nil {
		return err
	}
	if err := c.PlayUntil(d.until); err != nil {
		return err
	}
	if screen, ok := c.Display.(*capture.Screen); ok {
		d.options.Panel = new(screen.Panel())
	}
	_, err = file.Seek(start, io.SeekStart)
	return err
}

func (d *decoding) playAndAnimate() error {
	if d.gif == "" {
		return d.playChecking(d.capture.PlayUntil, d.until)
	}
	gif, err := film.NewGIF(d.gif)
	if err != nil {
		return err
	}
	defer gif.Abort()
	animation := d.capture.Animate(gif)
	if err := d.playChecking(animation.PlayUntil, d.until); err != nil {
		return err
	}
	return animation.Close()
}

// playChecking plays up to a time, and compares the pictures expected on the way.
func (d *decoding) playChecking(playUntil func(sim.Time) error, until sim.Time) error {
	for ; d.checked < len(d.expected) && d.expected[d.checked].At <= until; d.checked++ {
		step := d.expected[d.checked]
		if err := playUntil(step.At); err != nil {
			return err
		}
		if got := d.capture.Picture(); !slices.Equal(got, step.Picture) {
			d.failed++
			d.print(scenario.Mismatch{File: d.expect, Step: step, Got: got}.String())
		}
	}
	return playUntil(until)
}

// finishChecks compares the pictures that come after --at, and gives the verdict.
func (d *decoding) finishChecks() error {
	if d.expected == nil {
		return nil
	}
	if err := d.playChecking(d.capture.PlayUntil, d.expected[len(d.expected)-1].At); err != nil {
		return err
	}
	d.print(fmt.Sprintf("%s: %d of %d pictures match", textfile.Printable(d.expect), d.checked-d.failed, d.checked))
	if d.failed > 0 {
		return errDiffers
	}
	return nil
}

func (d *decoding) show() error {
	c := d.capture
	if end, more := c.Next(); !more && c.Now() > end {
		d.note(fmt.Sprintf("the capture ends at %v; after that the wires are taken to stay as they were", end))
	}
	switch {
	case d.registers:
		d.printRegisters()
	case d.expected == nil:
		d.print(c.Text()...)
	}
	if clocks := c.StillClocks(); clocks != nil {
		d.note(fmt.Sprintf("warning: the clock %s never ticks, so no bits were sent; "+
			"check its probe, or name another signal with --pin %s=SIGNAL", strings.Join(clocks, ", "), c.ClockPin()))
	} else if !c.Running() && !d.registers {
		d.note("the display is shut down, asleep or off; if it was set up before the capture began, use --awake")
	}
	if d.png != "" {
		return film.SavePNG(d.png, c.Light())
	}
	return nil
}

func (d *decoding) printRegisters() {
	when := "end"
	if d.until != capture.End {
		when = strconv.FormatFloat(float64(d.until)/float64(sim.Millisecond), 'f', -1, 64) + " ms"
	}
	prefix := ""
	if d.options.HasPanel() && d.until == capture.End {
		prefix = "end "
	} else {
		d.print("at " + when)
	}
	for _, line := range d.capture.Registers() {
		d.print(prefix + line)
	}
}

func (d *decoding) print(lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(d.cmd.OutOrStdout(), line)
	}
}

func (d *decoding) note(text string) { d.cmd.PrintErrln(textfile.Printable(d.path + ": " + text)) }

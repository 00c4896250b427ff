package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/part"
	"tetris/internal/led/sketch"
	"tetris/internal/safefile"
	"tetris/internal/tui/tty"
)

// sketchFlags describe the board, the parts, the clock and the files of a user's sketch.
type sketchFlags struct {
	parts                                []string
	board, wiring, clock, eeprom, serial string
}

func (f *sketchFlags) addClock(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.clock, "clock", "", "run a sketch at `FREQUENCY`, such as 8MHz (default: 16MHz)")
}

func (f *sketchFlags) addWiring(cmd *cobra.Command) {
	f.addClock(cmd)
	cmd.Flags().StringVar(&f.board, "board", "", "run a sketch on `BOARD`: "+avr.ArduinoIDs()+" (default: the one that it was compiled for, or uno)")
	cmd.Flags().StringArrayVar(&f.parts, "part", nil, "wire a `PART` to a sketch, such as \"led pin=13\"; may be repeated")
	cmd.Flags().StringVar(&f.wiring, "wiring", "", "take a sketch's parts from `FILE`: part lines, or Wokwi's diagram.json")
}

func (f *sketchFlags) add(cmd *cobra.Command, serialUsage string) {
	f.addWiring(cmd)
	cmd.Flags().StringVar(&f.eeprom, "eeprom", "", "keep a sketch's EEPROM in `FILE`: raw bytes, or Intel HEX if it ends in .eep")
	cmd.Flags().StringVar(&f.serial, "serial", "", serialUsage)
}

// refuseFlags returns an error if any of the named flags was given. They apply only to a sketch,
// and what names something else.
func refuseFlags(cmd *cobra.Command, what string, names ...string) error {
	for _, name := range names {
		if cmd.Flags().Changed(name) {
			return cli.Usagef("--%s is for a sketch (.hex, .elf or .ino), and %s is not one", name, what)
		}
	}
	return nil
}

// withoutProgram returns the sketch with its wiring and clock, but does not load its program.
func (f *sketchFlags) withoutProgram(path string) (s *sketch.Sketch, err error) {
	s = sketch.New(path)
	if f.clock != "" {
		if s.Hertz, err = sketch.ParseClock(f.clock); err != nil {
			return nil, cli.Usagef("--clock: %w", err)
		}
	}
	if f.board != "" {
		if err := s.ChooseByName(f.board); err != nil {
			return nil, cli.Usagef("--board: %w", err)
		}
	}
	s.DetectArduino()
	if f.wiring == "" && len(f.parts) == 0 {
		return s, s.AddSavedWiring()
	}
	if f.wiring != "" {
		if err := s.AddWiring(f.wiring); err != nil {
			return nil, err
		}
	}
	for _, text := range f.parts {
		if err := s.Add(text); err != nil {
			return nil, cli.Usagef("--part: %w", err)
		}
	}
	return s, nil
}

// load loads a sketch, and calls progress as each new stage begins.
func (f *sketchFlags) load(ctx context.Context, path string, progress func(stage string)) (*sketch.Sketch, error) {
	s, err := f.withoutProgram(path)
	if err != nil {
		return nil, err
	}
	s.Progress = progress
	return s, s.Load(ctx)
}

// loadWithProgress is load with the stage and the time so far on standard error, if that is a terminal.
func (f *sketchFlags) loadWithProgress(cmd *cobra.Command, path string) (*sketch.Sketch, error) {
	var stage atomic.Pointer[string]
	stage.Store(new("Loading the sketch"))
	if out, began := cmd.ErrOrStderr(), time.Now(); tty.IsTerminal(out) {
		defer cli.StartProgress(out, func() string { return fmt.Sprintf("%s (%.1f s)", *stage.Load(), time.Since(began).Seconds()) }).Stop()
	}
	return f.load(cmd.Context(), path, func(next string) { stage.Store(&next) })
}

// inputs lists the files that load reads, apart from a saved wiring.
func (f *sketchFlags) inputs(path string) []string {
	return append(sketch.New(path).Files(), f.wiring)
}

func (f *sketchFlags) serialToStdout() bool { return f.serial == "-" }

func (f *sketchFlags) outputs() []cli.Output {
	outputs := []cli.Output{{Flag: "--eeprom", Path: f.eeprom, Kind: cli.EEPROM}}
	if sketch.IsEEP(f.eeprom) {
		outputs[0].Kind = cli.EEP
	}
	if f.serialToStdout() {
		return outputs
	}
	return append(outputs, cli.Output{Flag: "--serial", Path: f.serial, Kind: cli.Log})
}

// attachEEPROM has a board start with what the --eeprom file holds, and save each change there.
// Call save with the last contents when the run ends.
func (f *sketchFlags) attachEEPROM(s *sketch.Sketch, o *board.Options) (save func([]byte) error, err error) {
	if f.eeprom == "" {
		return func([]byte) error { return nil }, nil
	}
	file, err := sketch.ReadEEPROM(s.Arduino.Device, f.eeprom)
	if err != nil {
		return nil, err
	}
	if file.Initial != nil {
		o.EEPROM = file.Initial
	}
	o.OnEEPROM = file.Update
	return file.Save, checkWritable(f.eeprom)
}

// checkWritable reports a file that cannot be saved before the run starts, not after it.
func checkWritable(path string) error {
	f, err := safefile.Create(path)
	if err == nil {
		f.Abort()
	}
	return err
}

// reportWiring says on standard error what was assumed or left out.
func reportWiring(cmd *cobra.Command, s *sketch.Sketch) {
	if s.Assumed && len(s.Parts) > 0 {
		reason := "no parts were given, so these were assumed"
		if s.Parts[0].Kind.Passive {
			reason = "only wires and resistors were given, so the rest of these were assumed"
		}
		cli.Report(cmd, fmt.Errorf("%s: %s:\n%s", s.Path, reason, indented(s.Lines())))
	}
	reportNotes(cmd, s)
}

// reportSilence says on standard error if --wav has nothing to record.
func reportSilence(cmd *cobra.Command, b *board.Board) {
	if cmd.Flags().Changed("wav") && !slices.ContainsFunc(b.Circuit.Parts, func(p part.Part) bool { return p.Kind == part.Buzzer }) {
		cli.Report(cmd, fmt.Errorf("note: %s has no buzzer, so --wav saves only silence", b.Name))
	}
}

func reportNotes(cmd *cobra.Command, s *sketch.Sketch) {
	for _, note := range s.Notes {
		cli.Report(cmd, fmt.Errorf("note: %s", note))
	}
}

func indented(text string) string { return "  " + strings.ReplaceAll(text, "\n", "\n  ") }

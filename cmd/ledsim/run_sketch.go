package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/board"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sketch"
)

func (f *runFlags) checkSketchFlags(cmd *cobra.Command, files []string) error {
	switch {
	case len(files) > 1 && (f.sketch.eeprom != "" || f.sketch.serial != ""):
		return cli.Usagef("--eeprom and --serial take one file to run, not %d", len(files))
	case len(files) > 1 && cmd.Flags().Changed("gdb"):
		return cli.Usagef("--gdb takes one file to run, not %d", len(files))
	case f.update && cmd.Flags().Changed("gdb"):
		return cli.Usagef("gdb may change what is seen, so --update does not go with --gdb")
	case f.json && f.sketch.serialToStdout():
		return cli.Usagef("--json and --serial - both need standard output; give --serial a file")
	}
	for _, path := range files {
		if !sketch.IsSketch(path) {
			if err := refuseFlags(cmd, path, "board", "part", "wiring", "clock"); err != nil {
				return err
			}
		} else if f.update {
			return cli.Usagef("--update is for a scenario, and %s is not one", path)
		}
	}
	return nil
}

// loadSketch loads a sketch as a scenario with no steps.
func (f *runFlags) loadSketch(cmd *cobra.Command, path string) (*scenario.Scenario, error) {
	s, err := f.sketch.loadWithProgress(cmd, path)
	if err != nil {
		return nil, err
	}
	b, err := s.NewBoard()
	return &scenario.Scenario{File: path, Sketch: s, Board: b}, err
}

// checkScenario checks that no output overwrites a file that the scenario names, and reports a
// sketch's wiring.
func (f *runFlags) checkScenario(cmd *cobra.Command, s *scenario.Scenario) error {
	inputs := append(s.Inputs(), f.sketch.wiring)
	if s.Sketch != nil && s.Sketch.Saved {
		inputs = append(inputs, s.Sketch.SavedWiringPath())
	}
	if err := f.checkOutputs(cmd, append(s.PNGs(), inputs...)); err != nil {
		return err
	}
	if f.update {
		for _, path := range s.PNGs() {
			if err := cli.CheckOutputs(cmd, inputs, cli.Output{Flag: "expect png", Path: path, Kind: cli.PNG}); err != nil {
				return fmt.Errorf("%s: %w", s.File, err)
			}
		}
	}
	if s.Sketch == nil {
		return refuseFlags(cmd, "the "+s.Board.Name+" board", "eeprom", "serial", "print", "gdb")
	}
	// Someone who asks for the serial output alone need not hear that there are no parts.
	if !f.sketch.serialToStdout() || !s.Sketch.Assumed || len(s.Sketch.Parts) > 0 {
		reportWiring(cmd, s.Sketch)
	}
	return nil
}

func (f *runFlags) printPicture(cmd *cobra.Command, picture board.Picture) {
	if f.json || f.sketch.serialToStdout() {
		return
	}
	if len(picture) == 0 && f.sketch.serial == "" {
		cli.Report(cmd, errors.New("there is no display; --part adds one, and --serial - shows what the sketch prints"))
	}
	for _, row := range picture {
		fmt.Fprintln(cmd.OutOrStdout(), row)
	}
}

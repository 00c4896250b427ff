package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

// checkOutputs finds out before the game, not after it, that it cannot be saved.
func (f *playFlags) checkOutputs(cmd *cobra.Command, inputs []string) error {
	err := cli.CheckOutputs(cmd, inputs, append(f.sketch.outputs(), cli.Output{Flag: "--record", Path: f.record, Kind: cli.Scenario})...)
	if err != nil || !cmd.Flags().Changed("record") {
		return err
	}
	return checkWritable(f.record)
}

// saveRecordings gives the first the name asked for, and those after a reset
// numbered names beside it.
func saveRecordings(cmd *cobra.Command, path string, recordings []*scenario.Scenario) (failures error) {
	for i, recording := range recordings {
		name := path
		if i > 0 {
			name = safefile.UnusedName(path)
		}
		recording.File = name
		if err := safefile.WriteFile(name, recording.Format()); err != nil {
			failures = errors.Join(failures, err)
			if name, err = rescueRecording(recording); err != nil {
				continue
			}
		}
		cmd.PrintErrf("Recorded %.1f s in %s\n", float64(recording.End())/float64(sim.Second), textfile.Printable(name))
	}
	return failures
}

// rescueRecording saves to the temporary folder, for when the one asked for has gone or filled.
func rescueRecording(recording *scenario.Scenario) (string, error) {
	f, err := os.CreateTemp("", "ledsim-*.scn")
	if err != nil {
		return "", err
	}
	recording.File = f.Name()
	_, err = f.Write(recording.Format())
	return f.Name(), errors.Join(err, f.Close())
}

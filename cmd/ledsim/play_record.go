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

// checkRecordable finds out before the game, not after it, that it cannot be saved.
func checkRecordable(cmd *cobra.Command, path string) error {
	if err := cli.CheckOutputs(cmd, nil, cli.Output{Flag: "--record", Path: path, Kind: cli.Scenario}); err != nil {
		return err
	}
	f, err := safefile.Create(path)
	if err == nil {
		f.Abort()
	}
	return err
}

// saveRecordings gives the first the name asked for, and those after a reset
// numbered names beside it.
func saveRecordings(cmd *cobra.Command, path string, recordings []*scenario.Scenario) (failures error) {
	for i, recording := range recordings {
		name, text := path, recording.Format()
		if i > 0 {
			name = safefile.UnusedName(path)
		}
		if err := safefile.WriteFile(name, text); err != nil {
			failures = errors.Join(failures, err)
			if name, err = rescueRecording(text); err != nil {
				continue
			}
		}
		cmd.PrintErrf("Recorded %.1f s in %s\n", float64(recording.End())/float64(sim.Second), textfile.Printable(name))
	}
	return failures
}

// rescueRecording saves to the temporary folder, for when the one asked for has gone or filled.
func rescueRecording(text []byte) (string, error) {
	f, err := os.CreateTemp("", "ledsim-*.scn")
	if err != nil {
		return "", err
	}
	_, err = f.Write(text)
	return f.Name(), errors.Join(err, f.Close())
}

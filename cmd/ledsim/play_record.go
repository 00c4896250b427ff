package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/picture"
	"tetris/internal/sim"
	"tetris/internal/sim/scenario"
	"tetris/internal/textfile"
)

// checkRecordable finds out before the game, not after it, that it cannot be saved.
func checkRecordable(path string) error {
	f, err := picture.Create(path)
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
			name = unusedName(path)
		}
		if err := writeRecording(name, text); err != nil {
			failures = errors.Join(failures, err)
			if name, err = rescueRecording(text); err != nil {
				continue
			}
		}
		cmd.PrintErrf("Recorded %.1f s in %s\n", float64(recording.End())/float64(sim.Second), textfile.Printable(name))
	}
	return failures
}

func unusedName(path string) string {
	ext := filepath.Ext(path)
	for n := 2; ; n++ {
		name := fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, ext), n, ext)
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func writeRecording(path string, text []byte) error {
	f, err := picture.Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	if _, err := f.Write(text); err != nil {
		return err
	}
	return f.Commit()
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

package main

import (
	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/avr"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sketch"
)

// sketchFlags say what surrounds a user's own program.
type sketchFlags struct {
	parts []string
}

func (f *sketchFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&f.parts, "part", nil, "wire a `PART` to a sketch, such as \"led pin=13\"; may be repeated")
}

func (f *sketchFlags) load(path string) (_ *scenario.Scenario, err error) {
	s := &sketch.Sketch{Path: path}
	for _, text := range f.parts {
		if err := s.Parts.Add(text); err != nil {
			return nil, cli.Usagef("--part: %w", err)
		}
	}
	if s.Program, err = avr.Load(path); err != nil {
		return nil, err
	}
	model, err := s.Model()
	return &scenario.Scenario{File: path, Board: model}, err
}

package main

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/debuginfo"
	"tetris/internal/led/gdb"
	"tetris/internal/led/sketch"
)

// debugFlags are for looking inside a running sketch.
type debugFlags struct {
	print []string
	port  string
}

func (f *debugFlags) add(cmd *cobra.Command, printUsage string) {
	cmd.Flags().StringArrayVar(&f.print, "print", nil, printUsage+"; may be repeated")
	cmd.Flags().StringVar(&f.port, "gdb", "", "hold a sketch at reset, and let avr-gdb debug it through `PORT` on loopback")
}

// variables finds what --print names in a sketch's program.
func (f *debugFlags) variables(s *sketch.Sketch) (found []*debuginfo.Expression, err error) {
	for _, name := range f.print {
		expression, err := s.Program.Debug.Lookup(name)
		if err != nil {
			return nil, fmt.Errorf("%s: --print: %w", s.Path, err)
		}
		found = append(found, expression)
	}
	return found, nil
}

// listen opens the port of --gdb. Without that flag the server is nil.
func (f *debugFlags) listen(cmd *cobra.Command) (*gdb.Server, error) {
	if !cmd.Flags().Changed("gdb") {
		return nil, nil
	}
	port, err := strconv.ParseUint(f.port, 10, 16)
	if err != nil {
		return nil, cli.Usagef("--gdb needs a port from 1 to 65535, such as 1234, or 0 for any that is free, not %.40q", f.port)
	}
	server, err := gdb.Listen(uint16(port))
	if err != nil {
		return nil, fmt.Errorf("--gdb: %w\ngive another port, or 0 for any that is free", err)
	}
	return server, nil
}

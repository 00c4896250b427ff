package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/avr"
	"tetris/internal/led/debuginfo"
	"tetris/internal/led/gdb"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
)

// attachGDB has a run wait for gdb, and stop whenever gdb says.
func attachGDB(cmd *cobra.Command, server *gdb.Server, s *sketch.Sketch, run *scenario.Run) {
	server.Start(func() {})
	server.Debug(sketch.ProcessorOf(run.Instance), s.Program)
	run.Drive = func(t sim.Time) { server.RunUntil(run.Instance, t) }
	cli.Report(cmd, fmt.Errorf("waiting for gdb: %s", server.Command()))
}

// runWhileDebugged runs a sketch that was given no end until gdb leaves.
func runWhileDebugged(server *gdb.Server, run *scenario.Run) {
	for server.IsConnected() && run.Now() < scenario.MaxTime {
		run.PlayUntil(run.Now() + sim.Millisecond)
	}
}

// addSketchState completes the report of a sketch whose run has ended. It says on standard error how much
// RAM was used, and what looks wrong but has not lasted long enough for a warning.
func (f *runFlags) addSketchState(cmd *cobra.Command, run *scenario.Run, mcu *avr.MCU, variables []*debuginfo.Expression, report *runReport) {
	report.RAM = new(mcu.RAMUse())
	for _, v := range variables {
		report.Variables = append(report.Variables, variableReport{v.Text, v.Value(mcu)})
	}
	notes := run.NotYetWoken()
	if stall, isStalled := mcu.Stall(); isStalled && !stall.IsWarnedOf {
		notes = append(notes, stall.String())
	}
	for _, note := range notes {
		cli.Report(cmd, fmt.Errorf("%s: note: at the end, %s", report.File, note))
	}
	if !f.json && !f.sketch.serialToStdout() {
		cli.Report(cmd, fmt.Errorf("%s: peak RAM %v", report.File, report.RAM))
	}
}

// variableReport is what --print shows of one variable.
type variableReport struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/spf13/cobra"

	"tetris/internal/background"
	"tetris/internal/cli"
	"tetris/internal/led/board"
	"tetris/internal/led/live"
	"tetris/internal/led/sketch"
)

func (f *playFlags) checkSketch(cmd *cobra.Command, path string) error {
	if _, err := f.powerOnOptions(cmd, &board.Board{Design: board.Design{Name: "a sketch"}}); err != nil {
		return err
	}
	switch {
	case f.sketch.serialToStdout():
		return cli.Usagef("play shows the serial output itself; give --serial a file, or use 'ledsim run'")
	case f.watch && cmd.Flags().Changed("record"):
		return cli.Usagef("a recording is of one program, so --record does not go with --watch")
	case cmd.Flags().Changed("gdb") && cmd.Flags().Changed("record"):
		return cli.Usagef("a recording cannot repeat what gdb does, so --record does not go with --gdb")
	}
	return f.checkOutputs(cmd, append(f.sketch.inputs(path), sketch.New(path).SavedWiringPath()))
}

func (f *playFlags) playSketch(cmd *cobra.Command, path string) error {
	if err := f.checkSketch(cmd, path); err != nil {
		return err
	}
	server, err := f.debug.listen(cmd)
	if err != nil {
		return err
	}
	if server != nil {
		defer server.Close()
	}
	s, err := f.firstSketch(cmd, path)
	if err == nil && s.Program != nil {
		_, err = f.debug.variables(s)
	}
	if err != nil {
		return err
	}
	var start board.Options
	saveEEPROM, err := f.sketch.attachEEPROM(s, &start)
	if err != nil {
		return err
	}
	b, err := s.NewBoard()
	if err != nil {
		return err
	}
	withNewSeed := func() board.Options {
		start.Seed = new(rand.Uint64())
		return start
	}
	options := live.Options{Board: b, Sketch: s, PowerOnOptions: withNewSeed, Print: f.debug.print, GDB: server}
	return f.show(cmd, options, func(scene *live.Scene) error { return saveEEPROM(scene.EEPROM()) })
}

// firstSketch returns the sketch to start with. With --watch it leaves loading to the watcher, so
// that even the first compiler errors are shown on the screen.
func (f *playFlags) firstSketch(cmd *cobra.Command, path string) (*sketch.Sketch, error) {
	if _, err := os.Stat(path); err == nil && f.watch {
		return f.sketch.withoutProgram(path)
	}
	return f.sketch.loadWithProgress(cmd, path)
}

func (f *playFlags) startWatching(jobs *background.Jobs, scene *live.Scene, first *sketch.Sketch) {
	path, eepromSize := first.Path, first.Arduino.EEPROMSize
	jobs.Go(func(ctx context.Context) func() {
		sketch.Watch(ctx, func() []string { return f.sketch.inputs(path) }, func() {
			showStage := func(stage string) { jobs.Post(func() { scene.Loading(stage) }) }
			showStage("Loading")
			s, err := f.sketch.load(ctx, path, showStage)
			if err == nil && f.sketch.eeprom != "" && s.Arduino.EEPROMSize != eepromSize {
				err = fmt.Errorf("%s is now for the %s, whose EEPROM is not the size of %s; start ledsim again", path, s.Arduino.Name, f.sketch.eeprom)
			}
			jobs.Post(func() { scene.Loaded(s, err) })
		})
		return nil
	})
}

func logThrough(queue *background.Queue, log *serialLog) func([]byte) {
	return func(printed []byte) {
		queue.Do(func(context.Context) func() {
			for _, b := range printed {
				log.add(b)
			}
			return nil
		})
	}
}

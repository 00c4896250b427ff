package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"tetris/internal/background"
	"tetris/internal/cli"
	"tetris/internal/engine"
	"tetris/internal/led/board"
	"tetris/internal/led/live"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/led/sound"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
	"tetris/internal/tui/term"
	"tetris/internal/tui/tty"
)

const (
	defaultBoard = "matrix"
	// maxPlayPieces keeps the list to a small part of a recording.
	maxPlayPieces = 10_000
)

type playFlags struct {
	record, wav, seed, pieces, picturesName string
	ascii, watch                            bool
	sketch                                  sketchFlags
	debug                                   debugFlags
	// pictures is what picturesName and ascii choose.
	pictures term.Pictures
}

func newPlayCommand() *cobra.Command {
	var f playFlags
	cmd := &cobra.Command{
		Use:   "play BOARD|SKETCH",
		Short: "Play a board or an Arduino sketch live in the terminal",
		Long: "Play a board live in the terminal. Its keys are shown beside it.\n" +
			"A sketch is a .hex, .elf or .ino file, or its folder. With no parts given, its\nwiring is worked out from what it does with its pins.\n\n" +
			"P pauses, comma and full stop step 1 and 100 ms, - and + change the speed,\n" +
			"Tab shows the chips, Backspace resets and Esc exits. With a sketch, / types to\nthe serial port and ? shows its parts and warnings. K turns or mirrors its display\n" +
			"and changes its keys, and S saves the result beside the sketch.",
		Example: "  ledsim play tft-game\n  ledsim play matrix --pieces IOT --record game.scn\n  ledsim play snake.ino --watch\n" +
			`  ledsim play clock.elf --part "max7219 din=11 clk=13 cs=10 chain=4"`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return f.play(cmd, append(args, defaultBoard)[0])
		},
		ValidArgsFunction: func(*cobra.Command, []string, string) (names []string, _ cobra.ShellCompDirective) {
			for _, m := range board.BuiltIn() {
				names = append(names, m.Name)
			}
			return names, cobra.ShellCompDirectiveDefault
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.record, "record", "", "save what is played, with pictures, as the scenario `FILE.scn`")
	flags.StringVar(&f.wav, "wav", "", "save the buzzer's sound as `FILE`")
	flags.StringVar(&f.seed, "seed", "", "seed the choice of pieces with `N` (default: a random seed)")
	flags.StringVar(&f.pieces, "pieces", "", "deal these `LETTERS` of IOTSZJL, in a loop")
	flags.StringVar(&f.picturesName, "pictures", autoPictures, "draw displays in the `WAY` auto, kitty, sixel or text")
	flags.BoolVar(&f.ascii, "ascii", false, "draw with ASCII only")
	flags.BoolVar(&f.watch, "watch", false, "load the sketch again each time that it is saved")
	f.sketch.add(cmd, "save what a sketch prints as `FILE`")
	f.debug.add(cmd, "show the sketch's global variable `NAME` as it changes")
	return cmd
}

// playDefault plays the default board, for ledsim with no arguments.
func playDefault(cmd *cobra.Command) error {
	return (&playFlags{picturesName: autoPictures}).play(cmd, defaultBoard)
}

func (f *playFlags) play(cmd *cobra.Command, name string) (err error) {
	if f.pictures, err = choosePictures(f.picturesName, f.ascii); err != nil {
		return err
	}
	b, found := board.Find(name)
	switch {
	case !found && sketch.IsSketch(name):
		return f.playSketch(cmd, name)
	case !found:
		return cli.Usagef("there is no board %q; the boards are %s\na sketch of your own is a .hex, .elf or .ino file, or its folder", name, board.Names())
	}
	if err := refuseFlags(cmd, name, "board", "part", "wiring", "clock", "eeprom", "serial", "watch", "print", "gdb"); err != nil {
		return err
	}
	powerOnOptions, err := f.powerOnOptions(cmd, b)
	if err != nil {
		return err
	}
	if err := f.checkOutputs(cmd, nil); err != nil {
		return err
	}
	return f.show(cmd, live.Options{Board: b, PowerOnOptions: powerOnOptions}, func(*live.Scene) error { return nil })
}

// show plays a board on the terminal until the player leaves. It then saves the recordings, and calls save.
func (f *playFlags) show(cmd *cobra.Command, options live.Options, save func(*live.Scene) error) (err error) {
	log, err := f.sketch.openSerialLog(cmd)
	if err != nil {
		return err
	}
	defer log.abort()
	closeSound := func() error { return nil }
	if f.wav != "" {
		if options.Sound, err = sound.Create(f.wav); err != nil {
			return err
		}
		defer options.Sound.Abort()
		closeSound = options.Sound.Close
	}
	terminal, err := tty.Open()
	if err != nil {
		return fmt.Errorf("%w\n'ledsim run FILE.scn' needs no terminal", err)
	}
	defer terminal.Close()

	jobs := background.New(cmd.Context(), terminal.Wake)
	options.Jobs, options.Record = jobs, cmd.Flags().Changed("record")
	if f.sketch.serial != "" {
		options.OnSerial = logThrough(jobs.NewQueue(), log)
	}
	if options.GDB != nil {
		options.GDB.Start(terminal.Wake)
		defer options.GDB.Close() // before the terminal, which it wakes
	}
	scene := live.New(options)
	if f.watch {
		f.startWatching(jobs, scene, options.Sketch)
	}
	// This is deferred so that not even a panic in the firmware loses the recording that led to it.
	defer func() {
		cli.StopWaitingForTerminal(cmd)
		err = errors.Join(err, saveRecordings(cmd, f.record, scene.Close()), save(scene), closeSound())
		reportSilence(cmd, scene.Board())
		jobs.Cancel()
		jobs.Finish()
		err = errors.Join(err, log.close())
	}()
	return terminal.Run(cmd.Context(), scene, tty.Options{ASCII: f.ascii, Pictures: f.pictures, Title: options.Board.Name + " - ledsim", Size: scene.PreferredWindow()})
}

// powerOnOptions returns a function that chooses the pieces or the seed for each power-on.
func (f *playFlags) powerOnOptions(cmd *cobra.Command, m *board.Board) (func() board.Options, error) {
	seeded, listed := cmd.Flags().Changed("seed"), cmd.Flags().Changed("pieces")
	pieces, bad, ok := engine.SequenceOf(f.pieces)
	seed, seedErr := strconv.ParseUint(f.seed, 10, 64)
	switch {
	case (seeded || listed) && !m.DealsPieces:
		return nil, cli.Usagef("%s deals no pieces, so it takes neither --seed nor --pieces", m.Name)
	case seeded && listed:
		return nil, cli.Usagef("--pieces leaves nothing for --seed to choose; give one of them")
	case seeded && seedErr != nil:
		return nil, cli.Usagef("--seed needs a whole number from 0 to 18446744073709551615, not %q", f.seed)
	case !ok:
		return nil, cli.Usagef("--pieces: %q %s", bad, engine.NotAPiece)
	case listed && (pieces == "" || len(pieces) > maxPlayPieces):
		return nil, cli.Usagef("--pieces needs 1 to %d of I, O, T, S, Z, J and L", maxPlayPieces)
	}
	return func() board.Options {
		switch {
		case seeded:
			return board.Options{Seed: &seed}
		case listed || !m.DealsPieces:
			return board.Options{Pieces: pieces}
		}
		return board.Options{Seed: new(rand.Uint64())}
	}, nil
}

// checkOutputs reports a file that cannot be saved before the game starts, not after it.
func (f *playFlags) checkOutputs(cmd *cobra.Command, inputs []string) error {
	err := cli.CheckOutputs(cmd, inputs, append(f.sketch.outputs(),
		cli.Output{Flag: "--record", Path: f.record, Kind: cli.Scenario},
		cli.Output{Flag: "--wav", Path: f.wav, Kind: cli.WAV},
	)...)
	if err != nil || !cmd.Flags().Changed("record") {
		return err
	}
	return checkWritable(f.record)
}

// saveRecordings saves the first recording under the name that was asked for. Recordings made
// after a reset get numbered names beside it.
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

// rescueRecording saves to the temporary folder, for when the requested folder has gone or is full.
func rescueRecording(recording *scenario.Scenario) (string, error) {
	f, err := os.CreateTemp("", "ledsim-*.scn")
	if err != nil {
		return "", err
	}
	recording.File = f.Name()
	_, err = f.Write(recording.Format())
	return f.Name(), errors.Join(err, f.Close())
}

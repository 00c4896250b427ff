package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/background"
	"tetris/internal/game/config"
	"tetris/internal/game/screen"
	"tetris/internal/textfile"
	"tetris/internal/tui"
	"tetris/internal/tui/tty"
)

// screenFlags are the flags of every command that takes over the terminal.
type screenFlags struct {
	*globals
	ascii bool
	// seed is registered by the commands that start games.
	seed seedValue
}

func (f *screenFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.ascii, "ascii", false, "draw with ASCII only")
}

// run shows the screen that open starts, and those that it leads to.
func (f *screenFlags) run(cmd *cobra.Command, open func(*screen.App)) error {
	settings, err := f.settings()
	if err != nil {
		return err
	}
	terminal, err := tty.Open()
	if err != nil {
		return err
	}
	defer terminal.Close()
	jobs := background.New(cmd.Context(), terminal.Wake)
	book := screen.OpenScorebook(f.store(), jobs.Post)
	app := screen.New(screen.Options{
		Settings:     settings,
		SaveSettings: func(s config.Settings) error { return config.Save(f.configPath(), s) },
		Name:         f.playerName,
		Scores:       book,
		Replays:      f.replays(),
		Post:         jobs.Post,
		Seed:         func() uint64 { return f.seed.or(rand.Uint64) },
		Today:        time.Now,
	})
	// Deferred, so that not even a panic loses the game.
	defer func() {
		// Windows gives a closed window only a few seconds, and a terminal that has
		// stalled can hold up its own restoring: so the game is saved first.
		app.Leave()
		terminal.Close()
		summary, warnings := app.Close()
		for _, warning := range warnings {
			cmd.PrintErrln("tetris:", textfile.Printable(warning))
		}
		if summary != "" {
			fmt.Fprintln(cmd.OutOrStdout(), textfile.Printable(summary))
		}
	}()
	open(app)
	return terminal.Run(cmd.Context(), delivering{app, jobs}, f.ascii)
}

func newMenuCommand(g *globals) *cobra.Command {
	f := screenFlags{globals: g}
	cmd := &cobra.Command{
		Use:   "menu",
		Short: "Open the menu of modes, scores and settings",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return f.run(cmd, (*screen.App).Menu) },
	}
	f.register(cmd)
	return cmd
}

// delivering has a scene hear from its background work.
type delivering struct {
	tui.Scene
	jobs *background.Jobs
}

func (d delivering) Advance(now time.Duration) {
	d.jobs.Deliver()
	d.Scene.Advance(now)
}

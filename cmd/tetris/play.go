package main

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/engine"
	"tetris/internal/mode"
	"tetris/internal/term"
	"tetris/internal/textfile"
	"tetris/internal/ui"
)

// maxPieces keeps a list of pieces within what a replay's header may hold.
const maxPieces = 10_000

// gameFlags are the flags of every command that starts a game.
type gameFlags struct {
	seed   seedValue
	pieces string
	ascii  bool
}

func (f *gameFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Var(&f.seed, "seed", "deal the same pieces as every other game with seed `N`")
	flags.StringVar(&f.pieces, "pieces", "", "practise on these `LETTERS` of IOTSZJL, dealt in a loop")
	flags.BoolVar(&f.ascii, "ascii", false, "draw with ASCII only")
}

func (f *gameFlags) sequence(cmd *cobra.Command) (engine.Sequence, error) {
	pieces, bad, ok := engine.SequenceOf(f.pieces)
	switch {
	case !ok:
		return "", cli.Usagef("--pieces: %q is not a piece; the pieces are I, O, T, S, Z, J and L", bad)
	case pieces == "" && cmd.Flags().Changed("pieces"):
		return "", cli.Usagef("--pieces needs at least one of I, O, T, S, Z, J and L")
	case len(pieces) > maxPieces:
		return "", cli.Usagef("--pieces takes at most %d pieces", maxPieces)
	}
	return pieces, nil
}

func (f *gameFlags) play(cmd *cobra.Command, g *globals, m *mode.Mode) error {
	pieces, err := f.sequence(cmd)
	if err != nil {
		return err
	}
	terminal, err := term.Open(term.Options{ASCII: f.ascii})
	if err != nil {
		return err
	}
	defer terminal.Close()
	book := ui.OpenScorebook(g.store(), terminal.Post)
	game := ui.NewGame(ui.Options{
		Deal: func() mode.Game {
			return mode.Game{Mode: m, Setup: engine.Setup{Seed: f.seed.or(rand.Uint64), Pieces: pieces}}
		},
		Name:   g.playerName(),
		Scores: book,
		Today:  time.Now,
	})
	// Deferred, so that not even a panic loses the score.
	defer func() {
		game.Save()
		terminal.Close()
		for _, warning := range book.Close() {
			cmd.PrintErrln("tetris:", textfile.Printable(warning))
		}
		fmt.Fprintln(cmd.OutOrStdout(), game.Summary())
	}()
	terminal.Run(game)
	return nil
}

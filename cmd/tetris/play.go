package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/engine"
	"tetris/internal/game/fumen"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen/app"
)

// gameFlags are the flags of every command that starts a game.
type gameFlags struct {
	screenFlags
	modes     modeFlags
	pieces    string
	level     int
	endless   bool
	fumen     string
	bot, bots int
	two       bool
}

func newGameFlags(cmd *cobra.Command, g *globals) *gameFlags {
	f := &gameFlags{screenFlags: screenFlags{globals: g}, bot: 1, bots: 1}
	f.register(cmd)
	cmd.Flags().Var(&f.seed, "seed", "practise on the pieces that seed `N` always deals")
	cmd.Flags().StringVar(&f.pieces, "pieces", "", "practise on these `LETTERS` of IOTSZJL, dealt in a loop")
	return f
}

func newPlayCommand(g *globals) *cobra.Command {
	about := []string{"Play a mode.", ""}
	for _, m := range mode.Builtin.Current() {
		about = append(about, fmt.Sprintf("  %-12s %s", m.Name, m.About))
	}
	cmd := &cobra.Command{
		Use:   "play MODE",
		Short: "Play a mode: " + strings.Join(mode.Builtin.Main().Names(), ", "),
		Long:  strings.Join(about, "\n"),
		Example: "  tetris play sprint\n  tetris play marathon --level 10 --endless\n  tetris play nes --level 18\n" +
			"  tetris play versus --bot 3 --bots 7\n  tetris play versus-plus\n  tetris play --rules mine.toml",
	}
	f := newGameFlags(cmd, g)
	f.registerModes(cmd)
	cmd.Flags().BoolVar(&f.endless, "endless", false, "go on with a marathon past 150 lines")
	cmd.Flags().StringVar(&f.fumen, "fumen", "", "practise in zen from the first page of a fumen `TEXT`")
	cmd.Flags().IntVar(&f.bot, "bot", 1, "play versus against the computer at `LEVEL` 1 to 5")
	cmd.Flags().IntVar(&f.bots, "bots", 1, "play versus against `N` of them, up to 7")
	cmd.Flags().BoolVar(&f.two, "two", false, "play versus against a second person at this keyboard")
	cmd.RunE = f.runMode("", (*app.App).Play)
	cmd.AddCommand(practiceCommands(g)...)
	return cmd
}

func (f *gameFlags) registerModes(cmd *cobra.Command) {
	f.modes.register(cmd)
	cmd.Flags().IntVar(&f.level, "level", 0, "start at level `N`: 1 to 20 in marathon, 0 to 29 in nes")
}

// runMode returns the body of a command that opens the mode which it is given.
func (f *gameFlags) runMode(fallback mode.Name, open func(*app.App, mode.Game)) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		game, err := f.modes.game(cmd, args, fallback)
		if err != nil {
			return err
		}
		return f.start(cmd, game, open)
	}
}

// start adds the flags' choices to a game, and opens it.
func (f *gameFlags) start(cmd *cobra.Command, game mode.Game, open func(*app.App, mode.Game)) error {
	game.Endless = f.endless
	chooseLevel(cmd, &game, f.level)
	if err := cmp.Or(f.choosePieces(cmd, &game), f.chooseOpponent(cmd, &game), f.choosePosition(cmd, &game)); err != nil {
		return err
	}
	if err := checkGame(game); err != nil {
		return err
	}
	return f.run(cmd, func(a *app.App) { open(a, game) })
}

func (f *gameFlags) choosePieces(cmd *cobra.Command, game *mode.Game) error {
	pieces, bad, ok := engine.SequenceOf(f.pieces)
	game.Setup.Pieces = pieces
	switch {
	case !ok:
		return cli.Usagef("--pieces: %q %s", bad, engine.NotAPiece)
	case pieces == "" && cmd.Flags().Changed("pieces"):
		return cli.Usagef("--pieces needs at least one of I, O, T, S, Z, J and L")
	}
	return nil
}

func (f *gameFlags) chooseOpponent(cmd *cobra.Command, game *mode.Game) error {
	level, many := cmd.Flags().Changed("bot"), cmd.Flags().Changed("bots")
	switch {
	case !game.Mode.IsMatch() && many:
		return cli.Usagef("--bots is for versus")
	case !game.Mode.IsMatch() && (level || f.two):
		return cli.Usagef("--bot and --two are for versus")
	case (level || many) && f.two:
		return cli.Usagef("give --bot or --two, not both")
	case !game.Mode.IsMatch() || f.two:
		return nil
	}
	if err := cmp.Or(checkBotLevel("bot", f.bot), checkBots(f.bots)); err != nil {
		return err
	}
	*game = game.Against(slices.Repeat([]int{f.bot}, f.bots)...)
	return nil
}

func (f *gameFlags) choosePosition(cmd *cobra.Command, game *mode.Game) (err error) {
	switch {
	case !cmd.Flags().Changed("fumen"):
		return nil
	case !game.Mode.FromFumen:
		return cli.Usagef("--fumen is for zen")
	}
	game.Position, err = fumen.Position(f.fumen)
	return err
}

func newDemoCommand(g *globals) *cobra.Command {
	cmd := &cobra.Command{Use: "demo [MODE]", Short: "Watch the computer play"}
	f := newGameFlags(cmd, g)
	f.registerModes(cmd)
	cmd.Flags().IntVar(&f.bots, "bots", 1, "in versus, have it play against `N` others, up to 7")
	cmd.RunE = f.runMode(mode.Classic.Name, (*app.App).Demo)
	return cmd
}

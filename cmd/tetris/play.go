package main

import (
	"cmp"
	"fmt"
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
	pieces  string
	level   int
	endless bool
	fumen   string
	bot     int
	two     bool
}

func newGameFlags(cmd *cobra.Command, g *globals) *gameFlags {
	f := &gameFlags{screenFlags: screenFlags{globals: g}, level: 1, bot: 1}
	f.register(cmd)
	cmd.Flags().Var(&f.seed, "seed", "practise on the pieces that seed `N` always deals")
	cmd.Flags().StringVar(&f.pieces, "pieces", "", "practise on these `LETTERS` of IOTSZJL, dealt in a loop")
	return f
}

func newPlayCommand(g *globals) *cobra.Command {
	about := []string{"Play a mode.", ""}
	for _, m := range mode.Builtin.Current() {
		about = append(about, fmt.Sprintf("  %-9s %s", m.Name, m.About))
	}
	cmd := &cobra.Command{
		Use:       "play MODE",
		Short:     "Play a mode: " + strings.Join(mode.Builtin.Names(), ", "),
		Long:      strings.Join(about, "\n"),
		Example:   "  tetris play sprint\n  tetris play marathon --level 10 --endless\n  tetris play versus --bot 3",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: mode.Builtin.Names(),
	}
	f := newGameFlags(cmd, g)
	cmd.Flags().IntVar(&f.level, "level", 1, "start a marathon at level `N`, up to 20")
	cmd.Flags().BoolVar(&f.endless, "endless", false, "go on with a marathon past 150 lines")
	cmd.Flags().StringVar(&f.fumen, "fumen", "", "practise in zen from the first page of a fumen `TEXT`")
	cmd.Flags().IntVar(&f.bot, "bot", 1, "play versus against the computer at `LEVEL` 1 to 5")
	cmd.Flags().BoolVar(&f.two, "two", false, "play versus against a second person at this keyboard")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := findMode(strings.Join(args, ""))
		if err != nil {
			return err
		}
		return f.play(cmd, m)
	}
	return cmd
}

func findMode(name string) (*mode.Mode, error) {
	m, ok := mode.Builtin.Find(name)
	switch names := strings.Join(mode.Builtin.Names(), ", "); {
	case name == "":
		return nil, cli.Usagef("name a mode: %s", names)
	case !ok:
		return nil, cli.Usagef("there is no mode %q; the modes are %s", name, names)
	}
	return m, nil
}

func (f *gameFlags) game(cmd *cobra.Command, m *mode.Mode) (mode.Game, error) {
	pieces, bad, ok := engine.SequenceOf(f.pieces)
	game := mode.Game{Mode: m, Setup: engine.Setup{Pieces: pieces, ExtraLevels: f.level - 1}, Endless: f.endless}
	switch {
	case !ok:
		return game, cli.Usagef("--pieces: %q is not a piece; the pieces are I, O, T, S, Z, J and L", bad)
	case pieces == "" && cmd.Flags().Changed("pieces"):
		return game, cli.Usagef("--pieces needs at least one of I, O, T, S, Z, J and L")
	}
	if err := cmp.Or(f.chooseOpponent(cmd, &game), f.choosePosition(cmd, &game)); err != nil {
		return game, err
	}
	if err := game.Check(); err != nil {
		return game, cli.Usagef("%w", err)
	}
	return game, nil
}

func (f *gameFlags) chooseOpponent(cmd *cobra.Command, game *mode.Game) error {
	switch chosen := cmd.Flags().Changed("bot"); {
	case !game.Mode.IsMatch() && (chosen || f.two):
		return cli.Usagef("--bot and --two are for versus")
	case chosen && f.two:
		return cli.Usagef("give --bot or --two, not both")
	case !game.Mode.IsMatch() || f.two:
		return nil
	}
	*game = game.Against(f.bot)
	return checkBotLevel("bot", f.bot)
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
	cmd := &cobra.Command{
		Use:       "demo [MODE]",
		Short:     "Watch the computer play",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: mode.Builtin.Names(),
	}
	f := newGameFlags(cmd, g)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		m, err := findMode(cmp.Or(strings.Join(args, ""), string(mode.Classic.Name)))
		if err != nil {
			return err
		}
		game, err := f.game(cmd, m)
		if err != nil {
			return err
		}
		return f.run(cmd, func(a *app.App) { a.Demo(game) })
	}
	return cmd
}

func (f *gameFlags) play(cmd *cobra.Command, m *mode.Mode) error {
	game, err := f.game(cmd, m)
	if err != nil {
		return err
	}
	return f.run(cmd, func(a *app.App) { a.Play(game) })
}

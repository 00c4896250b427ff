// Command tetris is the console Tetris of the C course tradition.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/mode"
)

func main() { os.Exit(cli.Run(newRootCommand(), cli.ExitFailure)) }

func newRootCommand() *cobra.Command {
	var (
		g    globals
		game gameFlags
	)
	root := &cobra.Command{
		Use:   "tetris",
		Short: "Tetris in the terminal",
		Long: `Tetris in the terminal. With no command it starts the classic game.

Left and Right move, Down speeds up, Up drops and Space rotates.
S pauses, R restarts, Esc exits and ? lists the keys.`,
		RunE: func(cmd *cobra.Command, _ []string) error { return game.play(cmd, &g, mode.Classic) },
	}
	g.register(root)
	game.register(root)
	root.AddCommand(newScoresCommand(&g), newDoctorCommand(&g))
	return root
}

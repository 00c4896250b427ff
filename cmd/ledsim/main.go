// Command ledsim runs the firmware of LED games against simulated chips.
package main

import (
	"os"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
)

const (
	errDiffers    = cli.Reported(1)
	errUnreadable = cli.Reported(2)
)

func main() { os.Exit(cli.Run(newRootCommand(), int(errUnreadable))) }

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ledsim",
		Short: "Run LED game firmware on simulated chips",
		Long: `Run the firmware of hobby LED games against simulated chips: play it, test it
with scenarios, or decode a capture of the real thing. With no command it plays
the matrix board.

Exit status: 0 if all is well, 1 if a picture differs, 2 for wrong usage or a
file that cannot be used.`,
		RunE: func(cmd *cobra.Command, _ []string) error { return playDefault(cmd) },
	}
	root.AddCommand(newBoardsCommand(), newPlayCommand(), newRunCommand(), newDecodeCommand())
	return root
}

// Command ledsim runs the firmware of LED games against simulated chips.
package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/board"
	"tetris/internal/led/sketch"
)

const (
	errDiffers    = cli.Reported(1)
	errUnreadable = cli.Reported(2)
)

func main() {
	root := newRootCommand()
	root.SetArgs(withPlay(root, os.Args[1:]))
	os.Exit(cli.Run(root, int(errUnreadable)))
}

// withPlay makes "ledsim snake.hex" short for "ledsim play snake.hex". A command wins over a folder of its name.
func withPlay(root *cobra.Command, args []string) []string {
	if len(args) == 0 || args[0] == "help" || args[0] == "completion" {
		return args
	}
	named, _, _ := root.Find(args) // an unknown command is reported when it is run
	if named == root && (sketch.IsSketch(args[0]) || strings.HasPrefix(args[0], "-") && slices.ContainsFunc(args, sketch.IsSketch)) {
		return append([]string{"play"}, args...)
	}
	return args
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ledsim",
		Short: "Run LED game firmware on simulated chips",
		Long: `Run the firmware of hobby LED games against simulated chips: play it, test it
with scenarios, or decode a capture of the real thing. With no command it plays
the matrix board, or the Arduino sketch that is named: a .hex, .elf or .ino file.

Exit status: 0 if all is well, 1 if a scenario's expectation fails, 2 for wrong
usage or a file that cannot be used.`,
		Example: "  ledsim snake.hex\n  ledsim run snake.scn",
		RunE:    func(cmd *cobra.Command, _ []string) error { return playDefault(cmd) },
	}
	root.AddCommand(newBoardsCommand(), newPlayCommand(), newRunCommand(), newWiringCommand(), newDecodeCommand())
	return root
}

func newBoardsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "boards",
		Short: "List the boards with their parts, pins and controls",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var sheets []string
			for _, m := range board.BuiltIn() {
				sheets = append(sheets, m.Describe())
			}
			_, err := fmt.Fprint(cmd.OutOrStdout(), strings.Join(sheets, "\n"))
			return err
		},
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/game/mode"
	"tetris/internal/game/rulefile"
)

func newRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "rules MODE|FILE",
		Short: "Print a mode's rules, as a file to change and play",
		Long: "Print the rules of a mode as a commented TOML file, for \"tetris play --rules\".\n" +
			"Given such a file, check it and print all that it means.",
		Example:   "  tetris rules marathon > mine.toml\n  tetris play --rules mine.toml",
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: mode.Builtin.Names(),
		RunE: func(cmd *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			m, err := findMode(name)
			if _, missing := os.Stat(name); err != nil && (missing == nil || filepath.Ext(name) != "") {
				m, err = rulefile.Load(name)
			}
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(rulefile.Of(m).Format())
			return err
		},
	}
}

package main

import (
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/game/report"
	"tetris/internal/tui/tty"
)

func newStatsCommand(g *globals) *cobra.Command {
	var asJSON, ascii bool
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Print your totals, and the trend of each mode",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stats, err := g.folder().Replays.Stats(cmd.Context())
			if err != nil {
				return err
			}
			for _, trouble := range stats.Trouble {
				cli.Report(cmd, trouble)
			}
			if asJSON {
				return report.StatsJSON(cmd.OutOrStdout(), stats)
			}
			// The output may go to a file, so only a locale that says UTF-8 is believed.
			utf8 := strings.Contains(strings.ReplaceAll(strings.ToLower(tty.Env().Locale), "-", ""), "utf8")
			return report.Stats(cmd.OutOrStdout(), stats, ascii || !utf8)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON object")
	cmd.Flags().BoolVar(&ascii, "ascii", false, "draw the charts with ASCII only")
	return cmd
}

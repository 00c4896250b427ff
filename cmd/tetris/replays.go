package main

import (
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/game/report"
)

func newReplaysCommand(g *globals) *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replays",
		Short: "List the recorded games, newest first",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := g.folder().Replays.Summaries(cmd.Context())
			if err != nil {
				return err
			}
			for _, s := range all {
				if s.Err != nil {
					cli.Report(cmd, s.Err)
				}
			}
			if asJSON {
				return report.ReplaysJSON(cmd.OutOrStdout(), all)
			}
			return report.Replays(cmd.OutOrStdout(), all, time.Local)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

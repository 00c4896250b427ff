package main

import (
	"fmt"
	"log/slog"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/server"
	"tetris/internal/game/report"
)

func printServerScores(cmd *cobra.Command, dataFolder, name string, format report.Format) error {
	folder, err := server.FindFolder(dataFolder)
	if err != nil {
		return err
	}
	board, err := server.ReadTables(folder, slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
	if err != nil {
		return fmt.Errorf("cannot read the server's tables: %w", err)
	}
	contests, troubles := contest.In(folder).Load()
	for _, trouble := range troubles {
		cli.Report(cmd, trouble)
	}
	return report.Server(cmd.OutOrStdout(), board, contests, name, format, time.Local)
}

// pointToServer tells someone who has found no scores of their own that a server keeps its scores apart.
func pointToServer(cmd *cobra.Command, dataFolder string) {
	if _, err := server.FindFolder(dataFolder); err == nil {
		cmd.PrintErrln("A server keeps its tables and contests in this folder. To print them, add --server.")
	}
}

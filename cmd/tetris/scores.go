package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/game/report"
	"tetris/scores"
)

// importTable takes imported records: the C program plays the classic game.
const importTable = "classic"

func newScoresCommand(g *globals) *cobra.Command {
	var asJSON, asCSV, ofServer bool
	cmd := &cobra.Command{
		Use:   "scores [TABLE]",
		Short: "Print the high scores",
		Long: "Print the ten best games of every table, or of one.\n\n" +
			"With --server, print the tables and the contests that tetris serve or tetris host has\n" +
			"kept, whether or not it is running. TABLE may then be a contest, \"contests\" or \"last\".",
		Example: "  tetris scores\n  tetris scores classic --json\n  tetris scores --server last --csv > class.csv",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var name string
			if len(args) == 1 {
				name = strings.ToLower(args[0])
				if err := scores.CheckTableName(name); err != nil {
					return cli.Usagef("%w", err)
				}
			}
			format := report.Text
			switch {
			case asJSON && asCSV:
				return cli.Usagef("give --json or --csv, not both")
			case asJSON:
				format = report.JSON
			case asCSV:
				format = report.CSV
			}
			if ofServer {
				return printServerScores(cmd, g.dataFolder(), name, format)
			}
			g.folder().Recover()
			board, err := g.folder().Scores.Load()
			if err != nil {
				return err
			}
			printScoreNotice(cmd, board)
			if _, found := board.Table(name); len(board.Tables) == 0 || name != "" && !found {
				defer pointToServer(cmd, g.dataFolder())
			}
			return report.Board(cmd.OutOrStdout(), board, name, format, time.Local)
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	cmd.Flags().BoolVar(&asCSV, "csv", false, "print CSV, for a spreadsheet")
	cmd.Flags().BoolVar(&ofServer, "server", false, "print the tables and the contests of the server in the data folder")
	cmd.AddCommand(newScoresImportCommand(g))
	return cmd
}

func newScoresImportCommand(g *globals) *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Import the record of the C course program",
		Long: "Add the record in FILE to the classic table, under your name. FILE is the\n" +
			"record file of the C course program, or a text file that holds one number.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			entry, err := scores.ReadRecord(args[0])
			if err != nil {
				return err
			}
			if entry.Score == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "The record is 0, so there is nothing to import.")
				return nil
			}
			settings, err := g.settings()
			if err != nil {
				return err
			}
			entry.Name = g.playerName(settings)
			board, err := g.folder().Scores.Save(importTable, scores.ByScore, entry)
			if err != nil {
				return err
			}
			printScoreNotice(cmd, board)
			table, _ := board.Table(importTable)
			return report.Imported(cmd.OutOrStdout(), entry, table)
		},
	}
}

func printScoreNotice(cmd *cobra.Command, board scores.Board) {
	if board.Notice != "" {
		cli.Report(cmd, errors.New(board.Notice))
	}
}

package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/game/fumen"
	"tetris/internal/game/mode"
	"tetris/internal/game/puzzle"
	"tetris/internal/game/report"
	"tetris/internal/game/solve"
)

// exitInterrupted is what a shell reports for a program that Ctrl-C ended.
const exitInterrupted = 130

type solveFlags struct {
	queue        string
	lines        int
	noHold, json bool
}

func newSolveCommand() *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve {FIELD --queue QUEUE | FILE}",
		Short: "Find perfect clears, or check a pack of puzzles",
		Long: fmt.Sprintf(`Find perfect clears under the modern rules, without half turns. For one queue it
prints the placements, and for many the share that can be solved.

FIELD is a fumen, or rows from the top with / between them: "." is an empty cell
and "X" a filled one. QUEUE has parts, with commas between them:

  TIL      those pieces, in that order    [TIL]p2  every ordered pair of those
  [SZ]     one of those                   *p4      every order of any four
  [^T]     any other                      [TIL]!   every order of them all

A search may have up to %d lines, %d pieces and %d queues.

With FILE and no queue, it proves each puzzle in that pack.`, solve.MaxLines, solve.MaxPieces, solve.MaxQueues),
		Example: "  tetris solve 'XXXX....XX/XXXX...XXX/XXXX..XXXX/XXXX...XXX' --queue '*p4'\n" +
			"  tetris solve 'v115@9gD8DeF8CeG8BeH8CeC8JeAgH' --queue TILJ\n  tetris solve homework.txt",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt)
			defer stop()
			cmd.SetContext(ctx)
			switch flags := cmd.Flags(); {
			case flags.Changed("queue"):
				return f.solve(cmd, args[0])
			case flags.Changed("lines") || f.noHold || isField(args[0]):
				return cli.Usagef("a field needs a --queue, such as --queue '*p4'")
			}
			return f.checkPack(cmd, args[0])
		},
	}
	cmd.Flags().StringVar(&f.queue, "queue", "", "solve for each queue that `QUEUE` stands for")
	cmd.Flags().IntVar(&f.lines, "lines", 0, "clear `N` lines (default: the rows given; for a fumen the fewest that fit, at least 4)")
	cmd.Flags().BoolVar(&f.noHold, "no-hold", false, "forbid the hold")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object")
	return cmd
}

// isField tells a field from the name of a pack.
func isField(text string) bool {
	_, err := os.Stat(text)
	return err != nil && (fumen.Resembles(text) || strings.Trim(strings.ToUpper(text), "._#XIOTSZJL/ ") == "")
}

func (f *solveFlags) solver(cmd *cobra.Command, field string) (s *solve.Solver, err error) {
	p := solve.Problem{Rules: mode.Zen.Config.Rules, Hold: !f.noHold}
	if p.Position, p.Lines, err = solve.ParseField(p.Rules, field); err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("lines") {
		if p.Lines = f.lines; f.lines < 1 || f.lines > solve.MaxLines {
			return nil, cli.Usagef("--lines takes 1 to %d, not %d", solve.MaxLines, f.lines)
		}
	}
	return solve.New(p)
}

func (f *solveFlags) solve(cmd *cobra.Command, field string) error {
	pattern, err := solve.ParsePattern(f.queue)
	if err != nil {
		return cli.Usagef("--queue: %w", err)
	}
	solver, err := f.solver(cmd, field)
	if err != nil {
		return err
	}
	count, err := solver.NewCount(pattern)
	if err != nil {
		return err
	}
	status := func() string {
		return fmt.Sprintf("%d of %d queues tried, %d solved", count.Done.Load(), count.Queues, count.Solved.Load())
	}
	progress := cli.StartProgress(cmd.ErrOrStderr(), status)
	err = count.Run(cmd.Context())
	progress.Stop()
	if err != nil {
		cli.Report(cmd, fmt.Errorf("stopped with %s", status()))
		return cli.Reported(exitInterrupted)
	}
	found := report.Counted(solver, pattern, count)
	if f.json {
		return found.WriteJSON(cmd.OutOrStdout())
	}
	return found.Write(cmd.OutOrStdout())
}

// checkPack proves each puzzle of a pack, and fails if any cannot be proved.
func (f *solveFlags) checkPack(cmd *cobra.Command, path string) error {
	pack, err := puzzle.LoadPack(path)
	if err != nil {
		return err
	}
	var (
		checks report.PackChecks
		faults []error
		done   atomic.Int64
	)
	progress := cli.StartProgress(cmd.ErrOrStderr(), func() string { return fmt.Sprintf("%d of %d puzzles", done.Load(), len(pack.Puzzles)) })
	for _, p := range pack.Puzzles {
		solution, err := p.Check(cmd.Context())
		checks.Add(p, solution, err)
		if done.Add(1); err != nil {
			faults = append(faults, fmt.Errorf("%s:%d: %s: %w", path, p.Line, p.Name, err))
		}
	}
	progress.Stop()
	if cmd.Context().Err() != nil {
		return cli.Reported(exitInterrupted)
	}
	write := checks.Write
	if f.json {
		write = checks.WriteJSON
	}
	return errors.Join(append(faults, write(cmd.OutOrStdout()))...)
}

package main

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
	"tetris/internal/tui/tty"
)

// maxRunWarnings keeps a fault that repeats on every frame from hiding the rest.
const maxRunWarnings = 10

type runFlags struct {
	update, json bool
	from, until  string
	save         scenario.Recording
	sketch       sketchFlags
}

// runReport is one line of --json.
type runReport struct {
	File        string  `json:"file"`
	Board       string  `json:"board"`
	SimulatedMS int64   `json:"simulated_ms"`
	WallMS      float64 `json:"wall_ms"`
	Expects     int     `json:"expects"`
	Failed      int     `json:"failed"`
	Updated     int     `json:"updated"`
	Warnings    int     `json:"warnings"`
	BusBits     int64   `json:"bus_bits"`
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:     "run FILE.scn...",
		Short:   "Run scenarios at full speed and check their pictures",
		Example: "  ledsim run tests/*.scn\n  ledsim run clear.scn --gif clear.gif --from 3000",
		Args:    cobra.MinimumNArgs(1),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.update, "update", false, "rewrite the pictures in the files with what is seen")
	flags.BoolVar(&f.json, "json", false, "print one JSON object for each file, a line each")
	flags.StringVar(&f.save.PNG, "png", "", "save the last picture as `FILE`")
	flags.StringVar(&f.save.GIF, "gif", "", "save an animation as `FILE`")
	flags.StringVar(&f.save.VCD, "vcd", "", "save the pins as `FILE`, for PulseView or GTKWave")
	flags.StringVar(&f.from, "from", "", "start what is saved at `MS`")
	flags.StringVar(&f.until, "until", "", "end what is saved at `MS`, running on if the scenario is shorter")
	f.sketch.add(cmd)
	return cmd
}

func (f *runFlags) check(cmd *cobra.Command, files []string) error {
	err := cli.CheckOutputs(cmd, files,
		cli.Output{Flag: "--png", Path: f.save.PNG, Kind: cli.PNG},
		cli.Output{Flag: "--gif", Path: f.save.GIF, Kind: cli.GIF},
		cli.Output{Flag: "--vcd", Path: f.save.VCD, Kind: cli.VCD})
	if err != nil {
		return err
	}
	if len(files) > 1 && f.save != (scenario.Recording{}) {
		return cli.Usagef("--png, --gif and --vcd take one scenario, not %d", len(files))
	}
	if f.from != "" {
		if f.save.From, err = scenario.ParseTime(f.from); err != nil {
			return cli.Usagef("--from: %w", err)
		}
	}
	if f.until != "" {
		if f.save.Until, err = scenario.ParseTime(f.until); err != nil {
			return cli.Usagef("--until: %w", err)
		}
	}
	return nil
}

func (f *runFlags) run(cmd *cobra.Command, args []string) error {
	files := cli.Glob(args)
	if err := f.check(cmd, files); err != nil {
		return err
	}
	tty.OnInterrupt(safefile.RemoveDrafts)
	var worst cli.Reported
	for _, path := range files {
		report, err := f.runFile(cmd, path)
		if err == nil {
			err = f.print(cmd, report)
		}
		if err != nil {
			cli.Report(cmd, err)
			worst = errUnreadable
		} else if report.Failed > 0 {
			worst = max(worst, errDiffers)
		}
	}
	if worst != 0 {
		return worst
	}
	return nil
}

func (f *runFlags) runFile(cmd *cobra.Command, path string) (runReport, error) {
	load := scenario.Load
	if f.update {
		load = scenario.LoadDraft
	}
	isSketch := strings.HasSuffix(path, ".hex") || strings.HasSuffix(path, ".elf")
	if isSketch {
		load = f.sketch.load
	}
	s, err := load(path)
	if err != nil {
		return runReport{}, err
	}
	save := f.save
	if f.until == "" {
		save.Until = s.End()
	}
	if save.From > save.Until {
		return runReport{}, fmt.Errorf("%s: --from %s is after the end, at %d ms", path, f.from, save.Until/sim.Millisecond)
	}

	report, began := runReport{File: path, Board: s.Board.Name}, time.Now()
	run := s.Start()
	defer run.PowerOff()
	run.OnWarning = func(w sim.Warning) {
		report.Warnings++
		if report.Warnings <= maxRunWarnings {
			cli.Report(cmd, fmt.Errorf("%s: warning %v", path, w))
		}
	}
	if err := run.Record(save); err != nil {
		return report, err
	}
	run.PlayUntil(s.End())
	if isSketch {
		fmt.Fprintln(cmd.OutOrStdout(), strings.Join(run.Picture(), "\n"))
	}
	report.WallMS = float64(time.Since(began).Microseconds()) / 1000
	report.SimulatedMS, report.Expects, report.BusBits = int64(run.Now()/sim.Millisecond), run.Expects, run.BusBits()

	if f.update && len(run.Mismatches) > 0 {
		report.Updated = len(run.Mismatches)
		return report, safefile.WriteFile(path, s.Updated(run.Mismatches))
	}
	report.Failed = len(run.Mismatches)
	out := cmd.OutOrStdout()
	if f.json {
		out = cmd.ErrOrStderr()
	}
	for _, m := range run.Mismatches {
		fmt.Fprintln(out, m)
	}
	return report, nil
}

func (f *runFlags) print(cmd *cobra.Command, r runReport) error {
	if f.json {
		return textfile.NewJSONEncoder(cmd.OutOrStdout()).Encode(r)
	}
	verdict, pictures := "ok  ", fmt.Sprintf("pictures: %d", r.Expects)
	switch {
	case r.Failed > 0:
		verdict, pictures = "FAIL", fmt.Sprintf("pictures: %d of %d differ", r.Failed, r.Expects)
	case r.Updated > 0:
		pictures = fmt.Sprintf("pictures: %d of %d rewritten", r.Updated, r.Expects)
	}
	_, err := fmt.Fprintf(cmd.OutOrStdout(), "%s %s  (%s; %.1f s simulated)\n",
		verdict, textfile.Printable(r.File), pictures, float64(r.SimulatedMS)/1000)
	return err
}

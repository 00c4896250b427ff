package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/avr"
	"tetris/internal/led/gdb"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch"
	"tetris/internal/led/sound"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
	"tetris/internal/tui/tty"
)

// maxRunWarnings keeps a fault that repeats on every frame from hiding the rest.
const maxRunWarnings = 10

// sketchRunTime is how long a sketch runs without --until.
const sketchRunTime = 2 * sim.Second

type runFlags struct {
	update, json bool
	from, until  string
	save         scenario.Recording
	sketch       sketchFlags
	debug        debugFlags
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
	// RAM and Variables are only for a sketch.
	RAM       *avr.RAMUse      `json:"ram,omitempty"`
	Variables []variableReport `json:"variables,omitempty"`
	// checked names the kinds of thing that were compared. It is empty for a sketch with no scenario.
	checked string
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:   "run FILE.scn...|SKETCH",
		Short: "Run scenarios at full speed and check their pictures",
		Long: "Run scenarios at full speed and check their pictures. Given a sketch (a .hex, .elf\n" +
			"or .ino file, or its folder), run it until --until and print its last picture.",
		Example: "  ledsim run tests/*.scn\n  ledsim run clear.scn --gif clear.gif --from 3000\n" +
			"  ledsim run snake.hex --until 2000\n  ledsim run maths.hex --until 4000 --serial -",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.BoolVar(&f.update, "update", false, "rewrite the pictures in the files with what is seen")
	flags.BoolVar(&f.json, "json", false, "print one JSON object for each file, a line each")
	flags.StringVar(&f.save.PNG, "png", "", "save the last picture as `FILE`")
	flags.StringVar(&f.save.GIF, "gif", "", "save an animation as `FILE`")
	flags.StringVar(&f.save.VCD, "vcd", "", "save the pins as `FILE`, for PulseView or GTKWave")
	flags.StringVar(&f.save.WAV, "wav", "", "save the buzzer's sound as `FILE`")
	flags.StringVar(&f.from, "from", "", "start what is saved at `MS`")
	flags.StringVar(&f.until, "until", "", "end what is saved at `MS`, running on if the scenario is shorter (default for a sketch: 2000)")
	f.sketch.add(cmd, "save what a sketch prints as `FILE`; - prints that and nothing else")
	f.debug.add(cmd, "print the sketch's global variable `NAME` at the end")
	return cmd
}

func (f *runFlags) checkOutputs(cmd *cobra.Command, inputs []string) error {
	return cli.CheckOutputs(cmd, inputs, append([]cli.Output{
		{Flag: "--png", Path: f.save.PNG, Kind: cli.PNG},
		{Flag: "--gif", Path: f.save.GIF, Kind: cli.GIF},
		{Flag: "--vcd", Path: f.save.VCD, Kind: cli.VCD},
		{Flag: "--wav", Path: f.save.WAV, Kind: cli.WAV},
	}, f.sketch.outputs()...)...)
}

func (f *runFlags) check(cmd *cobra.Command, files []string) error {
	err := f.checkOutputs(cmd, files)
	if err != nil {
		return err
	}
	if len(files) > 1 && f.save != (scenario.Recording{}) {
		return cli.Usagef("--png, --gif, --vcd and --wav take one scenario, not %d", len(files))
	}
	if err := f.checkSketchFlags(cmd, files); err != nil {
		return err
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
	server, err := f.debug.listen(cmd)
	if err != nil {
		return err
	}
	if server != nil {
		defer server.Close()
	}
	tty.OnInterrupt(safefile.RemoveDrafts)
	var worst cli.Reported
	for _, path := range files {
		report, err := f.runFile(cmd, path, server)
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

func (f *runFlags) load(cmd *cobra.Command, path string) (*scenario.Scenario, error) {
	switch {
	case sketch.IsSketch(path):
		return f.loadSketch(cmd, path)
	case f.update:
		return scenario.LoadDraft(path)
	}
	return scenario.Load(path)
}

// recording returns what to save of a scenario's run, which also says how long the run is.
func (f *runFlags) recording(s *scenario.Scenario) (scenario.Recording, error) {
	save := f.save
	if f.until == "" {
		save.Until = s.End()
		if sketch.IsSketch(s.File) {
			save.Until = sketchRunTime
		}
	}
	if save.From > save.Until {
		return save, fmt.Errorf("%s: --from %s is after the end, at %d ms", s.File, f.from, save.Until/sim.Millisecond)
	}
	if save.WAV != "" && save.Until-save.From > sound.MaxLength {
		return save, fmt.Errorf("%s: --wav saves at most %d ms; give --from or --until", s.File, int64(sound.MaxLength/sim.Millisecond))
	}
	return save, nil
}

// runFile runs a scenario or a sketch. The server is nil without --gdb.
func (f *runFlags) runFile(cmd *cobra.Command, path string, server *gdb.Server) (runReport, error) {
	s, err := f.load(cmd, path)
	if err == nil {
		err = f.checkScenario(cmd, s)
	}
	if err != nil {
		return runReport{}, err
	}
	variables, err := f.debug.variables(s.Sketch)
	if err != nil {
		return runReport{}, err
	}
	save, err := f.recording(s)
	if err != nil {
		return runReport{}, err
	}
	reportSilence(cmd, s.Board)
	saveEEPROM, err := f.sketch.attachEEPROM(s.Sketch, &s.Options)
	if err != nil {
		return runReport{}, err
	}
	log, err := f.sketch.openSerialLog(cmd)
	if err != nil {
		return runReport{}, err
	}
	defer log.abort()

	report, began := runReport{File: path, Board: s.Board.Name}, time.Now()
	run := s.Start()
	defer run.PowerOff()
	run.OnSerial, run.OnWarning = log.add, warningPrinter(cmd, s, &report)
	if server != nil {
		attachGDB(cmd, server, s.Sketch, run)
	}
	if err := run.Record(save); err != nil {
		return report, err
	}
	run.PlayUntil(s.End())
	bare := sketch.IsSketch(path)
	if server != nil && bare && f.until == "" && f.save == (scenario.Recording{}) {
		runWhileDebugged(server, run)
	}
	report.WallMS = float64(time.Since(began).Microseconds()) / 1000
	report.SimulatedMS, report.Expects, report.BusBits = int64(run.Now()/sim.Millisecond), run.Expects, run.BusBits()
	if a := sketch.ProcessorOf(run.Instance); a != nil {
		if err := errors.Join(log.close(), saveEEPROM(a.EEPROM())); err != nil {
			return report, err
		}
		f.addSketchState(cmd, run, a, variables, &report)
	}
	if bare {
		f.printPicture(cmd, run.Picture())
		return report, nil
	}
	return f.reportMismatches(cmd, s, run.Mismatches, report)
}

// warningPrinter returns a function that counts warnings, and prints the first few and every fault. For a sketch it
// prints each text once, so that a chip's warning on every frame does not hide the processor's
// warnings.
func warningPrinter(cmd *cobra.Command, s *scenario.Scenario, report *runReport) func(sim.Warning) {
	var printed []string
	return func(w sim.Warning) {
		report.Warnings++
		if (len(printed) < maxRunWarnings || w.IsFault) && (s.Sketch == nil || !slices.Contains(printed, w.Text)) {
			printed = append(printed, w.Text)
			cli.Report(cmd, fmt.Errorf("%s: warning %v", s.File, w))
		}
	}
}

// reportMismatches prints the mismatches, or with --update rewrites the pictures.
func (f *runFlags) reportMismatches(cmd *cobra.Command, s *scenario.Scenario, mismatches []scenario.Mismatch, report runReport) (runReport, error) {
	has := func(kind scenario.StepKind) bool {
		return slices.ContainsFunc(s.Steps, func(step scenario.Step) bool { return step.Kind == kind })
	}
	switch texts, variables := has(scenario.ExpectSerial), has(scenario.ExpectVariable); {
	case texts && variables:
		report.checked = "pictures, texts and variables"
	case texts:
		report.checked = "pictures and texts"
	case variables:
		report.checked = "pictures and variables"
	default:
		report.checked = "pictures"
	}
	if f.update {
		left, err := s.Update(mismatches)
		if err != nil {
			return report, err
		}
		report.Updated, mismatches = len(mismatches)-len(left), left
	}
	report.Failed = len(mismatches)
	for _, m := range mismatches {
		fmt.Fprintln(f.results(cmd), m)
	}
	return report, nil
}

// results returns standard output, or standard error if standard output is reserved for JSON or
// the serial port.
func (f *runFlags) results(cmd *cobra.Command) io.Writer {
	if f.json || f.sketch.serialToStdout() {
		return cmd.ErrOrStderr()
	}
	return cmd.OutOrStdout()
}

func (f *runFlags) print(cmd *cobra.Command, r runReport) error {
	if f.json {
		return textfile.NewJSONEncoder(cmd.OutOrStdout()).Encode(r)
	}
	for _, v := range r.Variables {
		fmt.Fprintln(f.results(cmd), v.Name, "=", v.Value)
	}
	if r.checked == "" {
		return nil
	}
	verdict, pictures := "ok  ", fmt.Sprintf("%s: %d", r.checked, r.Expects)
	switch {
	case r.Failed > 0:
		verdict, pictures = "FAIL", fmt.Sprintf("%s: %d of %d differ", r.checked, r.Failed, r.Expects)
	case r.Updated > 0:
		pictures = fmt.Sprintf("%s: %d of %d rewritten", r.checked, r.Updated, r.Expects)
	}
	_, err := fmt.Fprintf(f.results(cmd), "%s %s  (%s; %.1f s simulated)\n",
		verdict, textfile.Printable(r.File), pictures, float64(r.SimulatedMS)/1000)
	return err
}

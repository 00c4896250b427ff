package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tetris/internal/cli"
	"tetris/internal/led/capture"
	"tetris/internal/led/part"
	"tetris/internal/led/scenario"
	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
	"tetris/internal/textfile"
)

type decodeFlags struct {
	chip, at, panel, expect, png, gif string
	layout, rotate                    string
	pins, settings                    []string
	chain                             int
	registers, awake                  bool
}

func newDecodeCommand() *cobra.Command {
	var f decodeFlags
	cmd := &cobra.Command{
		Use:   "decode FILE --chip CHIP",
		Short: "Show what a logic-analyser capture put on the display",
		Long: `Play a logic-analyser capture into the model of a chip, and print what the
display showed at the end. Protocol faults are reported with their times.
FILE is a VCD, a sigrok session (.sr) or Saleae's digital CSV, or - for
standard input.

Signals are found by their usual names: DIN, MOSI, SER; CLK, SCK, SCLK; CS, CS#,
LOAD, LATCH; DC; RES, RST; SDA, SCL. Name others with --pin. The pins are:
` + pinsHelp(),
		Example: `  ledsim decode clock.vcd --chip max7219 --at 1500 --registers
  ledsim decode tft.vcd.gz --chip st7735 --pin clk=D5 --pin dc=D2 --png tft.png
  ledsim decode sign.sr --chip max7219 --layout parola
  ledsim decode lcd.vcd --chip hd44780 --pin sda=A4,scl=A5 --set size=20x4
  ledsim decode game.vcd --expect game.scn`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("decode takes one VCD file, not %d", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			d, err := f.plan(cmd, args[0])
			if err != nil {
				return err
			}
			return d.run()
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.chip, "chip", "", "the `CHIP` on the wires: "+capture.ChipNames())
	flags.IntVar(&f.chain, "chain", 0, "`N` chips in a chain (default: judged from the frames)")
	flags.StringVar(&f.at, "at", "end", "show the display as it was `MS` milliseconds in")
	flags.StringSliceVar(&f.pins, "pin", nil, "name a pin's signal, as `PIN=SIGNAL`; may be repeated")
	flags.StringVar(&f.panel, "panel", "", "a colour screen's `GLASS`, as WxH+X+Y@MADCTL or one of\n"+panelHelp()+"(default: a guess)")
	flags.StringVar(&f.layout, "layout", "", "the LEDs' `LAYOUT`:\n"+layoutHelp())
	flags.StringVar(&f.rotate, "rotate", "", "turn the picture clockwise by 0, 90, 180 or 270 `DEGREES`")
	flags.StringArrayVar(&f.settings, "set", nil, "give the chip another of its part's settings, as `KEY=VALUE`; may be repeated")
	flags.BoolVar(&f.awake, "awake", false, "assume that the chip was set up before the capture began")
	flags.BoolVar(&f.registers, "registers", false, "print the chip's state in place of the picture")
	flags.StringVar(&f.expect, "expect", "", "check the \"at MS expect\" pictures in `FILE`")
	flags.StringVar(&f.png, "png", "", "save the picture to `FILE`")
	flags.StringVar(&f.gif, "gif", "", "save an animation to `FILE`")
	return cmd
}

// plan checks the flags, and fills in what they leave out from the expected pictures.
func (f *decodeFlags) plan(cmd *cobra.Command, path string) (d *decoding, err error) {
	d = &decoding{decodeFlags: f, cmd: cmd, path: path}
	if d.until, err = parseDecodeTime(f.at); err != nil {
		return nil, err
	}
	err = cli.CheckOutputs(cmd, []string{path, f.expect},
		cli.Output{Flag: "--png", Path: f.png, Kind: cli.PNG},
		cli.Output{Flag: "--gif", Path: f.gif, Kind: cli.GIF})
	if err != nil {
		return nil, err
	}
	if f.expect != "" {
		if err := d.loadExpected(); err != nil {
			return nil, err
		}
	}
	if err := f.apply(&d.options, cmd.Flags().Changed("chain")); err != nil {
		return nil, cli.Usagef("%w", err)
	}
	if len(d.expected) > 0 {
		d.options.FitToPicture(len(d.expected[0].Picture))
	}
	return d, nil
}

// apply copies the flags into options, which may already describe a board.
func (f *decodeFlags) apply(o *capture.Options, chainGiven bool) error {
	if f.chip != "" || o.Chip == nil {
		named, err := capture.ParseChip(f.chip)
		switch {
		case f.chip == "":
			return fmt.Errorf("say what is on the wires: --chip %s", capture.ChipNames())
		case err != nil:
			return err
		case o.Chip != nil && o.Chip != named:
			return fmt.Errorf("the board in %s has the chip %s, not %s", f.expect, o.Chip, named)
		}
		o.Chip = named
	}
	if most := o.Chip.MaxChain(); chainGiven && (f.chain < 1 || f.chain > most) {
		return fmt.Errorf("--chain is %d, but must be from 1 to %d for %s", f.chain, most, o.Chip)
	}
	o.Chain, o.Awake = cmp.Or(f.chain, o.Chain), f.awake
	o.Layout, o.Rotate = f.layout, f.rotate
	for _, text := range f.settings {
		setting, err := capture.ParseSetting(text)
		if err != nil {
			return fmt.Errorf("--set: %w", err)
		}
		o.Settings = append(o.Settings, setting)
	}
	if err := o.Mount(new(o.Chip.On(nil))); err != nil {
		return err
	}
	if f.panel != "" {
		if !o.HasPanel() {
			return fmt.Errorf("--panel is only for %s and the other colour screens", part.ST7735)
		}
		panel, err := part.ControllerOf(o.Chip).ParsePanel(f.panel)
		if err != nil {
			return err
		}
		o.Panel = &panel
	}
	for _, text := range f.pins {
		pin, err := capture.ParsePin(text)
		if err != nil {
			return fmt.Errorf("--pin: %w", err)
		}
		o.Pins = append(o.Pins, pin)
	}
	return nil
}

// pinsHelp lists the pins of each chip.
func pinsHelp() (help string) {
	for _, kind := range capture.Chips() {
		help += fmt.Sprintf("\n  %-8s%s", kind, listOfPins(capture.Pins(kind)))
		if other := kind.PinsInUse(func(part.Pin) bool { return true }); kind.Bus == part.I2C && !slices.Equal(other, kind.UsualPins()) {
			help += fmt.Sprintf("\n  %8s%s", "or", listOfPins(other))
		}
	}
	return help
}

func listOfPins(pins []part.Pin) string {
	names := map[bool]string{}
	for _, pin := range pins {
		names[pin.Optional] += " " + pin.Name
	}
	if names[true] != "" {
		return names[false] + ", and perhaps" + names[true]
	}
	return names[false]
}

// panelHelp has a line for the panels of each colour screen.
func panelHelp() (help string) {
	for _, kind := range capture.Chips() {
		if chip := part.ControllerOf(kind); chip != nil {
			help += fmt.Sprintf("%s for %s\n", chip.PanelNames(), kind)
		}
	}
	return help
}

// layoutHelp lists the layouts of each chip that has some.
func layoutHelp() string {
	var lists []string
	for _, kind := range capture.Chips() {
		if s, found := new(kind.On(nil)).Setting("layout"); found {
			last := len(s.Choices) - 1
			lists = append(lists, fmt.Sprintf("%s or %s for %s", strings.Join(s.Choices[:last], ", "), s.Choices[last], kind))
		}
	}
	return strings.Join(lists, ";\n")
}

func (d *decoding) loadExpected() error {
	s, err := scenario.LoadPictures(d.expect)
	if err != nil {
		return err
	}
	for _, step := range s.Steps {
		if step.Kind == scenario.ExpectPicture {
			d.expected = append(d.expected, step)
		}
	}
	if d.expected == nil {
		return fmt.Errorf("%s has no \"at MS expect\" picture to check", d.expect)
	}
	if s.Board != nil {
		d.options = capture.BoardOptions(s.Board)
	}
	return nil
}

// parseDecodeTime reads --at. Captures are finer than scenarios, so it takes fractions.
func parseDecodeTime(text string) (sim.Time, error) {
	word := strings.ToLower(strings.TrimSpace(text))
	if word == "end" {
		return capture.End, nil
	}
	ms, isNumber := textfile.ParseDecimal(strings.TrimSpace(strings.TrimSuffix(word, "ms")))
	nanoseconds := math.Round(ms * float64(sim.Millisecond))
	if inRange := nanoseconds >= 0 && nanoseconds <= float64(vcd.MaxTime); !isNumber || !inRange {
		return 0, cli.Usagef("--at takes milliseconds, such as 250 or 1.5, up to 100 years; not %q", text)
	}
	return sim.Time(nanoseconds), nil
}

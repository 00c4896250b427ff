package part

import (
	"fmt"
	"slices"
	"strings"

	"tetris/internal/led/sim"
)

// tftKind declares the colour screens that have one controller. Their model is large, so its
// buses, commands, reads, RAM and panel have files of their own.
func tftKind(chip *Controller) *Kind {
	pins := []Pin{
		DIN.InWokwi("MOSI").OnlyOn(SPI), CLK.InWokwi("SCK").OnlyOn(SPI),
		{Name: "miso", Bus: SPI, Optional: true, IsOutput: true, Wokwi: "MISO"},
	}
	for _, pin := range listPins("data", 8, 8) {
		pins = append(pins, pin.OnlyOn(Parallel))
	}
	return &Kind{
		Name: chip.kindName(), Aliases: chip.aliases, Bus: SPI, Lights: true, Wokwi: chip.wokwi,
		Pins: slices.Concat(pins, []Pin{
			{Name: "wr", Bus: Parallel},
			{Name: "rd", Bus: Parallel, Optional: true},
			{Name: "dc", Aliases: "dc", RareAliases: "dcx rs a0", Wokwi: "D/C"},
			CS.AsOptional().InWokwi("CS"),
			{Name: "reset", Optional: true, Aliases: "reset res rst", RareAliases: "resx nrst rstn nreset resetn", Wokwi: "RST"},
		}),
		Defaults: func() Options { return &TFTOptions{Panel: chip.panels[0].Value} },
	}
}

func (c *Controller) kindName() string { return strings.ToLower(c.Name) }

// TFTOptions are the options of a colour screen.
type TFTOptions struct {
	Panel  Panel
	Rotate int
}

// Settings implements Options.
func (o *TFTOptions) Settings(p *Part) []Setting {
	chip := ControllerOf(p.Kind)
	setPanel := func(text string) (err error) {
		o.Panel, err = chip.ParsePanel(text)
		return err
	}
	return []Setting{{Key: "panel", Set: setPanel, Get: func() string { return chip.PanelName(o.Panel) }, AlwaysShown: true}, RotateSetting(&o.Rotate)}
}

// Build implements Options.
func (o *TFTOptions) Build(h *Hardware, p Part) error {
	pins := TFTPins{
		DC: h.WireOn(p, "dc"), CS: h.WireOn(p, "cs"), Reset: h.WireOn(p, "reset"),
		Data: h.WireOn(p, "din"), Clock: h.WireOn(p, "clk"), MISO: h.WireOn(p, "miso"),
		WR: h.WireOn(p, "wr"), RD: h.WireOn(p, "rd"),
	}
	for i, net := range p.ListedNets("data") {
		pins.Parallel[i] = h.Net(net)
	}
	screen := NewTFT(h.Kernel, ControllerOf(p.Kind), pins, o.Panel)
	h.AddChip(p, screen, Turnable(screen, o.Rotate))
	h.countBits(pins.WR, len(pins.Parallel))
	return nil
}

// TFT is a colour screen's controller, with its glass.
type TFT struct {
	kernel *sim.Kernel
	chip   *Controller
	pins   TFTPins
	panel  Panel

	// partial holds the first partialBits bits of a byte.
	partial     byte
	partialBits int
	hasWRFallen bool
	// outputs are MISO or the parallel pins, and isDriving is set while they carry an answer.
	outputs   []tristate
	isDriving bool
	answer    answer
	// command is the command in progress, which takes any parameters that follow.
	command *tftCommand
	// settling is the command whose settleTime is running. Its code is NOP if there is none.
	settling tftCommand
	log      trafficLog[tftCommand]

	awake, on, inverted bool
	madctl, colmod      byte
	scroll              scroll
	ram                 frameRAM
	light               *sim.Light
	// lightFor has the settings under which light was last worked out.
	lightFor  readOut
	reception reception
}

// NewTFT wires up a screen.
func NewTFT(k *sim.Kernel, chip *Controller, pins TFTPins, panel Panel) *TFT {
	s := &TFT{kernel: k, chip: chip, pins: pins, ram: newFrameRAM(chip.ram), reception: reception{drawsSlowly: true}}
	s.Mount(panel)
	s.hardReset()
	if pins.Clock != nil {
		s.listenOnSPI()
	} else {
		s.listenInParallel()
	}
	if pins.CS != nil {
		pins.CS.OnRise(s.deselect)
	}
	if pins.Reset != nil {
		pins.Reset.OnFall(s.hardReset)
	}
	return s
}

// Wake applies a usual set-up, for a capture that began after the real one: awake, on, upright and
// in 16-bit colour.
func (s *TFT) Wake() {
	s.madctl, s.colmod = s.panel.Upright, byte(colour16)
	s.softReset()
	s.awake, s.on, s.inverted = true, true, s.panel.IPS
}

func (s *TFT) hardReset() {
	s.madctl, s.colmod = 0, byte(colour18)
	s.partialBits, s.command, s.settling = 0, nil, tftCommand{}
	s.answer = answer{}
	s.releaseOutputs()
	s.softReset()
}

func (s *TFT) softReset() {
	s.awake, s.on, s.inverted = false, false, false
	s.scroll = scroll{height: s.ram.size.Rows}
	s.ram.window = s.ram.size.addresses(s.madctl)
	s.ram.begin(s.madctl, depthOf(s.colmod))
}

// decodeByte is decodeBytes for one byte, with a short way for the pixels that most bytes are.
func (s *TFT) decodeByte(value byte, at sim.Time) {
	if c := s.command; c != nil && c.code == CmdRAMWR && c.count > 0 && s.pins.DC.High() { // a reset ends the command
		c.count++
		s.ram.writeByte(value)
	} else {
		s.decodeBytes([]byte{value}, at, 0)
	}
}

// decodeBytes takes whole bytes as commands while DC is low, and otherwise as pixels or
// parameters. The first byte ended at the given time, and the others followed a period apart.
func (s *TFT) decodeBytes(data []byte, at, period sim.Time) {
	if s.pins.Reset != nil && !s.pins.Reset.High() {
		if !s.pins.DC.High() {
			for i, code := range data {
				s.kernel.WarnAt(at+sim.Time(i)*period, fmt.Sprintf("%s: command %02X is ignored: the reset pin is low", s.chip.Name, code))
			}
		}
		return
	}
	switch {
	case !s.pins.DC.High():
		for i, code := range data {
			s.decodeCommand(code, at+sim.Time(i)*period)
		}
	case s.command == nil:
	case s.command.code == CmdRAMWR, s.command.code == cmdRAMWRC && s.chip.continues:
		if s.command.count == 0 && len(data) > 0 {
			s.checkWrite(at)
		}
		s.command.count += int64(len(data))
		s.ram.write(data)
	default:
		for i, value := range data {
			s.decodeParameter(value, at+sim.Time(i)*period)
		}
	}
}

func (s *TFT) decodeCommand(code byte, at sim.Time) {
	if waited := at - s.settling.at; s.settling.code != CmdNOP && waited < s.chip.settleTime {
		s.kernel.WarnAt(at, fmt.Sprintf("%s: command %02X comes %v after %02X; the datasheet asks for %d ms",
			s.chip.Name, code, waited, s.settling.code, s.chip.settleTime/sim.Millisecond))
	}
	s.settling.code, s.answer = CmdNOP, answer{}
	s.releaseOutputs()
	s.command = s.log.add(tftCommand{at: at, code: code, isNamed: code < FirstMakersCommand || s.chip == st7735})
	switch code {
	case CmdSWRESET:
		s.softReset()
		s.settling = *s.command
	case CmdSLPOUT:
		s.awake, s.settling = true, *s.command
	case CmdSLPIN:
		s.awake = false
	case CmdNORON, CmdPTLON:
		s.scroll.on = false
	case CmdINVOFF, CmdINVON:
		s.inverted = code == CmdINVON
	case CmdDISPOFF, CmdDISPON:
		s.on = code == CmdDISPON
	case CmdRAMWR:
		s.ram.begin(s.madctl, depthOf(s.colmod))
	default:
		s.beginAnswer(code)
	}
	s.reception.noteRunning(s.Running())
}

func (s *TFT) decodeParameter(value byte, at sim.Time) {
	c := s.command
	if c.count < int64(len(c.parameters)) {
		c.parameters[c.count] = value
	}
	c.count++
	switch {
	case c.code == CmdCASET && c.count == 4:
		s.ram.window.x = s.limited(c.extent(), s.ram.size.addresses(s.madctl).x)
	case c.code == CmdRASET && c.count == 4:
		s.ram.window.y = s.limited(c.extent(), s.ram.size.addresses(s.madctl).y)
	case c.code == CmdSCRLAR && c.count == 6:
		s.scroll.top, s.scroll.height = c.word(0), c.word(1)
	case c.code == CmdVSCSAD && c.count == 2:
		s.scroll.on, s.scroll.start = true, c.word(0)
	case c.code == CmdMADCTL && c.count == 1:
		s.madctl = value
	case c.code == CmdCOLMOD && c.count == 1:
		s.colmod = value
		if byte(depthOf(value)) != value&7 {
			s.kernel.WarnAt(at, fmt.Sprintf("%s: COLMOD %02X names no colour depth; taking it as 18-bit", s.chip.Name, value))
		}
	}
}

// limited returns one axis of a window as the chip takes it.
func (s *TFT) limited(asked, whole extent) extent {
	if s.chip.clampsWindow {
		return asked.cutTo(whole)
	}
	return asked
}

// checkWrite looks for faults as the first byte of a write arrives.
func (s *TFT) checkWrite(at sim.Time) {
	s.reception.noteDraw(at, s.awake) // since a sleeping display is warned of at once
	if !s.awake {
		s.kernel.WarnAt(at, s.chip.Name+": pixels sent to a sleeping display")
	}
	whole, w := s.ram.size.addresses(s.madctl), s.ram.window
	checked := w
	if s.chip.allowsOverhang {
		checked = window{w.x.cutTo(whole.x), w.y.cutTo(whole.y)}
	}
	if !checked.x.within(whole.x) || !checked.y.within(whole.y) {
		s.kernel.WarnAt(at, fmt.Sprintf("%s: window %v is backwards or outside the RAM, which is %v", s.chip.Name, w, whole))
	}
}

// Running reports whether the screen is awake and on, and so gives light.
func (s *TFT) Running() bool { return s.awake && s.on }

func (s *TFT) received() reception {
	r := s.reception
	r.draws *= int64(s.ram.size.Cols) // one write may fill the screen
	return r
}

func (s *TFT) sleepWarning() (string, reception) {
	return s.chip.Name + neverWoken + "send DISPON (29) after SLPOUT", s.reception
}

// Registers gives the modes and the window, then what has been written.
func (s *TFT) Registers() []string {
	return []string{
		fmt.Sprintf("madctl %02X colmod %02X sleep %s display %s inversion %s window %v", s.madctl, s.colmod,
			either(s.awake, "out", "in"), either(s.on, "on", "off"), either(s.inverted, "on", "off"), s.ram.window),
		s.ram.describe(s.madctl),
	}
}

// Traffic gives the latest commands with their parameters, oldest first.
func (s *TFT) Traffic() []string { return s.log.lines() }

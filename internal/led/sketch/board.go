package sketch

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// Nothing is known of a user's program, so these times suit the usual ones. A tap outlasts a
// delay(100) in a loop, and ends before a held button would repeat. The gap outlasts a debounce of
// 50 ms.
const (
	tap = 120 * sim.Millisecond
	gap = 80 * sim.Millisecond
)

// BoardOf makes a board of a user's wiring and any program. The name may be any text, such as a file's.
func BoardOf(w *circuit.Wiring, name string, program board.Program) (*board.Board, error) {
	d := board.Design{Name: oneWord(name), Circuit: w.Circuit(), Program: program, UserWired: true, Tap: tap, Gap: gap}
	var kinds, ledPins []string
	for _, p := range w.Parts {
		d.Parts = append(d.Parts, w.Format(p))
		if !slices.Contains(kinds, p.Kind.Name) {
			kinds = append(kinds, p.Kind.Name)
		}
		if p.Kind == part.LED {
			ledPins = append(ledPins, avr.Label(p.Nets()[0]))
		}
	}
	d.Summary = strings.Join(kinds, ", ")
	if ledPins != nil {
		d.Notes = []board.Note{pinsNote(ledPins)}
	}
	return board.New(d)
}

// pinsNote says which of the single LEDs is on which pin.
func pinsNote(pins []string) board.Note {
	const pinsInALine = 8
	note := board.Note{Title: "LEDs' pins, from left"}
	for line := range slices.Chunk(pins, pinsInALine) {
		note.Lines = append(note.Lines, strings.Join(line, " "))
	}
	return note
}

// oneWord makes a name fit for a board.
func oneWord(name string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || unicode.IsSpace(r) || r == '#' {
			return '_'
		}
		return r
	}, cmp.Or(name, "sketch"))
}

// ProcessorOf returns a running board's processor, or nil if the board runs no sketch.
func ProcessorOf(running *board.Instance) *avr.MCU {
	p, _ := running.Processor.(*avr.MCU)
	return p
}

func (s *Sketch) newProcessor(h *part.Hardware, o board.Options) (sim.Processor, error) {
	p := avr.New(h.Kernel, cmp.Or(s.Program, s.Arduino.BlankProgram()), s.processorConfig(h, o))
	h.SendSerial = p.SendSerial
	for _, text := range s.swaps {
		h.Kernel.After(0, func() { h.Kernel.Report(sim.Warning{Text: text, IsFault: true}) })
	}
	if s.Program == nil {
		p.PowerOff()
	}
	return p, nil
}

func (s *Sketch) processorConfig(h *part.Hardware, o board.Options) avr.Config {
	sck, mosi := s.Arduino.SPIPins()
	sda, scl := s.Arduino.TWIPins()
	config := avr.Config{
		Hertz: s.Hertz, Bootloader: true, EEPROM: o.EEPROM, OnEEPROM: o.OnEEPROM,
		Receiver: h.Receiver(s.Arduino.Net(sck), s.Arduino.Net(mosi)),
		I2C:      h.I2C(s.Arduino.Net(sda), s.Arduino.Net(scl)),
	}
	if o.Seed != nil {
		config.NoiseSeed = *o.Seed
	}
	for _, net := range s.Arduino.Nets() {
		config.Pins = append(config.Pins, s.connection(h, net))
	}
	return config
}

// connection tells the processor what is on a net, so that it can warn of the usual mistakes.
func (s *Sketch) connection(h *part.Hardware, net string) avr.Connection {
	c := avr.Connection{Wire: h.Net(net), Analog: h.AnalogNet(net), SwitchToGround: h.HasSwitchToGround(h.Net(net))}
	for _, p := range s.Parts {
		if !slices.Contains(p.Nets(), net) {
			continue
		}
		c.Stick = c.Analog != nil && p.Kind == part.Stick
		if p.Kind.Lights && !slices.Contains(p.NetsWhere(mayStayAnInput), net) {
			c.FeedsDisplay = true
			for _, peer := range p.Nets() {
				c.Peers = append(c.Peers, h.Net(peer))
			}
		}
	}
	return c
}

// mayStayAnInput reports whether a display can work though the Arduino's pin is never made an output.
func mayStayAnInput(pin part.Pin) bool {
	return pin.IsOutput || pin.Role == part.I2CData || pin.Role == part.I2CClock
}

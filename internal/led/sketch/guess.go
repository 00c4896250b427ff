package sketch

import (
	"context"
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch/infer"
	"tetris/internal/led/sketch/learn"
)

// guessParts works out the parts from the program's pins, and corrects them by playing it.
func (s *Sketch) guessParts(ctx context.Context) error {
	s.reportStage("Working out the wiring")
	s.Notes = append(s.Notes, infer.AddParts(&s.Wiring, s.Program, s.Hertz)...)
	// A diagram's wires alone are no assumption.
	s.Assumed = s.diagramPassives == 0 || len(s.Parts) > s.diagramPassives
	s.reportStage("Playing a trial game")
	report := learn.Refine(ctx, &s.Wiring, s.powerOnObserved)
	if report.Seen != nil {
		s.note("seen to work in a trial game: " + strings.Join(report.Seen, "; "))
	}
	if report.Defaults != nil {
		s.note("only defaults: " + strings.Join(report.Defaults, "; "))
	}
	return ctx.Err()
}

// powerOnObserved implements learn.PowerOn.
func (s *Sketch) powerOnObserved(w *circuit.Wiring, observer avr.Observer) *board.Instance {
	trial := Sketch{Program: s.Program, Wiring: *w, Hertz: s.Hertz}
	b, err := BoardOf(w, "trial", func(h *part.Hardware, o board.Options) (sim.Processor, error) {
		config := trial.processorConfig(h, o)
		config.Observer = observer
		mcu := avr.New(h.Kernel, s.Program, config)
		h.SendSerial = mcu.SendSerial
		return mcu, nil
	})
	if err != nil {
		panic(err) // a Wiring can always be built
	}
	return b.PowerOn(board.Options{})
}

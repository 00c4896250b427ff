package sketch

import (
	"strings"

	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/circuit"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/led/sketch/learn"
)

// learnByPlaying corrects the parts that were guessed from the pins, and says what it has seen.
func (s *Sketch) learnByPlaying() (notes []string) {
	report := learn.Refine(&s.Wiring, s.powerOnObserved, func() {})
	if report.Seen != nil {
		notes = append(notes, "seen to work in a trial game: "+strings.Join(report.Seen, "; "))
	}
	if report.Defaults != nil {
		notes = append(notes, "only defaults: "+strings.Join(report.Defaults, "; "))
	}
	return notes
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

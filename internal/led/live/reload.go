package live

import (
	"slices"

	"tetris/internal/led/board"
	"tetris/internal/led/sketch"
)

// Loading says how far a new version of the sketch has come. The old version keeps running meanwhile.
func (s *Scene) Loading(stage string) { s.loadStage = stage }

// Loaded starts the new version, or shows why there is none.
func (s *Scene) Loaded(sk *sketch.Sketch, err error) {
	var loaded *board.Board
	if err == nil {
		loaded, err = sk.NewBoard()
	}
	if err != nil || s.loadError != nil {
		s.notes = notesPage{open: err != nil}
	}
	s.loadStage, s.loadError = "", err
	if err != nil {
		s.releaseControls()
		return
	}
	s.powerOff()
	// The player's changes are kept for as long as the wiring that they were made to.
	keys := newKeymap(loaded)
	if slices.Equal(loaded.Parts, s.options.Board.Parts) {
		for i, b := range keys {
			b.codes = s.keys[i].codes
		}
	} else {
		s.steps, s.setup = nil, setupPage{}
	}
	s.options.Sketch, s.options.Board, s.keys = sk, loaded, keys
	// Saving in an editor has taken the focus away, which paused the board.
	s.paused = false
	s.powerOn()
}

// Board returns the board of the version that was loaded last.
func (s *Scene) Board() *board.Board { return s.options.Board }

// EEPROM returns the EEPROM's contents after the scene is closed. It is nil if no sketch has run.
func (s *Scene) EEPROM() []byte {
	if s.program() == nil {
		return nil
	}
	return s.running.mcu.EEPROM()
}

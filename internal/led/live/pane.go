package live

import (
	"fmt"
	"slices"

	"tetris/internal/tui"
)

// pane is what is shown with the displays, besides the legend.
type pane uint8

const (
	// automaticPane leaves the choice to wantedPane, until the player makes one.
	automaticPane pane = iota
	noPane
	serialPane
	chipsPane
	programPane
	setupPane
)

// wantedPane returns the pane to show. The program's pane opens by itself if there are variables to show, and the
// serial monitor for a sketch with no display. For any other sketch that has printed something, the monitor is optional.
func (s *Scene) wantedPane() (_ pane, isOptional bool) {
	switch {
	case s.setup.open:
		return setupPane, false
	case s.pane != automaticPane:
		return s.pane, false
	case len(s.options.Print) > 0:
		return programPane, false
	case s.options.Sketch != nil && (s.monitor.used || len(s.displays) == 0):
		return serialPane, len(s.displays) > 0
	}
	return noPane, false
}

// panes lists what Tab steps through.
func (s *Scene) panes() []pane {
	all := []pane{noPane}
	if s.options.Sketch != nil {
		all = append(all, serialPane)
	}
	if len(s.running.Chips) > 0 {
		all = append(all, chipsPane)
	}
	if s.options.Sketch != nil {
		all = append(all, programPane)
	}
	return all
}

func (s *Scene) nextPane() {
	all, shown := s.panes(), s.pane
	if shown == automaticPane {
		shown = s.layout.pane
	}
	s.pane = all[(max(slices.Index(all, shown), 0)+1)%len(all)]
}

func (s *Scene) paneLines(d tui.Display, room tui.Size) []line {
	switch s.layout.pane {
	case serialPane:
		lines := s.monitor.lines(d, room)
		if len(s.displays) == 0 && s.loadStage == "" {
			lines[0] = append(lines[0], span{"  there is no display", tui.Faint})
		}
		return lines
	case chipsPane:
		return s.chipLines(d, room)
	case programPane:
		return s.programLines(d, room)
	case setupPane:
		return s.setupLines(d, room)
	}
	return nil
}

// chipLines has the registers, as far as they leave room for a little traffic.
func (s *Scene) chipLines(d tui.Display, room tui.Size) []line {
	const minTrafficRows = 3
	lines := s.registers(d, room.Cols)
	lines = append(lines[:min(len(lines), max(room.Rows-1-minTrafficRows, 1))], nil)
	return append(lines, s.traffic(room.Rows-len(lines))...)
}

func (s *Scene) registers(d tui.Display, cols int) []line {
	lines := []line{{{"Registers", tui.Strong}}}
	for _, chip := range s.running.Chips {
		for _, text := range chip.Registers() {
			for _, row := range hangingWrap(d, text, cols) {
				lines = append(lines, line{{row, tui.Plain}})
			}
		}
	}
	return lines
}

// traffic shares some rows among the chips, and shows the latest transactions of each.
func (s *Scene) traffic(rows int) []line {
	chips := s.running.Chips
	lines := []line{{{"Bus", tui.Strong}, {fmt.Sprintf("  %d bits sent", s.running.BusBits()), tui.Faint}}}
	for i, chip := range chips {
		share := max(rows-len(lines), 0) / (len(chips) - i)
		sent := chip.Traffic()
		var name line
		if len(chips) > 1 {
			name = line{{fmt.Sprintf("%-6s ", chip.Label()), tui.Faint}}
		}
		for _, text := range sent[max(len(sent)-share, 0):] {
			lines = append(lines, append(slices.Clip(name), span{text, tui.Plain}))
		}
	}
	return lines
}

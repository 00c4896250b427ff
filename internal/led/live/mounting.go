package live

import (
	"slices"
	"strings"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// mounting is how far the player has stepped through layouts and rotations. It changes
// only what is drawn, so a recording still suits the parts as they were given.
type mounting struct {
	part.Steps
	// layoutKey and turnKey are tui.Unnamed if there is nothing to step through.
	layoutKey, turnKey tui.Code
	// layouts and rotations have the settings that give the present views.
	layouts, rotations []string
}

// remount takes new views of the board's displays.
func (s *Scene) remount() {
	m := mounting{Steps: s.mounting.Steps}
	s.displays, s.spacers = nil, nil
	for _, view := range s.running.Views(m.Steps) {
		s.displays, s.spacers = append(s.displays, view), append(s.spacers, newBandSpacer(s.options.Board.Bands, view.Light()))
		m.layouts, m.rotations = append(m.layouts, strings.Fields(view.Layout)...), append(m.rotations, strings.Fields(view.Rotate)...)
	}
	m.layoutKey, m.turnKey = s.stepKey(m.layouts, 'l', '['), s.stepKey(m.rotations, 'o', ']')
	s.mounting = m
}

// stepKey chooses the key that steps through a setting. The spare key is for a board that has taken the usual one.
func (s *Scene) stepKey(values []string, usual, spare tui.Code) tui.Code {
	switch {
	case !s.options.Board.UserWired || values == nil:
		return tui.Unnamed
	case s.keys.has(usual):
		return spare
	}
	return usual
}

func (s *Scene) lights() []*sim.Light { return part.Lights(s.displays) }

// mountingLegend names the keys, each with the settings that would give what is drawn now.
func (s *Scene) mountingLegend(d tui.Display) (lines []line) {
	add := func(code tui.Code, key string, values []string) {
		if code != tui.Unnamed {
			lines = append(lines, line{{keyName(d, code), accent(d)}, {"  " + key + "=" + strings.Join(slices.Compact(slices.Clone(values)), ","), tui.Plain}})
		}
	}
	add(s.mounting.layoutKey, "layout", s.mounting.layouts)
	add(s.mounting.turnKey, "rotate", s.mounting.rotations)
	if lines == nil {
		return nil
	}
	return append([]line{nil, {{"Display", tui.Strong}}}, lines...)
}

package draw

import (
	"cmp"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// Look is the player's choice of what to see.
type Look struct {
	Theme    Theme
	Ghost    bool
	Previews int
	// Scale is as in config.Settings.
	Scale int
	// Effects is turned off for a game that stands still or runs fast.
	Effects bool
	// DASMeter shows the DAS charge in the NES panel.
	DASMeter bool
	// Flat draws cells as plain blocks, for an exported picture, which adds its own edges.
	Flat bool

	// nes, unless nil, has the colours of the current level in the NES mode.
	nes *nesColours
}

// LookOf returns the look that the settings ask for.
func LookOf(s config.Settings) Look {
	return Look{Theme: s.Theme, Ghost: s.Ghost, Previews: s.Previews, Scale: s.Scale, Effects: s.Effects, DASMeter: s.ShowDAS}
}

// limitedBy returns the look without the ghost and the previews that the rules do not allow.
func (l Look) limitedBy(r *engine.Rules) Look {
	l.Ghost, l.Previews = l.Ghost && !r.NoGhost, min(l.Previews, r.Queue.Previews)
	return l
}

// scale is the width of a cell in columns. Its height is as many half rows.
type scale int

const (
	halfScale   scale = 1
	normalScale scale = 2
)

func (k scale) cols(cells int) int { return cells * int(k) }
func (k scale) rows(cells int) int { return (cells*int(k) + 1) / 2 }

// largestScale returns the greatest scale that the look allows and that fits the display. It leaves a
// row to spare, as the normal scale does in 24 rows.
func (l Look) largestScale(d tui.Display, size func(scale) tui.Size) scale {
	k := scale(cmp.Or(l.Scale, config.MaxScale) + 1)
	for d.Rows--; k > normalScale; k-- {
		// An odd scale draws the edges of cells with shaded half blocks, so it needs both.
		if (k%2 == 0 || d.HalfBlock == 1 && hasShades(d, l.Theme)) && d.Holds(size(k)) {
			break
		}
	}
	return k
}

package draw

import (
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/play"
)

// callouts names what was special about the latest clear, while that is fresh.
func callouts(p *play.Player) []string {
	if !showing(p, calloutTime) {
		return nil
	}
	c := p.LastClear.Clear
	var names []string
	if c.BackToBack {
		names = append(names, "BACK-TO-BACK")
	}
	count := [...]string{"", " SINGLE", " DOUBLE", " TRIPLE", ""}[c.Lines]
	switch {
	case c.Lines == 4:
		names = append(names, "TETRIS")
	case c.Spin == engine.FullSpin:
		names = append(names, "T-SPIN"+count)
	case c.Spin == engine.MiniSpin:
		names = append(names, "MINI T-SPIN"+count)
	}
	if c.Combo > 0 {
		names = append(names, "COMBO "+strconv.Itoa(c.Combo))
	}
	if c.Perfect {
		names = append(names, "PERFECT CLEAR")
	}
	return names
}

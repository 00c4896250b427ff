package draw

import (
	"fmt"
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// calloutTime is how long a special clear or a new level is named.
const calloutTime = 2 * play.Second

// latestCallout returns the latest clear or spin for calloutTime after it, and otherwise nil.
func latestCallout(p *play.Player) (news *play.Event) {
	for e := range p.Events() {
		if (e.Lines > 0 || e.Spin != engine.NoSpin) && !p.Ended() && p.Now() < e.At+calloutTime {
			news = e
		}
	}
	return news
}

// callouts returns the names of what was special about the latest clear or spin.
func callouts(p *play.Player) (names []string) {
	e := latestCallout(p)
	if e == nil {
		return nil
	}
	switch {
	case e.Lines == 4:
		names = append(names, "TETRIS")
	case e.Spin == engine.FullSpin:
		format := [...]string{"%c-SPIN", "%c-SPIN SINGLE", "%c-SPIN DOUBLE", "%c-SPIN TRIPLE"}[e.Lines]
		names = append(names, fmt.Sprintf(format, e.Piece.Kind.Letter()))
	case e.Spin == engine.MiniSpin:
		names = append(names, [...]string{"MINI T-SPIN", "MINI T-SPIN SINGLE", "MINI T-SPIN DOUBLE", "MINI T-SPIN TRIPLE"}[e.Lines])
	}
	switch {
	case e.Perfect:
		names = append(names, "PERFECT CLEAR")
	case e.Clutch:
		names = append(names, "CLUTCH")
	}
	if e.NewLevel > 0 {
		names = append(names, fmt.Sprintf("LEVEL %d", e.NewLevel))
	}
	return names
}

// streaks names the back-to-back chain and the combo that are still going, in width columns.
func streaks(d *tui.Display, p *play.Player, width int) (names []string) {
	if chain := p.Game.Streak.Chain; chain > 0 {
		const long, short = "BACK-TO-BACK", "B2B"
		name, count := d.T(long), ""
		if chain > 1 {
			count = " x" + strconv.Itoa(chain)
		}
		if d.Width(name+count) > width {
			name = short
		}
		names = append(names, name+count)
	}
	if combo := p.Game.Streak.Clears - 1; combo > 0 {
		names = append(names, d.Catalog.Sprintf("COMBO %d", combo))
	}
	return names
}

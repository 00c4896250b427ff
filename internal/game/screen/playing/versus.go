package playing

import (
	"fmt"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// versusLayout is the screen of a match at one machine.
type versusLayout struct{ *Screen }

func (l versusLayout) drawPlay(c *tui.Canvas) tui.Area {
	view := l.gameView()
	view.Legend, view.Footnote = l.legend(&c.Display), l.fault(&c.Display)
	return view.Draw(c)
}

// legend is the one row of keys under the wells.
func (l versusLayout) legend(d *tui.Display) []tui.Line {
	if !l.host.Settings().Legend {
		return nil
	}
	if l.sharesKeyboard() {
		arrows := "←↑↓→"
		if d.ASCII {
			arrows = "Arrows"
		}
		return []tui.Line{
			tui.Hint("WASD Q E "+d.T("Space"), "player 1"), tui.Hint(arrows+" . / Enter", "player 2"),
			tui.Hint("P", "pause"), tui.Hint("?", "all keys"),
		}
	}
	keys := l.keys()
	pause := tui.Hint(screen.FirstLabel(d, keys[config.Pause]), config.Pause.Legend())
	return append(moveLegend(d, keys), pause, tui.Hint("?", "all keys"), tui.Hint("Esc", l.host.EscLabel()))
}

func moveLegend(d *tui.Display, keys config.Keys) []tui.Line {
	first := func(c config.Command) string { return screen.FirstLabel(d, keys[c]) }
	hint := func(c config.Command) tui.Line { return tui.Hint(first(c), c.Legend()) }
	return []tui.Line{
		tui.Hint(strings.TrimSpace(first(config.Left)+" "+first(config.Right)), "move"),
		tui.Hint(first(config.HardDrop), "drop"),
		hint(config.TurnClockwise), hint(config.Hold),
	}
}

func (l versusLayout) drawEnd(c *tui.Canvas) {
	place := l.gameView().Draw(c)
	if l.sinceEffects() >= 0 {
		keys := tui.Prompt(fmt.Sprintf("Enter: again  V: review  W: watch  M: menu  Esc: %v", l.host.EscLabel()))
		state := &l.session.Match.State
		var advice draw.Advice
		if seat := &state.Seats[0]; !l.sharesKeyboard() {
			advice = screen.Advice(&c.Display, l.host.Settings().Theme, &seat.Player, seat.TotalWaste())
		}
		advice.DrawUnder(c, place, draw.MatchResult(&c.Display, state), []tui.Line{{}, keys})
	}
}

func (l versusLayout) summary(c *tui.Catalog) string {
	return draw.MatchScore(c, &l.session.Match.State)
}

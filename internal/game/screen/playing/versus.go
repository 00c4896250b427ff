package playing

import (
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/tui"
)

// versus is the screen of a match.
type versus struct{ *Screen }

func (l versus) drawPlay(c *tui.Canvas) tui.Area {
	if l.help {
		return tui.Area{Size: c.Size}
	}
	b := l.board()
	b.Legend = l.legend(&c.Display)
	return b.Draw(c)
}

// legend is the one row of keys under the wells.
func (l versus) legend(d *tui.Display) []tui.Line {
	if l.sharesKeyboard() {
		arrows := "←↑↓→"
		if d.ASCII {
			arrows = "Arrows"
		}
		return []tui.Line{
			tui.Hint("WASD Q E Space", "player 1"), tui.Hint(arrows+" . / Enter", "player 2"),
			tui.Hint("P", "pause"), tui.Hint("Esc", "leave"),
		}
	}
	keys := l.keys()[0]
	first := func(c config.Command) string { return label(d, keys[c], 0) }
	hint := func(c config.Command) tui.Line { return tui.Hint(first(c), c.Labels().Legend) }
	return []tui.Line{
		tui.Hint(strings.TrimSpace(first(config.Left)+" "+first(config.Right)), "move"),
		tui.Hint(first(config.HardDrop), "drop"),
		hint(config.TurnClockwise), hint(config.Hold), hint(config.Pause), hint(config.Menu),
		tui.Hint("Esc", l.host.EscLabel()),
	}
}

func (l versus) drawEnd(c *tui.Canvas) {
	seats := l.session.Match.Seats
	row := func(what string, figure func(match.Total) int) tui.Line {
		var figures []string
		for i := range seats {
			figures = append(figures, fmt.Sprintf("%6d", figure(seats[i].Total())))
		}
		return tui.Line{Key: what, Text: strings.Join(figures, " ")}
	}
	c.Dialog(draw.BelowBanners(l.board().Draw(c)), []tui.Line{
		tui.Title(l.summary()),
		{},
		row("Pieces", func(t match.Total) int { return t.Pieces }),
		row("Lines", func(t match.Total) int { return t.Lines }),
		row("Rows sent", func(t match.Total) int { return t.Sent }),
		{},
		tui.Prompt("Enter: again  W: watch  M: menu  Esc: " + l.host.EscLabel()),
	})
}

func (l versus) previews() int { return l.host.Settings().Previews }

// summary says who has won, or how the rounds stand.
func (l versus) summary() string {
	m := l.session.Match
	var standings, losers []string
	for i := range m.Seats {
		wins := strconv.Itoa(m.Seats[i].Wins)
		standings = append(standings, m.Game.SeatName(i)+" "+wins)
		if i != m.Round.Winner {
			losers = append(losers, wins)
		}
	}
	if !m.Ended() {
		return "Unfinished: " + strings.Join(standings, ", ")
	}
	return fmt.Sprintf("%s wins, %d to %s", m.Game.SeatName(m.Round.Winner), m.Seats[m.Round.Winner].Wins, strings.Join(losers, " to "))
}

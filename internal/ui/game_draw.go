package ui

import (
	"fmt"

	"tetris/internal/term"
	"tetris/internal/ui/view"
)

func (g *game) size(d term.Display) term.Size {
	if g.classic() {
		return view.ClassicSize(d)
	}
	return view.ModernSize(d)
}

// Layout implements term.Scene.
func (g *game) Layout(d term.Display) term.Size { return g.app.Scores.warning().Grow(d, g.size(d)) }

// Draw implements term.Scene.
func (g *game) Draw(c *term.Canvas) {
	ended := g.player().Ended()
	var well view.Area
	switch {
	case g.classic():
		well = g.classicView().Draw(c)
	case ended:
		g.result(&c.Display).Draw(c)
	case g.help:
		well.Size = c.Size
	default:
		well = g.modernView(&c.Display).Draw(c)
	}
	warning, rows := g.app.Scores.warning(), g.size(c.Display).Rows
	warning.Draw(c, rows)
	switch {
	case ended && g.classic():
		view.Dialog(c, well, g.classicGameOver())
	case ended:
	case g.help:
		view.Dialog(c, well, append(g.allKeys(&c.Display), g.waysOut()...))
	case g.match.Paused():
		lines := []view.Line{view.Title("PAUSED"), view.Hint("Press any key")}
		if warning.Full != "" && c.Rows == rows {
			lines = append(lines, view.Line{}, view.Line{Text: warning.Full})
		}
		view.Dialog(c, well, lines)
	}
}

func (g *game) classicView() view.Classic {
	v := view.Classic{Game: &g.player().Game, Record: -1, Theme: g.app.Settings.Theme}
	if g.app.Scores.readable {
		record, _ := g.record()
		v.Record = record.Score
	}
	return v
}

func (g *game) classicGameOver() []view.Line {
	rival, _ := g.rival()
	score := g.player().Game.Score
	verdict, margin := "Record tied", fmt.Sprintf("at %d points", score)
	switch lead := score - rival.Score; {
	case !g.app.Scores.readable:
		verdict, margin = "Record unknown", fmt.Sprintf("Score %d", score)
	case lead > 0:
		verdict, margin = "Record beaten", fmt.Sprintf("by %d points!", lead)
	case lead < 0:
		verdict, margin = "Record missed", fmt.Sprintf("by %d points", -lead)
	}
	return []view.Line{view.Title("GAME OVER"), {}, {Text: verdict}, {Text: margin}, {}, {Text: "Play again? (y/n)"}}
}

func (g *game) modernView(d *term.Display) view.Modern {
	v := view.Modern{
		Well:    view.Well{Player: g.player(), Look: g.app.look()},
		Title:   title(g.match.Game),
		Figures: figures(g.match.Game.Mode, g.player()),
		Legend:  g.legend(d),
	}
	if record, found := g.record(); found {
		v.Figures = append(v.Figures, view.Line{}, view.Line{Key: "Record", Text: achievement(g.ranking(), record)})
	}
	return v
}

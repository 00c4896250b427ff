package screen

import (
	"fmt"

	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// Layout implements tui.Scene.
func (g *game) Layout(d tui.Display) tui.Size {
	return g.app.Scores.warning().Grow(d, draw.Size(g.match.Game, d))
}

// Draw implements tui.Scene.
func (g *game) Draw(c *tui.Canvas) {
	ended := g.match.Ended()
	var well tui.Area
	switch {
	case ended && !g.classic() && !g.versus():
		g.result(&c.Display).Draw(c)
	case g.help && !g.classic() && !ended:
		well.Size = c.Size
	default:
		well = g.board(&c.Display).Draw(c)
	}
	warning, rows := g.app.Scores.warning(), draw.Size(g.match.Game, c.Display).Rows
	warning.Draw(c, rows)
	switch {
	case ended && g.classic():
		c.Dialog(well, g.classicGameOver())
	case ended && g.versus():
		well.Y, well.Rows = well.Rows/2, well.Rows/2 // below the banners
		c.Dialog(well, g.matchResult())
	case ended:
	case g.help:
		c.Dialog(well, append(g.allKeys(&c.Display), g.waysOut()...))
	case g.match.Paused():
		lines := []tui.Line{tui.Title("PAUSED"), tui.Prompt("Press any key")}
		if warning.Full != "" && c.Rows == rows {
			lines = append(lines, tui.Line{}, tui.Line{Text: warning.Full})
		}
		c.Dialog(well, lines)
	}
}

func (g *game) board(d *tui.Display) draw.Board {
	b := draw.Board{State: &g.match.State, Look: g.app.look(g.match.Paused()), Marks: g.marks(), Names: g.seatNames()}
	record, found := g.record()
	if g.classic() {
		if b.Record = record.Score; !g.app.Scores.readable {
			b.Record = -1
		}
	} else if !g.match.Ended() { // the result has other keys
		b.Legend = g.legend(d)
	}
	switch {
	case g.lostRank():
		b.Notes = []tui.Line{{Key: "Unranked"}}
	case found && !g.classic():
		b.Notes = append([]tui.Line{{Key: "Record", Text: achievement(g.ranking(), record)}}, g.race()...)
	}
	return b
}

func (g *game) classicGameOver() []tui.Line {
	rival, _ := g.rival()
	score := g.player().Game.Score
	verdict, margin := "Record tied", fmt.Sprintf("at %d points", score)
	switch lead := score - rival.Score; {
	case g.match.Unranked:
		verdict, margin = "Not ranked", fmt.Sprintf("Score %d", score)
	case !g.app.Scores.readable:
		verdict, margin = "Record unknown", fmt.Sprintf("Score %d", score)
	case lead > 0:
		verdict, margin = "Record beaten", fmt.Sprintf("by %d points!", lead)
	case lead < 0:
		verdict, margin = "Record missed", fmt.Sprintf("by %d points", -lead)
	}
	return []tui.Line{tui.Title("GAME OVER"), {}, {Text: verdict}, {Text: margin}, {}, {Text: "Play again? (y/n)"}}
}

package ui

import (
	"fmt"

	"tetris/internal/term"
	"tetris/internal/ui/board"
	"tetris/internal/ui/view"
)

// Layout implements term.Scene.
func (g *game) Layout(d term.Display) term.Size {
	return g.app.Scores.warning().Grow(d, board.Size(g.match.Game, d))
}

// Draw implements term.Scene.
func (g *game) Draw(c *term.Canvas) {
	ended := g.match.Ended()
	var well view.Area
	switch {
	case ended && !g.classic() && !g.versus():
		g.result(&c.Display).Draw(c)
	case g.help && !g.classic() && !ended:
		well.Size = c.Size
	default:
		well = g.board(&c.Display).Draw(c)
	}
	warning, rows := g.app.Scores.warning(), board.Size(g.match.Game, c.Display).Rows
	warning.Draw(c, rows)
	switch {
	case ended && g.classic():
		view.Dialog(c, well, g.classicGameOver())
	case ended && g.versus():
		well.Y, well.Rows = well.Rows/2, well.Rows/2 // below the banners
		view.Dialog(c, well, g.matchResult())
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

func (g *game) board(d *term.Display) board.Board {
	b := board.Board{State: &g.match.State, Look: g.app.look(g.match.Paused()), Marks: g.marks(), Names: g.seatNames()}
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
		b.Notes = []view.Line{{Key: "Unranked"}}
	case found && !g.classic():
		b.Notes = append([]view.Line{{Key: "Record", Text: achievement(g.ranking(), record)}}, g.race()...)
	}
	return b
}

func (g *game) classicGameOver() []view.Line {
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
	return []view.Line{view.Title("GAME OVER"), {}, {Text: verdict}, {Text: margin}, {}, {Text: "Play again? (y/n)"}}
}

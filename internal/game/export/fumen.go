package export

import (
	"fmt"

	"tetris/internal/engine"
	"tetris/internal/game/fumen"
	"tetris/internal/game/match"
)

// Fumen returns the first player's game with a page for each piece that locked,
// even if it was then taken back. With no such piece, the one page is the field.
func (e *Export) Fumen() (string, error) {
	r := e.playback.Replay
	if width := r.Game.Mode.Config.Rules.Width; width > fumen.Width {
		return "", fmt.Errorf("a fumen is %d cells wide, and the field of %s is %d; export a .png or a .gif instead",
			fumen.Width, r.Game.Mode.Name, width)
	}
	var pages fumen.Encoder
	empty := true
	for p := range match.Placements(r) {
		if p.LockedAt > e.Until {
			break
		}
		if p.LockedAt >= e.From {
			pages.Add(new(pageOf(p)))
			empty = false
		}
	}
	if empty {
		e.playback.Seek(e.Until)
		pages.Add(&fumen.Page{Field: fieldOf(&e.playback.Player().Game), Lock: true})
	}
	return pages.String(), nil
}

func pageOf(p match.Placement) fumen.Page {
	g, piece := p.Before.Game, p.After.Last.Piece
	// If the piece from hold found no room and the game went on, the field was swept.
	if g.Held != p.After.Game.Held && g.Hold() && g.Over {
		g.Sweep()
	}
	page := fumen.Page{Field: fieldOf(&g), Lock: true}
	cells := g.Rules.Cells(piece)
	for i := range cells {
		cells[i].X += int8(leftWalls(g.Rules))
		cells[i].Y -= int8(g.Rules.Height - fumen.Height)
	}
	for turns := range uint8(4) { // only under SRS is a form's number its rotation
		var fits bool
		if page.Piece, fits = fumen.Covering(piece.Kind, fumen.Rotation((piece.Form+turns)%4), cells); fits {
			return page
		}
	}
	for _, cell := range cells { // it sticks out at the top, so the rest of it joins the field
		page.Field.Put(cell, piece.Kind)
	}
	return page
}

// leftWalls is the columns of garbage that stand left of a narrow field.
func leftWalls(r *engine.Rules) int { return (fumen.Width - r.Width) / 2 }

// fieldOf returns as many rows, from the floor up, as a fumen has.
func fieldOf(g *engine.Game) (f fumen.Field) {
	above := g.Rules.Height - fumen.Height
	for y := max(-above, 0); y < fumen.Height; y++ {
		for x := range fumen.Width {
			f[y][x] = engine.Garbage
			if column := x - leftWalls(g.Rules); column >= 0 && column < g.Rules.Width {
				f[y][x] = g.Locked(column, above+y)
			}
		}
	}
	return f
}

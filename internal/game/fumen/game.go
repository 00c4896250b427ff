package fumen

import "tetris/internal/engine"

// FieldOf returns as many rows of a game, from the floor up, as a fumen has.
func FieldOf(g *engine.Game) (f Field) {
	above := g.Rules.Height - Height
	for y := max(-above, 0); y < Height; y++ {
		for x := range Width {
			f[y][x] = g.Locked(x, above+y)
		}
	}
	return f
}

// PageOf returns the page on which a piece locks into a game's field.
func PageOf(g *engine.Game, piece engine.Piece) Page {
	page := Page{Field: FieldOf(g), Lock: true}
	cells := g.Rules.Cells(piece)
	for i := range cells {
		cells[i].Y -= int8(g.Rules.Height - Height)
	}
	var fits bool
	if page.Piece, fits = Covering(piece.Kind, Rotation(piece.Form), cells); !fits {
		for _, cell := range cells { // it sticks out at the top, so the rest of it joins the field
			page.Field.Put(cell, piece.Kind)
		}
	}
	return page
}

package live

import (
	"image"
	"slices"

	"tetris/internal/led/film"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// view is one way of drawing a display.
type view struct {
	tui.Size
	draw func(c *tui.Canvas, x, y int, l *sim.Light)
	// An enlarged view is larger than the display needs, and a cramped one loses some of what it shows.
	isEnlarged, isCramped bool
}

// cramped marks some views as cramped.
func cramped(views ...view) []view {
	for i := range views {
		views[i].isCramped = true
	}
	return views
}

// views lists the ways of drawing one of the scene's displays, largest first.
func (s *Scene) views(d tui.Display, display int, l *sim.Light) []view {
	switch {
	case d.Graphics != tui.NoGraphics:
		return pictureViews(d, l)
	case l.Emitter == sim.Characters:
		return characterViews(d, l)
	case l.Emitter == sim.Segments:
		return digitViews(d, l)
	case l.Emitter == sim.LEDs:
		return ledViews(d, l)
	case l.Gamut == sim.OneColour:
		return monochromeViews(d, l, s.options.Board.Font)
	case s.options.Board.UserWired:
		return blendedViews(d, l, s.options.Board.Font)
	}
	return screenViews(d, l, s.spacers[display], s.options.Board.Font)
}

// pictureViews lists the ways of drawing a display in real pixels, largest first.
func pictureViews(d tui.Display, l *sim.Light) (views []view) {
	cell := d.CellPixels
	for _, size := range film.Sizes(l) {
		cells := tui.Size{Cols: roundUp(size.X, cell.X) / cell.X, Rows: roundUp(size.Y, cell.Y) / cell.Y}
		var picture *film.Picture
		var latest *sim.Light
		draw := func(c *tui.Canvas, x, y int, l *sim.Light) {
			latest = l
			if picture == nil {
				picture = film.NewPicture(func() *sim.Light { return latest }, size, image.Pt(cells.Cols*cell.X, cells.Rows*cell.Y))
			}
			c.Place(tui.Area{X: x, Y: y, Size: cells}, picture)
		}
		views = append(views, view{cells, draw, size.IsEnlarged, size.IsCramped})
	}
	return views
}

// cached has a view of a screen worked out again only when a pixel has changed.
func cached(v view) view {
	draw := v.draw
	var cells *tui.Canvas
	var drawn []sim.RGB
	v.draw = func(c *tui.Canvas, x, y int, l *sim.Light) {
		if cells == nil {
			cells = tui.NewCanvas(v.Size, c.Display)
		}
		if !slices.Equal(l.Dots, drawn) {
			drawn = append(drawn[:0], l.Dots...)
			cells.Clear()
			draw(cells, 0, 0, l)
		}
		c.Paste(tui.Area{X: x, Y: y, Size: v.Size}, cells)
	}
	return v
}

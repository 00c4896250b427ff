// Package graphics sends pictures to a terminal as real pixels, in the kitty graphics protocol or as
// sixels. It sends only the parts that have changed, and never holds a whole picture in memory.
package graphics

import (
	"bytes"
	"image"
	"slices"

	"github.com/charmbracelet/x/ansi"

	"tetris/internal/tui"
)

// Encoder implements term.PictureEncoder. The zero value is ready for use.
type Encoder struct {
	protocol protocol
	cell     image.Point
	pictures []*picture
	// waiting are the pieces that have changed and are not sent yet.
	waiting []piece
	painted image.RGBA
}

// protocol is one way of sending pixels.
type protocol interface {
	// cover returns rectangles of cells that cover all the changed ones, each fit to be sent by itself.
	cover(changed *cellSet, cell image.Point) []image.Rectangle
	// write sends a piece to the place of the cursor.
	write(out *bytes.Buffer, p piece, pixels *image.RGBA)
	erase(out *bytes.Buffer)
}

// picture is a picture on the screen.
type picture struct {
	tui.PlacedPicture
	changed cellSet
}

// piece is a rectangle of a picture's cells.
type piece struct {
	picture *picture
	cells   image.Rectangle
}

// corner is the piece's first cell in the window.
func (p piece) corner() image.Point { return p.cells.Min.Add(image.Pt(p.picture.X, p.picture.Y)) }

// cellSet is some of the cells in a rectangle at the origin.
type cellSet struct {
	bounds image.Rectangle
	has    []bool
}

func (s *cellSet) row(y int) []bool { return s.has[y*s.bounds.Dx():][:s.bounds.Dx()] }

func (s *cellSet) add(cells image.Rectangle) {
	cells = cells.Intersect(s.bounds)
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		for x := cells.Min.X; x < cells.Max.X; x++ {
			s.row(y)[x] = true
		}
	}
}

// within returns the smallest rectangle around the set's cells in an area. It is empty if there are none.
func (s *cellSet) within(area image.Rectangle) (around image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if s.row(y)[x] {
				around = around.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return around
}

// tiles cuts the set's bounds into rectangles of about some size in pixels, and returns those that have any of its cells.
func (s *cellSet) tiles(pixels, cell image.Point) (tiles []image.Rectangle) {
	cols, rows := max(pixels.X/cell.X, 1), max(pixels.Y/cell.Y, 1)
	for y := 0; y < s.bounds.Dy(); y += rows {
		for x := 0; x < s.bounds.Dx(); x += cols {
			if tile := image.Rect(x, y, x+cols, y+rows).Intersect(s.bounds); !s.within(tile).Empty() {
				tiles = append(tiles, tile)
			}
		}
	}
	return tiles
}

// Start implements term.PictureEncoder.
func (e *Encoder) Start(d tui.Display, pictures []tui.PlacedPicture) {
	e.cell, e.pictures, e.waiting = d.CellPixels, nil, nil
	if d.Graphics == tui.Sixel {
		e.protocol = newSixelProtocol(d.SixelColors)
	} else if _, isKitty := e.protocol.(*kittyProtocol); !isKitty {
		e.protocol = newKittyProtocol()
	}
	for _, p := range pictures {
		all := cellSet{image.Rect(0, 0, p.Cols, p.Rows), slices.Repeat([]bool{true}, p.Cols*p.Rows)}
		e.pictures = append(e.pictures, &picture{p, all})
	}
}

// Encode implements term.PictureEncoder. It sends all of one state of the pictures before it looks at the next.
func (e *Encoder) Encode(out *bytes.Buffer, maxBytes int) (more bool) {
	isResumed := len(e.waiting) > 0
	if !isResumed {
		e.findChanges()
	}
	if len(e.waiting) == 0 {
		return false
	}
	out.WriteString(ansi.SetModeSynchronizedOutput)
	for end := out.Len() + maxBytes; len(e.waiting) > 0 && out.Len() < end; e.waiting = e.waiting[1:] {
		p := e.waiting[0]
		out.WriteString(ansi.CursorPosition(p.corner().X+1, p.corner().Y+1))
		e.protocol.write(out, p, e.paint(p))
	}
	out.WriteString(ansi.ResetModeSynchronizedOutput)
	return len(e.waiting) > 0 || isResumed
}

func (e *Encoder) findChanges() {
	for _, p := range e.pictures {
		p.Update(func(r image.Rectangle) {
			p.changed.add(image.Rect(r.Min.X/e.cell.X, r.Min.Y/e.cell.Y, (r.Max.X+e.cell.X-1)/e.cell.X, (r.Max.Y+e.cell.Y-1)/e.cell.Y))
		})
		for _, cells := range e.protocol.cover(&p.changed, e.cell) {
			e.waiting = append(e.waiting, piece{p, cells})
		}
		clear(p.changed.has)
	}
}

// paint returns a piece's pixels, which are valid until the next call.
func (e *Encoder) paint(p piece) *image.RGBA {
	const bytesPerPixel = 4
	area := image.Rect(p.cells.Min.X*e.cell.X, p.cells.Min.Y*e.cell.Y, p.cells.Max.X*e.cell.X, p.cells.Max.Y*e.cell.Y)
	size := bytesPerPixel * area.Dx() * area.Dy()
	e.painted = image.RGBA{Pix: slices.Grow(e.painted.Pix[:0], size)[:size], Stride: bytesPerPixel * area.Dx(), Rect: area}
	p.picture.Paint(&e.painted)
	return &e.painted
}

// Erase implements term.PictureEncoder.
func (e *Encoder) Erase(out *bytes.Buffer) { e.protocol.erase(out) }

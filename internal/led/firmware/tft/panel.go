package tft

import (
	"tetris/internal/engine"
	"tetris/internal/led/firmware/driver/st7735"
)

// The right half of the screen: the next piece, then three labelled figures.
const (
	panelLeft   = columns*pitch + 4
	headHeight  = 20
	figureTop   = 36
	figurePitch = 36
	// The next piece is drawn in tiles, from this column of the grid's lattice.
	previewColumn = 16
	maxFigure     = 99_999
)

// panel remembers what the right half shows.
type panel struct {
	next    engine.Kind
	paused  bool
	figures [3][5]byte
}

func grey() st7735.Color  { return st7735.RGB(160, 160, 160) }
func white() st7735.Color { return st7735.RGB(255, 255, 255) }

// reset draws the labels on a black screen.
func (p *panel) reset(s *screen) {
	*p = panel{next: unpainted}
	for i, label := range [...]string{"SCORE", "LINES", "BEST"} {
		s.text(panelLeft, figureTop+i*figurePitch-(GlyphHeight+1)*small, small, label, grey())
	}
}

func (p *panel) show(s *screen, g *engine.Game, best int, paused bool) {
	if next := g.Next(0); next.Kind != p.next || paused != p.paused {
		p.showHead(s, g.Rules, next, paused)
	}
	for i, n := range [...]int{g.Score, g.Lines, best} {
		for place, digit := range digitsOf(n) {
			s.redraw(panelLeft+place*advance*large, figureTop+i*figurePitch, large, p.figures[i][place], digit, white())
			p.figures[i][place] = digit
		}
	}
}

// showHead shows the next piece, or that the game is paused.
func (p *panel) showHead(s *screen, r *engine.Rules, next engine.Piece, paused bool) {
	if p.next == unpainted || paused != p.paused {
		s.Fill(panelLeft, 0, st7735.Width-panelLeft, headHeight, black)
		if paused {
			s.text(panelLeft, 0, large, "PAUSE", white())
		} else {
			s.text(panelLeft, 3, small, "NEXT", grey())
		}
	} else if !paused {
		preview(s, r.Form(engine.Piece{Kind: p.next}), black)
	}
	if !paused {
		preview(s, r.Form(next), colourOf(next.Kind))
	}
	p.next, p.paused = next.Kind, paused
}

func preview(s *screen, form *engine.Form, colour st7735.Color) {
	for _, c := range form.Cells {
		s.tile(previewColumn+int(c.X), int(c.Y), colour)
	}
}

// digitsOf writes n flush left, leaving zero bytes after it.
func digitsOf(n int) (digits [5]byte) {
	n = min(n, maxFigure)
	length := 1
	for rest := n; rest >= 10; rest /= 10 {
		length++
	}
	for i := length - 1; i >= 0; i, n = i-1, n/10 {
		digits[i] = '0' + byte(n%10)
	}
	return digits
}

// showGameOver covers the middle of the grid.
func (s *screen) showGameOver() {
	s.Fill(0, 32, columns*pitch, 72, black)
	s.text(8, 36, large, "GAME", white())
	s.text(8, 60, large, "OVER", white())
	s.text(12, 88, small, "ANY KEY", grey())
}

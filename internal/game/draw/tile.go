package draw

import (
	"cmp"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// shape is what stands in a cell.
type shape uint8

const (
	nothing shape = iota
	// gridPoint is an empty cell of a well.
	gridPoint
	// afterimage and flash are the shapes that effects put in empty cells.
	afterimage
	flash
	// The marks are as marks.go describes them.
	plan
	ghost
	target
	miss
	block
)

// tile is how one cell looks.
type tile struct {
	shape shape
	kind  engine.Kind
	// tint, unless None, is a kind whose colour is used in place of the tile's own. shade lightens or
	// darkens the colour, in steps of tui.Color.Shade.
	tint  engine.Kind
	shade int8
	// underGhost is set in a mark that the ghost covers.
	underGhost bool
}

func (t tile) empty() bool { return t.shape < plan }

// tiles has a tile for each cell of a field.
type tiles [engine.MaxHeight][engine.MaxWidth]tile

// cellRange is a rectangle of cells.
type cellRange struct{ left, top, width, height int }

// putGrid marks the cells from row top down as empty cells of a well.
func (ts *tiles) putGrid(r *engine.Rules, top int) {
	for y := top; y < r.Height; y++ {
		for x := range r.Width {
			ts[y][x].shape = gridPoint
		}
	}
}

// put sets the cells of a piece.
func (ts *tiles) put(r *engine.Rules, p engine.Piece, t tile) {
	t.kind = p.Kind
	if p.Kind != engine.None {
		for _, cell := range r.Cells(p) {
			ts[cell.Y][cell.X] = t
		}
	}
}

// putLocked sets the cells that are locked.
func (ts *tiles) putLocked(g *engine.Game, t tile) {
	for y, row := range g.Field[:g.Rules.Height] {
		for x := 0; row>>x != 0; x++ {
			t.kind = g.Locked(x, y)
			if row>>x&1 != 0 {
				ts[y][x] = t
			}
		}
	}
}

// tilePainter draws tiles at one scale.
type tilePainter struct {
	c     *tui.Canvas
	look  Look
	scale scale
}

// paint draws some cells with their corner at x, y.
func (p tilePainter) paint(x, y int, ts *tiles, cells cellRange) {
	if p.scale%2 == 1 {
		p.paintDots(x, y, ts, cells)
		return
	}
	for row := range cells.height {
		for column, t := range ts[cells.top+row][cells.left:][:cells.width] {
			p.tile(x+p.scale.cols(column), y+p.scale.rows(row), t)
			if t.shape == target && row > 0 && ts[cells.top+row-1][cells.left+column].empty() {
				p.targetLid(x+p.scale.cols(column), y+p.scale.rows(row)-1)
			}
		}
	}
}

// lyingFlat returns a piece in its first form that is at most two cells high.
func lyingFlat(r *engine.Rules, kind engine.Kind) engine.Piece {
	p := engine.Piece{Kind: kind}
	for r.Form(p).Max.Y-r.Form(p).Min.Y > 1 {
		p.Form++
	}
	return p
}

// piece draws a piece lying down, centred in four cells by two.
func (p tilePainter) piece(x, y int, r *engine.Rules, kind, tint engine.Kind) {
	if kind == engine.None {
		return
	}
	var ts tiles
	form := r.Form(lyingFlat(r, kind))
	ts.put(r, lyingFlat(r, kind).Moved(-int(form.Min.X), -int(form.Min.Y)), tile{shape: block, tint: tint})
	width := int(form.Max.X-form.Min.X) + 1
	p.paint(x+p.scale.cols(4-width)/2, y, &ts, cellRange{width: width, height: 2})
}

func (p tilePainter) colour(t tile) tui.Color {
	kind := cmp.Or(t.tint, t.kind)
	if face, _, ok := p.nesTile(kind); ok {
		return face.Shade(int(t.shade))
	}
	return Colour(p.c.Display, p.look.Theme, kind).Shade(int(t.shade))
}

// tile draws one cell at an even scale.
func (p tilePainter) tile(x, y int, t tile) {
	d := &p.c.Display
	switch t.shape {
	case nothing:
	case gridPoint:
		p.c.Set(x+int(p.scale)/2, y+(p.scale.rows(1)-1)/2, d.BoxChars().Dot, gridStyle(d))
	case afterimage:
		if p.look.Flat { // In an exported picture, ░ stands for the ghost.
			p.fill(x, y, "  ", tui.Style{Bg: grey(d, 4)})
		} else {
			p.fill(x, y, lightShade(d), tui.Style{Fg: p.colour(t)})
		}
	case flash:
		p.fill(x, y, "  ", tui.Style{Attr: tui.Reverse})
	case plan, ghost, target, miss:
		p.mark(x, y, t)
	case block:
		p.block(x, y, t)
	}
}

// fill repeats two narrow characters over a cell.
func (p tilePainter) fill(x, y int, pair string, s tui.Style) {
	for dy := range p.scale.rows(1) {
		for dx := 0; dx < int(p.scale); {
			for _, char := range pair {
				p.c.Set(x+dx, y+dy, char, s)
				dx++
			}
		}
	}
}

func lightShade(d *tui.Display) string {
	if !hasBlocks(d) {
		return "::"
	}
	return "░░"
}

func (p tilePainter) block(x, y int, t tile) {
	d, theme := &p.c.Display, p.look.Theme
	switch {
	case isPatterned(*d, theme):
		style := tui.Style{Fg: Colour(*d, theme, cmp.Or(t.tint, t.kind)), Attr: tui.Reverse}
		if t.shade > 0 {
			style.Attr |= tui.Bold
		} else if t.shade < 0 {
			style.Attr |= tui.Dim
		}
		if t.tint == engine.Garbage {
			t.kind = t.tint
		}
		p.fill(x, y, patterns[t.kind], style)
	case p.look.Flat:
		p.fill(x, y, "██", tui.Style{Fg: p.colour(t)})
	case theme == config.Course && p.scale == normalScale:
		square(p.c, x, y, squareStyle(*d, p.look, t))
	case hasShades(*d, theme):
		face := p.colour(t)
		_, edge, isNES := p.nesTile(cmp.Or(t.tint, t.kind))
		if !isNES {
			edge = face.Shade(-2)
		}
		p.edgedBlock(x, y, tui.Style{Fg: edge, Bg: face})
	default:
		p.basicBlock(x, y, t)
	}
}

// edgedBlock fills a cell with the background colour, and draws its right and lower edges in the
// foreground colour.
func (p tilePainter) edgedBlock(x, y int, s tui.Style) {
	d, right, bottom := &p.c.Display, x+int(p.scale)-1, y+p.scale.rows(1)-1
	inside, side := ' ', '▕'
	if !hasEighths(d) {
		side = '|'
	}
	for row := y; row <= bottom; row++ {
		if row == bottom && side == '|' {
			inside = '_'
		} else if row == bottom {
			s.Attr |= tui.Underline
		}
		for column := x; column < right; column++ {
			p.c.Set(column, row, inside, s)
		}
		p.c.Set(right, row, side, s)
	}
}

// hasBlocks reports whether block and shade characters can be drawn, in one column.
func hasBlocks(d *tui.Display) bool { return d.HalfBlock == 1 && !d.Wide }

// hasEighths reports whether the finer block characters can be drawn, in one column.
func hasEighths(d *tui.Display) bool { return hasBlocks(d) && !d.FewGlyphs }

// basicBlock makes do with the terminal's own colours, which have no orange.
func (p tilePainter) basicBlock(x, y int, t tile) {
	d, kind := &p.c.Display, cmp.Or(t.tint, t.kind)
	colour, blocks := themeColour(*d, p.look.Theme, kind), hasBlocks(d)
	weave, solid := "##", "##"
	if blocks {
		weave, solid = "▓▒", "██" // fonts differ on how dense each is
	}
	switch orange := colour == tui.Yellow; {
	case orange && t.shade > 0:
		p.fill(x, y, weave, tui.Style{Fg: tui.BrightYellow, Bg: tui.Red, Attr: tui.Bold})
	case orange && t.shade < 0:
		p.fill(x, y, weave, tui.Style{Fg: tui.Red})
	case orange:
		p.fill(x, y, weave, tui.Style{Fg: tui.Yellow, Bg: tui.Red})
	case t.shade > 0 && d.Colors == 8: // Eight colours have bright letters, but no bright background.
		p.fill(x, y, solid, tui.Style{Fg: colour, Bg: colour.Dark()})
	case t.shade > 0:
		p.edgedBlock(x, y, tui.Style{Fg: colour.Dark(), Bg: colour})
	case t.shade < 0:
		p.fill(x, y, weave, tui.Style{Fg: colour.Dark()})
	default:
		p.edgedBlock(x, y, tui.Style{Fg: tui.Black, Bg: colour.Dark()})
	}
}

// gridStyle is for the grid, which must not compete with the pieces.
func gridStyle(d *tui.Display) tui.Style {
	if d.Colors < 256 {
		return tui.Faint
	}
	return tui.Style{Fg: grey(d, 7)}
}

// grey returns one of the palette's 24 greys. Step 0 is nearest to the terminal's background.
func grey(d *tui.Display, step uint8) tui.Color {
	if d.Light {
		return tui.Indexed(255 - step + 2)
	}
	return tui.Indexed(232 + step)
}

package draw

import (
	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// A mark points out an empty cell. Each kind has a texture of its own, so that they differ without colour:
//
//   - The ghost, where the piece would land, is a faint tint.
//   - A target, such as the bot's hint, is a bright frame.
//   - A miss, which is a wrong placement or a hole, is cross-hatched.
//   - A plan, which is the shape that an opener builds, is a dense tint.
//
// The ghost's tint shows through a target or a miss.

// Plan has the kind of piece that is to fill each cell.
type Plan [engine.MaxHeight][engine.MaxWidth]engine.Kind

func (ts *tiles) putPlan(p *Plan) {
	for y := range p {
		for x, kind := range &p[y] {
			if kind != engine.None {
				ts[y][x] = tile{shape: plan, kind: kind}
			}
		}
	}
}

// putGhost sets the cells of the ghost. It leaves targets and misses in view.
func (ts *tiles) putGhost(r *engine.Rules, p engine.Piece) {
	for _, cell := range r.Cells(p) {
		if t := &ts[cell.Y][cell.X]; t.shape == target || t.shape == miss {
			t.underGhost = true
		} else {
			*t = tile{shape: ghost, kind: p.Kind}
		}
	}
}

// markSigns has the ways of drawing a mark without fine lines.
type markSigns struct {
	// blocks is two of the IBM PC's characters.
	blocks string
	// square is for a display whose blocks are not one column wide.
	square rune
	ascii  string
}

var signsOf = [...]markSigns{
	ghost:  {"░░", '□', "[]"},
	target: {"▐▌", '◎', "()"},
	miss:   {"╬╬", '×', "><"},
}

// ghostFace is the tint of the ghost, where there are shades.
func ghostFace(d *tui.Display) tui.Color { return grey(d, 5) }

// mark draws a mark at an even scale.
func (p tilePainter) mark(x, y int, t tile) {
	d, theme := &p.c.Display, p.look.Theme
	shaded, style := hasShades(*d, theme) && !p.look.Flat, tui.Style{Fg: p.colour(t)}
	switch t.shape {
	case target:
		style = tui.Strong
	case miss:
		style = Alarm(*d, theme)
	}
	if shaded && (t.underGhost || t.shape == ghost) {
		style.Bg = ghostFace(d)
	}
	switch {
	case t.shape == plan && shaded && hasBlocks(d):
		p.fill(x, y, "▒▒", style)
	case t.shape == plan: // Where colour does not tell the piece, its letter does.
		p.fill(x, y, string(t.kind.Letter()+'a'-'A')+" ", style)
	case t.shape == ghost && p.look.Flat:
		p.fill(x, y, signsOf[ghost].blocks, style)
	case t.shape == ghost && shaded && !d.ASCII:
		p.edgedBlock(x, y, style)
	case t.shape == target && hasEighths(d):
		p.frame(x, y, style)
	case t.shape == target && p.scale > normalScale:
		size := tui.Size{Cols: p.scale.cols(1), Rows: p.scale.rows(1)}
		p.c.Fill(x, y, size, style)
		p.c.Box(tui.Area{X: x, Y: y, Size: size}, style)
	default:
		p.sign(x, y, t.shape, style)
	}
}

// sign fills a cell with the characters of a mark.
func (p tilePainter) sign(x, y int, mark shape, style tui.Style) {
	switch d, signs := &p.c.Display, signsOf[mark]; {
	case d.ASCII && mark == ghost && isPatterned(*d, p.look.Theme): // Among the patterns, [] is the O piece.
		p.fill(x, y, "::", style)
	case d.ASCII:
		p.fill(x, y, signs.ascii, style)
	case !hasBlocks(d) || mark == ghost && p.look.Theme == config.Course && p.scale == normalScale:
		for dy := range p.scale.rows(1) {
			for dx := 0; dx < int(p.scale); dx += 2 {
				p.c.SetSquare(x+dx, y+dy, signs.square, style)
			}
		}
	case hasEighths(d) && mark == miss:
		p.fill(x, y, "╳╳", style)
	default:
		p.fill(x, y, signs.blocks, style)
	}
}

// frame draws lines along the sides and the bottom of a cell.
func (p tilePainter) frame(x, y int, style tui.Style) {
	for dy := range p.scale.rows(1) {
		if dy == p.scale.rows(1)-1 {
			style.Attr |= tui.Underline
		}
		p.c.Fill(x, y+dy, tui.Size{Cols: int(p.scale), Rows: 1}, style)
		p.c.Set(x, y+dy, '▏', style)
		p.c.Set(x+int(p.scale)-1, y+dy, '▕', style)
	}
}

// targetLid closes the frame of a target from the empty cell above it, since no character has lines on three sides.
func (p tilePainter) targetLid(x, y int) {
	if hasEighths(&p.c.Display) {
		p.c.Fill(x, y, tui.Size{Cols: int(p.scale), Rows: 1}, tui.Strong.With(tui.Underline))
	}
}

// markDot returns one dot of a mark, at an odd scale. The dot is dx, dy from the cell's corner.
func (p tilePainter) markDot(t tile, dx, dy int) dot {
	d, last := &p.c.Display, int(p.scale)-1
	inside := last == 0 || dx < last && dy < last
	switch {
	case t.shape == target && (dx == 0 || dy == 0 || !inside):
		return dot{true, grey(d, 22)}
	case t.shape == miss && (dx == dy || dx+dy == last):
		return dot{true, Alarm(*d, p.look.Theme).Fg}
	case t.shape == plan:
		t.shade -= 2
		return dot{inside, p.colour(t)}
	}
	return dot{inside && (t.shape == ghost || t.underGhost), grey(d, 8)}
}

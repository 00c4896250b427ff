package draw

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// nesColours are the two colours that a level has besides white, as indexes of the 256-colour palette.
type nesColours struct{ first, second uint8 }

var nesLevels = [...]nesColours{
	{27, 75}, {34, 148}, {164, 213}, {27, 77}, {161, 85}, {85, 69}, {202, 244}, {93, 125}, {27, 202}, {202, 215},
}

func nesColoursOf(g *engine.Game) *nesColours {
	return &nesLevels[(g.Level()-1)%len(nesLevels)]
}

// nesTile returns the colours of a cell in the NES's look. It applies only to the standard theme,
// since the other themes were chosen to tell pieces apart.
func (p tilePainter) nesTile(kind engine.Kind) (face, edge tui.Color, ok bool) {
	d, level := &p.c.Display, p.look.nes
	if level == nil || p.look.Theme != config.Standard || d.Colors < 256 || kind == engine.Garbage {
		return 0, 0, false
	}
	first, second := tui.Indexed(level.first), tui.Indexed(level.second)
	switch {
	case kind == engine.J || kind == engine.S:
		return first, first.Shade(-2), true
	case kind == engine.L || kind == engine.Z:
		return second, second.Shade(-2), true
	case d.Light:
		return first.Shade(3), first, true
	}
	return tui.Indexed(231), first, true
}

// longDrought is the number of pieces without an I from which NES players speak of a drought.
const longDrought = 13

// nesScoreDigits is the length of the console's score.
const nesScoreDigits = 6

// nesLayout is the modern layout with a panel that is wide enough for the score in large digits, as
// far as the window has columns to spare.
type nesLayout struct {
	modernLayout
	// margin and panel are the columns left of the well. scoreZoom is that of the large digits.
	margin, panel, scoreZoom int
}

func nesLayoutOf(r *engine.Rules, look Look, d tui.Display) nesLayout {
	l := nesLayout{modernLayout: modernLayoutOf(r, look, d)}
	usual := l.left() + l.panelCols()
	room := usual + max(d.Cols-l.modernLayout.size().Cols, 0)
	needed := func(zoom int) int { return largeText{strings.Repeat("0", nesScoreDigits), zoom}.size().Cols + 1 }
	l.scoreZoom = l.zoom()
	if needed(l.scoreZoom) > room {
		l.scoreZoom = 1
	}
	l.panel = min(max(l.panelCols(), needed(l.scoreZoom)), room)
	l.margin = max(usual-l.panel, 0)
	return l
}

func (l nesLayout) size() tui.Size {
	size := l.modernLayout.size()
	size.Cols += l.margin + l.panel - l.left() - l.panelCols()
	return size
}

// nes draws the screen of the NES mode.
type nes struct{ GameView }

// draw paints the screen and returns the inside of the well.
func (v nes) draw(c *tui.Canvas) tui.Area {
	w, g := v.Well(0), &v.State.Player().Game
	l := nesLayoutOf(g.Rules, v.Look, c.Display)
	inside := w.drawIn(c, l.margin+l.panel+1, l.wellFrame)
	accent := Accent(c.Display, v.Look.Theme)
	if colour, _, ok := (tilePainter{c, w.Look, l.scale}).nesTile(engine.J); ok {
		accent.Fg = colour.Shade(1)
		if c.Display.Light {
			accent.Fg = colour.Shade(-1)
		}
	}
	left := tui.Rect(l.margin, inside.Y, l.panel, inside.Rows+1)
	c.RightAligned(left.X+left.Cols, left.Y-2, c.Display.Truncate(GameTitle(&c.Display, v.State.Game), left.X+left.Cols), accent)
	v.drawScore(c, l, &left, accent)
	v.drawFigures(c, l, left, accent)
	v.drawProgress(c, l, tui.Rect(inside.X+inside.Cols+2, inside.Y, l.boxCols(), inside.Rows+1), accent)
	l.drawLegend(c, inside, v.Legend)
	return inside
}

// nextChange is Well.NextChange with the DAS meter. The screen shows no clock.
func (v nes) nextChange() play.Time {
	p, next := v.State.Player(), v.Well(0).NextChange()
	if charge, rising := p.DASCharge(); rising && v.Look.DASMeter && v.SinceStop == 0 {
		next = min(next, p.Now()+mode.Frame-charge%mode.Frame)
	}
	return next
}

// drawScore paints the score at the top of an area, in the largest digits that fit, and takes its rows.
func (v nes) drawScore(c *tui.Canvas, l nesLayout, a *tui.Area, accent tui.Style) {
	g, right := &v.State.Player().Game, a.X+a.Cols
	c.Text(a.X+1, a.TakeRows(1).Y, c.Display.T(ScoreLabel(g.Rules)), tui.Plain)
	plain, padded := strconv.Itoa(g.Score), fmt.Sprintf("%0*d", nesScoreDigits, g.Score)
	y := a.TakeRows(largeText{plain, l.scoreZoom}.size().Rows+l.scoreZoom).Y + l.scoreZoom - 1
	for _, large := range [...]largeText{{padded, l.scoreZoom}, {plain, l.scoreZoom}, {plain, 1}} {
		if large.size().Cols <= right {
			large.draw(c, right, y, accent.Fg)
			return
		}
	}
	c.RightAligned(right, y+1, plain, accent)
}

// boxedFigure paints a figure in a box at the top of an area, and takes its rows.
func boxedFigure(c *tui.Canvas, a *tui.Area, title, value string, style tui.Style) {
	box := a.TakeRows(3)
	titledBox(c, box, title)
	c.RightAligned(box.X+box.Cols-2, box.Y+1, value, style)
}

// drawFigures paints the tetris rate, the drought and the counts of pieces.
func (v nes) drawFigures(c *tui.Canvas, l nesLayout, a tui.Area, accent tui.Style) {
	stats, drought := &v.State.Player().Stats, tui.Strong
	if stats.Drought >= longDrought {
		drought = Alarm(c.Display, v.Look.Theme)
	}
	boxedFigure(c, &a, "Tetris rate", strconv.Itoa(stats.TetrisRate())+"%", tui.Strong)
	boxedFigure(c, &a, "Since the last I", strconv.Itoa(stats.Drought), drought)
	v.drawDealt(c, l, a, accent)
}

// barChar is what a bar is drawn with.
func barChar(d *tui.Display) rune {
	if d.ASCII || d.Wide {
		return '='
	}
	return '━'
}

// drawDealt paints a bar for each kind of piece dealt, in the NES's order.
func (v nes) drawDealt(c *tui.Canvas, l nesLayout, a tui.Area, accent tui.Style) {
	p, dealt := tilePainter{c, v.Well(0).Look, normalScale}, &v.State.Player().Stats.Dealt
	kinds := [...]engine.Kind{engine.T, engine.J, engine.Z, engine.O, engine.S, engine.L, engine.I}
	a.Rows = 3 + (len(kinds)-1)*l.zoom()
	titledBox(c, a, "Statistics")
	bar, room, most := barChar(&c.Display), a.Cols-len(" | T  000 |")+1, max(slices.Max(dealt[:]), 10)
	for i, kind := range kinds {
		y, style := a.Y+1+i*l.zoom(), tui.Style{Fg: p.colour(tile{kind: kind}), Attr: tui.Bold}
		if c.Display.Light { // The pale colours would vanish on a light background.
			style = accent
		}
		c.Set(a.X+2, y, rune(kind.Letter()), style)
		for x := range (dealt[kind]*room + most - 1) / most {
			c.Set(a.X+4+x, y, bar, style)
		}
		c.RightAligned(a.X+a.Cols-2, y, fmt.Sprintf("%03d", dealt[kind]), tui.Plain)
	}
}

// drawDAS paints the DAS charge as a bar and in frames, at the top of an area, and takes its rows.
// The charge is low while the next step is further off than it is between repeats.
func (v nes) drawDAS(c *tui.Canvas, a *tui.Area, accent tui.Style) {
	p, box := v.State.Player(), *a
	charge, _ := p.DASCharge()
	handling, style := p.Config().Handling, accent
	if charge < handling.DAS-handling.ARR {
		style = Alarm(c.Display, v.Look.Theme)
	}
	frames := charge / mode.Frame
	boxedFigure(c, a, "DAS", fmt.Sprintf("%02d", frames), style)
	room := play.Time(box.Cols - len("|  00 |"))
	for x := range int(room * frames / max(handling.DAS/mode.Frame, 1)) {
		c.Set(box.X+2+x, box.Y+1, barChar(&c.Display), style)
	}
}

// drawProgress paints what stands right of the well: the next piece, the level, the lines and the notes.
func (v nes) drawProgress(c *tui.Canvas, l nesLayout, a tui.Area, accent tui.Style) {
	w, k := v.Well(0), l.scale
	g := &w.Player.Game
	next := a.TakeRows(k.rows(2) + 2)
	titledBox(c, next, "Next")
	w.previews(c, next.X+2, next.Y+1, k)
	if v.Look.DASMeter && w.Player.Config().Timing.Handling == play.NESHandling {
		v.drawDAS(c, &a, accent)
	}
	boxedFigure(c, &a, "Level", fmt.Sprintf("%02d", g.ShownLevel()), tui.Strong)
	boxedFigure(c, &a, "Lines", fmt.Sprintf("%03d", g.Lines), tui.Strong)
	for _, note := range v.Notes {
		rows := a.TakeRows(2)
		if rows.Rows == 2 {
			c.Text(rows.X+1, rows.Y, note.Key, tui.Faint)
			c.RightAligned(rows.X+rows.Cols-1, rows.Y+1, c.Display.Truncate(note.Text, rows.Cols-1), note.Style)
		}
	}
}

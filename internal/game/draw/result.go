package draw

import (
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Result is the screen after a modern game: the last field beside its statistics.
type Result struct {
	Well
	Title, Outcome string
	// Verdict compares the game with the personal best. If Beaten is set, confetti falls for
	// CelebrationTime, timed by Well.SinceStop.
	Verdict string
	Beaten  bool
	Rows    []ResultRow
	Keys    []tui.Line
}

// ResultRow is one statistic. Best and Gain may be empty.
type ResultRow struct {
	Label, Value, Best, Gain string
	// Ranks marks the statistic that decides the place in the score table.
	Ranks bool
}

// Draw paints the screen.
func (v Result) Draw(c *tui.Canvas) {
	const label, column = 14, 9
	l := modernLayoutOf(v.Player.Game.Rules, v.Look, c.Display)
	well, width, gap := l.Size, label+2*column, 2
	roomy := l.hasLegend
	if roomy {
		width, gap = width+column+5, 3
	}
	left := (c.Cols - well.Cols - gap - width) / 2
	x, y := left+well.Cols+gap, (well.Rows-normalScale.rows(headroom+wellHeight)-1)/2
	v.Celebrating, v.Effects = v.Beaten && v.Effects, false
	v.drawIn(c, left, l.wellFrame)
	v.drawHeading(c, tui.Rect(x, y, width, 4))

	value, best := x+width-column, x+width
	if roomy {
		value, best = value-column-2, best-column-1
	}
	c.RightAligned(value, y+5, c.Display.T("Now"), tui.Faint)
	if v.Rows[0].Best != "" {
		c.RightAligned(best, y+5, c.Display.T("Best"), tui.Faint)
	}
	c.Rule(x, y+6, width, tui.Faint)
	for i, row := range v.Rows {
		style := tui.Plain
		if row.Ranks {
			style = tui.Strong
		}
		c.Text(x, y+7+i, c.Display.T(row.Label), style)
		c.RightAligned(value, y+7+i, row.Value, style)
		c.RightAligned(best, y+7+i, row.Best, tui.Faint)
		if roomy {
			c.RightAligned(x+width, y+7+i, row.Gain, style)
		}
	}
	c.Rule(x, y+7+len(v.Rows), width, tui.Faint)
	for i, row := range tui.Hints.Wrap(&c.Display, v.Keys, width) {
		tui.Hints.Draw(c, x, y+9+len(v.Rows)+i, row)
	}
}

func (v Result) drawHeading(c *tui.Canvas, a tui.Area) {
	c.Text(a.X, a.Y, c.Display.Truncate(v.Title, a.Cols), Accent(c.Display, v.Theme))
	v.Outcome, v.Verdict = c.Display.T(v.Outcome), c.Display.T(v.Verdict)
	c.Text(a.X, a.Y+2, v.Outcome, tui.Strong)
	if !v.Beaten {
		c.Text(a.X, a.Y+3, v.Verdict, tui.Plain)
		return
	}
	gold := Colour(c.Display, v.Theme, engine.O)
	badge := tui.Style{Fg: gold, Attr: tui.Bold | tui.Reverse}
	if c.Display.Light && gold != tui.Default { // Reversing would put white on yellow.
		badge = tui.Style{Fg: tui.Black, Bg: gold}
	}
	end := c.Text(a.X, a.Y+3, v.Verdict, badge)
	for _, row := range v.Rows {
		// A time does without its last decimals, if they do not fit.
		for large := (largeText{row.Value, 1}); row.Ranks; large.text = large.text[:len(large.text)-1] {
			if end+1+large.size().Cols <= a.X+a.Cols {
				large.draw(c, a.X+a.Cols, a.Y+1, gold)
				return
			}
			if _, decimals, _ := strings.Cut(large.text, "."); len(decimals) < 2 {
				return
			}
		}
	}
}

// The confetti for a personal best falls for CelebrationTime, a step at a time.
const (
	CelebrationTime = 2 * play.Second
	CelebrationStep = 50 * play.Millisecond
)

// drawConfetti paints confetti falling through the empty part of the well.
func (w Well) drawConfetti(c *tui.Canvas, inside tui.Area) {
	random := engine.Random(w.Player.Now())
	for range inside.Cols * 2 {
		x, kind := inside.X+random.Below(inside.Cols), engine.I+engine.Kind(random.Below(engine.Kinds))
		char := rune("*+o"[random.Below(3)])
		start := play.Time(random.Below(int(CelebrationTime / 2)))
		fall := CelebrationTime/4 + play.Time(random.Below(int(CelebrationTime/4)))
		age := w.SinceStop/CelebrationStep*CelebrationStep - start
		if age < 0 || age >= fall {
			continue
		}
		y := inside.Y + int(play.Time(inside.Rows)*age/fall)
		if _, under := c.At(x, y); under == tui.Plain || under == gridStyle(&c.Display) {
			c.Set(x, y, char, tui.Style{Fg: Colour(c.Display, w.Theme, kind), Attr: tui.Bold})
		}
	}
}

// Outcome is the heading of a game that has ended.
func Outcome(p *play.Player) string {
	switch limit := p.Config().Goal.Time; {
	case p.Outcome == play.OutOfPieces:
		return "OUT OF PIECES"
	case p.Outcome != play.Finished:
		return "GAME OVER"
	case limit > 0 && p.Now() == limit:
		return "TIME UP"
	}
	return "FINISHED"
}

package watch

import (
	"slices"

	"tetris/internal/engine"
	"tetris/internal/game/bot/review"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// A mistake has a heading above its two fields, and its reason and the keys below.
const mistakeTextRows, mistakeCols = 3, 76

func (s *Screen) showsMistake() bool { return s.review != nil && s.review.shown != nil }

func (s *Screen) comparison(d *tui.Display) draw.Comparison {
	m, look := s.review.shown, s.gameView().Look
	side := func(title string, style tui.Style, line review.Line) draw.Side {
		// A line that has ended the game stays at its last piece.
		step := &line[min(s.review.step, len(line)-1)]
		title = d.T(title)
		if step.Hold {
			title = d.Catalog.Sprintf("%v, with hold", title)
		}
		holes := step.NewHoles
		if m.Reason.Flaw == review.BreaksCombo { // a combo is made of overhangs
			holes = engine.Field{}
		}
		return draw.Side{Title: title, Style: style, Game: &step.Game, Marked: &holes, Footnote: tally(d, step, m.Reason.Flaw)}
	}
	good := tui.Style{Fg: draw.Colour(*d, look.Theme, engine.S), Attr: tui.Bold}
	v := draw.Comparison{Look: look, HighestRow: engine.MaxHeight, Sides: [...]draw.Side{
		side("Played", draw.Alarm(*d, look.Theme), m.Played), side("Better", good, m.Better),
	}}
	for _, step := range slices.Concat(m.Played, m.Better) {
		r := step.Game.Rules
		v.HighestRow = min(v.HighestRow, r.Top(&step.Game.Field), int(step.Piece.Y+r.Form(step.Piece).Min.Y))
	}
	return v
}

// tally gives the figures of a line that bear on a flaw, once the piece has locked.
func tally(d *tui.Display, step *review.Step, flaw review.Flaw) string {
	switch {
	case step.Finished:
		return d.T("FINISHED")
	case step.ToppedOut:
		return d.T("GAME OVER")
	case flaw == review.BreaksCombo:
		return d.Catalog.Sprintf("Combo %d", max(step.Combo-1, 0))
	case flaw == review.DigsLess:
		return d.Catalog.Sprintf("garbage cleared %d", step.Garbage)
	}
	return d.Catalog.Sprintf("lines %d, holes %d", step.Lines, step.Holes)
}

func (s *Screen) mistakeSize(d tui.Display) tui.Size {
	game := draw.Size(s.playback.Game, s.gameView().Look, d)
	if !d.Holds(game) {
		return game
	}
	room := d
	room.Rows -= mistakeTextRows
	fields := s.comparison(&d).Size(room)
	return tui.Size{Cols: min(max(fields.Cols, mistakeCols), d.Cols), Rows: min(fields.Rows+mistakeTextRows, d.Rows-1)}
}

func (s *Screen) drawMistake(c *tui.Canvas, a tui.Area) {
	r, d := s.review, &c.Display
	heading := d.Catalog.Sprintf("Mistake %d/%d", r.index()+1, len(r.mistakes))
	detail := "  " + d.Catalog.Sprintf("piece %d, step %d/%d", r.shown.Number+r.step, r.step+1, r.stepCount())
	x := c.Text(max(a.Cols-d.Width(heading+detail), 0)/2, a.TakeRows(1).Y, heading, draw.Accent(*d, s.host.Settings().Theme))
	c.Text(x, 0, detail, tui.Faint)

	reason := d.Wrap(explain(d, r.shown.Reason), a.Cols)
	s.comparison(d).Draw(c, a.TakeRows(a.Rows-1-len(reason)))
	c.CenteredLines(0, a.TakeRows(len(reason)).Y, a.Cols, reason, tui.Strong)
	keys := []tui.Line{
		tui.Hint(sidewaysKeys(d), "step"), tui.Hint("N B", "mistake"), tui.Hint("T", "take over"), tui.Hint("Space", "play"),
		tui.Hint("Esc", s.host.EscLabel()), tui.Hint("?", "all keys"),
	}
	tui.Hints.Centered(c, a.Y, tui.Hints.Wrap(d, keys, a.Cols)[0])
}

// explain says what to look for in the two lines.
func explain(d *tui.Display, r review.Reason) string {
	counted := func(one, many string) string {
		if r.Count == 1 {
			return d.T(one)
		}
		return d.Catalog.Sprintf(many, r.Count)
	}
	switch r.Flaw {
	case review.TopsOut:
		return d.T("Your line tops out, and the better one does not.")
	case review.FinishesLater:
		return d.T("The better line reaches the goal sooner.")
	case review.BreaksCombo:
		return d.T("Your line breaks the combo, and the better one keeps it.")
	case review.CoversHoles:
		return counted("Your first move covers a hole.", "Your first move covers %d holes.")
	case review.ForcesHoles:
		return d.Catalog.Sprintf("Your first move leaves no clean place for the %c.", r.Piece.Letter())
	case review.DigsLess:
		return counted("The better line clears one more row of garbage.", "The better line clears %d more rows of garbage.")
	case review.MissesTetris:
		return d.T("The better line makes a tetris, and yours does not.")
	case review.MissesSpin:
		return d.Catalog.Sprintf("The better line clears with a spin of the %c, and yours does not.", r.Piece.Letter())
	case review.BlocksWell:
		return d.T("Your first move blocks the well.")
	case review.LeavesHolesCovered:
		return counted("The better line opens a hole that yours leaves covered.", "The better line opens %d holes that yours leaves covered.")
	}
	return d.Catalog.Sprintf("Your line stacks %d rows higher, near the top.", r.Count)
}

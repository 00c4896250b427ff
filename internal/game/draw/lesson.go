package draw

import (
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Lesson is a well of the practice room. It has the modern layout, with words in place of the figures.
type Lesson struct {
	Well
	// Title and Name are already in the display's language, since they may be a user's own text.
	Title, Name string
	// Count is shown in large digits beside its Label, which has room for two lines of five letters.
	Label string
	Count int
	// Notes with a Key are rows of two columns, and the others are paragraphs.
	Notes, Legend []tui.Line
}

// LessonSize returns the size of a lesson on a display.
func LessonSize(r *engine.Rules, look Look, d tui.Display) tui.Size {
	return modernLayoutOf(r, look, d).size()
}

// Draw paints the screen, and returns the inside of the well.
func (v Lesson) Draw(c *tui.Canvas) tui.Area {
	l, d := modernLayoutOf(v.Player.Game.Rules, v.Look, c.Display), &c.Display
	v.Celebrating = v.Celebrating && v.Effects
	screen := modern{Well: v.Well, title: v.Title, headline: headline{label: v.Label, value: strconv.Itoa(v.Count)}, legend: v.Legend}
	inside := screen.draw(c)
	right := l.left() + l.panelCols()
	c.RightAligned(right, l.scale.rows(headroom)-1, d.Truncate(v.Name, right), tui.Plain)

	notes := tui.Rect(l.left(), l.figuresTop(), l.panelCols(), l.Rows-l.figuresTop())
	if callouts(v.Player) != nil {
		notes.Rows -= calloutRows
	}
	for _, note := range d.Translated(v.Notes) {
		a := notes.TakeRows(max(len(d.WrapTo(note.Text, notes.Size)), 1))
		switch {
		case a.Rows == 0:
		case note.Key != "":
			c.Text(a.X, a.Y, note.Key, tui.Faint)
			c.RightAligned(right, a.Y, note.Text, note.Style)
		default:
			c.Paragraph(a, note.Text, note.Style)
		}
	}
	return inside
}

// NextChange is like Well.NextChange, but also counts the confetti.
func (v Lesson) NextChange() play.Time {
	next := v.Well.NextChange()
	if v.Celebrating && v.Effects && v.SinceStop < CelebrationTime {
		next = min(next, v.now()+CelebrationStep-v.SinceStop%CelebrationStep)
	}
	return next
}

package together

import (
	"strings"

	"tetris/internal/game/draw"
	"tetris/internal/textfile"
	"tetris/internal/tui"
)

// field is one line of text that the player types.
type field struct {
	typed []rune
	// longest is the most characters that it takes.
	longest int
}

func (f *field) String() string { return string(f.typed) }

// edit handles the keys that change the text, and reports whether the key was one.
func (f *field) edit(k tui.Key) bool {
	switch {
	case k.Phase == tui.Release:
		return false
	case k.Code == tui.Backspace:
		f.typed = f.typed[:max(len(f.typed)-1, 0)]
	case k.IsControl('u'):
		f.typed = nil
	case k.IsText():
		f.add(string(k.Text))
	default:
		return false
	}
	return true
}

func (f *field) paste(text string) { f.add(strings.TrimSpace(textfile.Printable(text))) }

func (f *field) add(text string) {
	f.typed = append(f.typed, []rune(text)...)
	f.typed = f.typed[:min(len(f.typed), f.longest)]
}

// draw paints a question and the field under it, on rows that it takes from the top of an area.
func (f *field) draw(c *tui.Canvas, a *tui.Area, question string, active bool, theme draw.Theme) {
	question = c.Display.T(question)
	c.Paragraph(a.TakeRows(len(c.Display.Wrap(question, a.Cols))), question, tui.Plain)
	line, text := a.TakeRows(2), c.Display.Tail(f.typed, a.Cols-3)
	switch {
	case line.Rows == 0:
	case active:
		c.Text(a.X, line.Y, "> "+text+"_", draw.Accent(c.Display, theme))
	default:
		c.Text(a.X+2, line.Y, text, tui.Strong)
	}
}

func struck(k tui.Key, code tui.Code) bool { return k.WentDown() && k.Code == code }

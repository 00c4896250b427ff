package term

import (
	"fmt"
	"slices"
)

// Offscreen turns frames into the bytes that would draw them, for a recording.
//
// It uses the painter without its brush: tcell's output follows the locale and
// colour settings of this process, and a recording is for other terminals.
type Offscreen struct {
	painter painter
	out     []byte
	style   Style
}

// Paint returns what changes the last frame into c, in UTF-8 and with c's colours
// as they are. The bytes are valid until the next call. All frames have one size.
func (o *Offscreen) Paint(c *Canvas) []byte {
	p := &o.painter
	if o.out = o.out[:0]; p.shown == nil {
		p.shown = make([]cell, len(c.cells))
		o.out = append(o.out, clearScreen+"\x1b[?25l"...)
	}
	p.blanks, p.changes = p.blanks[:0], p.changes[:0]
	for y := range c.Rows {
		p.compare(y, c.row(y), p.shown[y*c.Cols:])
	}
	copy(p.shown, c.cells)

	cursorX, cursorY := -1, -1
	for _, ch := range slices.Concat(p.blanks, p.changes) {
		if ch.x != cursorX || ch.y != cursorY {
			o.out = fmt.Appendf(o.out, "\x1b[%d;%dH", ch.y+1, ch.x+1)
		}
		o.setStyle(ch.style)
		o.out = append(o.out, c.text(ch.cell)...)
		if cursorX, cursorY = ch.x+1, ch.y; ch.wide() {
			cursorX = -1 // terminals differ on how far it has moved
		}
	}
	return o.out
}

// Finish returns the bytes that leave a plain, visible cursor at the start of a row.
func (o *Offscreen) Finish(row int) []byte {
	o.style = Style{}
	return fmt.Appendf(nil, "\x1b[m\x1b[%d;1H\x1b[?25h", row+1)
}

func (o *Offscreen) setStyle(s Style) {
	if s == o.style {
		return
	}
	o.style, o.out = s, append(o.out, "\x1b[0"...)
	for attr, code := range [...]string{Bold: ";1", Dim: ";2", Reverse: ";7"} {
		if s.Attr&Attr(attr) != 0 {
			o.out = append(o.out, code...)
		}
	}
	const foreground, background = 30, 40
	o.out = append(appendColor(appendColor(o.out, foreground, s.Fg), background, s.Bg), 'm')
}

// appendColor adds the parameters of a colour, given the code for black.
func appendColor(out []byte, black int, c Color) []byte {
	const extended, bright = 8, 60
	switch red, green, blue, isRGB := c.RGB(); {
	case c == Default:
		return out
	case isRGB:
		return fmt.Appendf(out, ";%d;2;%d;%d;%d", black+extended, red, green, blue)
	case c <= White:
		return fmt.Appendf(out, ";%d", black+int(c-Black))
	case c <= BrightWhite:
		return fmt.Appendf(out, ";%d", black+bright+int(c-BrightBlack))
	}
	return fmt.Appendf(out, ";%d;5;%d", black+extended, int(c-Black))
}

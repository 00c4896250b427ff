package tui

// Line is one line of a dialog or a legend. With a Key it is a row of a two-column table;
// without, it is centred and wrapped.
type Line struct {
	Key, Text string
	Style     Style
	// Verbatim keeps the line from being translated, for one that holds a user's own text.
	Verbatim bool
	// Room, in a blank line, is the columns that a dialog keeps free for its caller to draw in.
	Room int
}

// Title returns a dialog's heading.
func Title(text string) Line { return Line{Text: text, Style: Strong} }

// Prompt returns a line that says how to go on.
func Prompt(text string) Line { return Line{Text: text, Style: Faint} }

// Dialog draws lines in a box over the upper part of an area, where it hides the fewest blocks. A
// dialog that is too large for the area takes the canvas's whole width. It returns the inside of the box.
func (c *Canvas) Dialog(over Area, lines []Line) Area {
	lines = c.Display.Translated(lines)
	text := wrapDialog(&c.Display, lines, min(over.Cols, c.Cols-4))
	// The border may lie on the walls around the area, or just beyond.
	box := Area{Size: Size{Cols: min(text.width+text.width%2+4, c.Cols), Rows: len(text.lines) + 2}}
	box.X = max(min(over.X+(over.Cols-box.Cols)/2, c.Cols-box.Cols), 0)
	if text.width > over.Cols || box.Rows > over.Rows {
		text = wrapDialog(&c.Display, lines, c.Cols-4)
		box = Area{Size: Size{Cols: c.Cols, Rows: len(text.lines) + 2}}
	}
	box.Y = over.Y + max(over.Rows-box.Rows, 0)/3
	c.Fill(box.X, box.Y, box.Size, Plain)
	c.Box(box, Plain)
	for i, line := range text.lines {
		y := box.Y + 1 + i
		if line.Key == "" {
			c.Centered(box.X, y, box.Cols, line.Text, line.Style)
			continue
		}
		x := box.X + (box.Cols-text.keys-text.values)/2
		c.Text(x, y, line.Key, Strong)
		c.Text(x+text.keys, y, line.Text, line.Style)
	}
	return Rect(box.X+1, box.Y+1, box.Cols-2, box.Rows-2)
}

// DialogRows returns how many rows some lines take in a dialog whose inside has a width.
func (d *Display) DialogRows(lines []Line, cols int) int {
	return len(wrapDialog(d, d.Translated(lines), cols-2).lines)
}

// dialogText is a dialog's wrapped lines, with the widths of the key column, of the value column and
// of the whole text.
type dialogText struct {
	lines               []Line
	keys, values, width int
}

func wrapDialog(d *Display, lines []Line, room int) (t dialogText) {
	for _, line := range lines {
		t.width = max(t.width, line.Room)
		if line.Key != "" {
			t.keys, t.values = max(t.keys, d.Width(line.Key)+2), max(t.values, d.Width(line.Text))
		}
		if line.Key != "" || line.Text == "" {
			t.lines = append(t.lines, line)
			continue
		}
		for _, text := range d.Wrap(line.Text, room) {
			t.lines = append(t.lines, Line{Text: text, Style: line.Style})
			t.width = max(t.width, d.Width(text))
		}
	}
	t.width = max(t.width, t.keys+t.values)
	return t
}

package tui

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// cell is one column of one row. The zero value is a blank.
type cell struct {
	style Style
	// char is a character, or from firstCluster on an index into clusters.
	char rune
}

const (
	// wideFlag marks a character that also covers the next column.
	wideFlag rune = 1 << 30
	// covered is the char of a cell that a wide character covers.
	covered      rune = wideFlag - 1
	firstCluster rune = unicode.MaxRune + 1
)

func (c cell) wide() bool { return c.char&wideFlag != 0 }

// Canvas is one frame. Drawing outside it is ignored.
type Canvas struct {
	Size
	Display Display
	// Pictures are what Place has put over the cells.
	Pictures []PlacedPicture

	cells []cell
	// clusters holds the characters that are made of several runes.
	clusters []string
}

// NewCanvas returns a blank frame for a display.
func NewCanvas(size Size, d Display) *Canvas {
	return &Canvas{Size: size, Display: d, cells: make([]cell, size.Cols*size.Rows)}
}

// Clear blanks the frame, for drawing the next one.
func (c *Canvas) Clear() {
	clear(c.cells)
	c.Pictures = c.Pictures[:0]
}

func (c *Canvas) row(y int) []cell { return c.cells[y*c.Cols : (y+1)*c.Cols] }

// Set draws a character that is one column wide.
func (c *Canvas) Set(x, y int, char rune, s Style) {
	if x < 0 || y < 0 || x >= c.Cols || y >= c.Rows {
		return
	}
	if char == ' ' && !s.showsOnBlank() {
		char, s = 0, Style{}
	}
	row := c.row(y)
	blankOtherHalf(row, x)
	row[x] = cell{s, char}
}

// SetWide gives a character two columns. It stays aligned whether the terminal
// draws it in one or in both, which is what keeps a grid of ■ straight.
func (c *Canvas) SetWide(x, y int, char rune, s Style) {
	if x < 0 || y < 0 || x+1 >= c.Cols || y >= c.Rows {
		return
	}
	row := c.row(y)
	blankOtherHalf(row, x)
	blankOtherHalf(row, x+1)
	row[x], row[x+1] = cell{s, char | wideFlag}, cell{s, covered}
}

// SetSquare draws ■ or □ over two columns.
func (c *Canvas) SetSquare(x, y int, char rune, s Style) {
	if c.Display.Narrow { // A wide cell is painted in two passes, which can take a move past 300 bytes.
		c.Set(x, y, char, s)
		c.Set(x+1, y, ' ', s)
		return
	}
	c.SetWide(x, y, char, s)
}

// blankOtherHalf blanks the rest of a wide character that occupies column x.
func blankOtherHalf(row []cell, x int) {
	if row[x].char == covered {
		row[x-1] = cell{}
	} else if row[x].wide() {
		row[x+1] = cell{}
	}
}

// Fill covers a rectangle with spaces.
func (c *Canvas) Fill(x, y int, size Size, s Style) {
	for dy := range size.Rows {
		for dx := range size.Cols {
			c.Set(x+dx, y+dy, ' ', s)
		}
	}
}

// Paste copies as much of another canvas as the area holds. That canvas must not hold characters made
// of several runes, so it cannot hold users' text.
func (c *Canvas) Paste(a Area, from *Canvas) {
	for y := range min(a.Rows, from.Rows) {
		for x, at := range from.row(y)[:min(a.Cols, from.Cols)] {
			if at.wide() {
				c.SetWide(a.X+x, a.Y+y, at.char&^wideFlag, at.style)
			} else if at.char != covered {
				c.Set(a.X+x, a.Y+y, cmp.Or(at.char, ' '), at.style)
			}
		}
	}
}

// Text draws a line of text and returns the column after it. Whatever the text
// holds, no control character reaches the terminal.
func (c *Canvas) Text(x, y int, text string, s Style) int {
	for text != "" {
		var ch character
		ch, text = c.Display.firstCharacter(text)
		if ch.cluster != "" {
			ch.char = c.intern(ch.cluster)
		}
		switch ch.width {
		case 1:
			c.Set(x, y, ch.char, s)
		case 2:
			c.SetWide(x, y, ch.char, s)
		}
		x += ch.width
	}
	return x
}

// Centered draws text in the middle of the columns from x to x+width.
func (c *Canvas) Centered(x, y, width int, text string, s Style) {
	c.Text(x+(width-c.Display.Width(text))/2, y, text, s)
}

// CenteredLines draws lines with Centered, from row y down.
func (c *Canvas) CenteredLines(x, y, width int, lines []string, s Style) {
	for i, line := range lines {
		c.Centered(x, y+i, width, line, s)
	}
}

// RightAligned draws text so that it ends before column x.
func (c *Canvas) RightAligned(x, y int, text string, s Style) {
	c.Text(x-c.Display.Width(text), y, text, s)
}

// Paragraph draws as much of text as an area holds.
func (c *Canvas) Paragraph(a Area, text string, s Style) {
	for i, line := range c.Display.WrapTo(text, a.Size) {
		c.Text(a.X, a.Y+i, line, s)
	}
}

func (c *Canvas) intern(cluster string) rune {
	i := slices.Index(c.clusters, cluster)
	if i < 0 {
		i = len(c.clusters)
		c.clusters = append(c.clusters, cluster)
	}
	return firstCluster + rune(i)
}

func (c *Canvas) text(at cell) string {
	switch char := at.char &^ wideFlag; {
	case char == 0:
		return " "
	case char == covered:
		return ""
	case char >= firstCluster:
		return c.clusters[char-firstCluster]
	default:
		return string(char)
	}
}

// At returns what is drawn at a place. The second column of a wide character
// has no text.
func (c *Canvas) At(x, y int) (string, Style) {
	at := c.row(y)[x]
	return c.text(at), at.style
}

// String returns the frame as plain text, without trailing spaces.
func (c *Canvas) String() string {
	var out strings.Builder
	for y := range c.Rows {
		var line strings.Builder
		for _, at := range c.row(y) {
			text := c.text(at)
			line.WriteString(text)
			if at.wide() && c.Display.Width(text) == 1 {
				line.WriteByte(' ')
			}
		}
		out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	return out.String()
}

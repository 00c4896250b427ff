package term

import (
	"fmt"
	"io"
	"strconv"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
)

// The brush covers any move of a piece in one stroke.
const brushCols, brushRows = 16, 5

// brush is a small tcell screen that is laid over whatever has changed.
//
// tcell scans its whole screen for each frame, which on a screen the size of the
// window costs more than all else between a key and its picture. Here its cursor
// command adds the brush's place, and cells are unlocked only to be drawn.
type brush struct {
	screen tcell.Screen
	info   *terminfo.Terminfo
	port   port
	colors int
	// loaded are the cells put since the last stroke.
	loaded []loadedCell
}

type loadedCell struct{ x, y, width int }

// port is the terminal as tcell sees it: output is collected so that a frame
// is one write, and there is no input, because the decoder has all of it.
type port struct {
	out []byte
}

func (p *port) Write(b []byte) (int, error) {
	p.out = append(p.out, b...)
	return len(b), nil
}

func (*port) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: brushCols, Height: brushRows}, nil
}

func (*port) Read([]byte) (int, error) { return 0, io.EOF }
func (*port) Start() error             { return nil }
func (*port) Stop() error              { return nil }
func (*port) Drain() error             { return nil }
func (*port) Close() error             { return nil }
func (*port) NotifyResize(func())      {}

func newBrush(colors int) (*brush, error) {
	b := &brush{info: ansi(colors), colors: colors}
	// Where the locale is not UTF-8 the canvas holds only ASCII, so tcell needs
	// none of its 690 kB of encodings.
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	// Whatever RUNEWIDTH_EASTASIAN says: the painter sees to ambiguous widths.
	uniseg.EastAsianAmbiguousWidth = 1
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(&b.port, b.info)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start drawing: %w", err)
	}
	b.screen = screen
	screen.LockRegion(0, 0, brushCols, brushRows, true)
	return b, nil
}

// ansi describes only how to move and colour. Terminal sets the modes itself,
// which also keeps tcell from repeating any of them in every frame.
func ansi(colors int) *terminfo.Terminfo {
	info := &terminfo.Terminfo{
		Name:       "ansi",
		Columns:    brushCols,
		Lines:      brushRows,
		Colors:     min(colors, 256),
		HideCursor: "$<0>", // says nothing; an empty string would make tcell park the cursor
		AttrOff:    "\x1b[m",
		Bold:       "\x1b[1m",
		Dim:        "\x1b[2m",
		Reverse:    "\x1b[7m",
		SetFg:      "\x1b[%?%p1%{8}%<%t3%p1%d%e%p1%{16}%<%t9%p1%{8}%-%d%e38;5;%p1%d%;m",
		SetBg:      "\x1b[%?%p1%{8}%<%t4%p1%d%e%p1%{16}%<%t10%p1%{8}%-%d%e48;5;%p1%d%;m",
	}
	if colors == TrueColor {
		info.SetFgRGB = "\x1b[38;2;%p1%d;%p2%d;%p3%dm"
		info.SetBgRGB = "\x1b[48;2;%p1%d;%p2%d;%p3%dm"
	}
	return info
}

// load puts a character on the brush.
func (b *brush) load(x, y int, text string, s Style) {
	_, width := b.screen.Put(x, y, text, b.style(s))
	b.screen.LockRegion(x, y, 1, 1, false)
	b.loaded = append(b.loaded, loadedCell{x, y, width})
}

// stroke draws what is loaded, with the brush's corner at a place in the window.
func (b *brush) stroke(left, top int) {
	b.info.SetCursor = "\x1b[%p1%{" + strconv.Itoa(top+1) + "}%+%d;%p2%{" + strconv.Itoa(left+1) + "}%+%dH"
	b.screen.Show()
	for _, c := range b.loaded {
		if c.width > 1 { // even locked, it would hide the cell after it
			b.screen.Put(c.x, c.y, " ", tcell.StyleDefault)
		}
		b.screen.LockRegion(c.x, c.y, 1, 1, true)
	}
	b.loaded = b.loaded[:0]
}

func (b *brush) style(s Style) tcell.Style {
	if b.colors == 8 && s.Fg != s.Fg.Dark() && s.Bg == Default {
		s.Attr |= Bold // which such terminals show as the bright colour
	}
	return tcell.StyleDefault.Foreground(b.color(s.Fg)).Background(b.color(s.Bg)).
		Bold(s.Attr&Bold != 0).Dim(s.Attr&Dim != 0).Reverse(s.Attr&Reverse != 0)
}

func (b *brush) color(c Color) tcell.Color {
	red, green, blue, isRGB := c.RGB()
	switch {
	case c == Default || b.colors == 0:
		return tcell.ColorDefault
	case isRGB:
		return tcell.NewRGBColor(int32(red), int32(green), int32(blue))
	case b.colors == 8:
		c = c.Dark()
	}
	return tcell.PaletteColor(int(c - Black))
}

func (b *brush) close() { b.screen.Fini() }

package term

import (
	"fmt"
	"io"
	"slices"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"
	"github.com/rivo/uniseg"
)

const clearScreen = "\x1b[m\x1b[H\x1b[2J"

// painter has tcell turn the changes between two frames into bytes.
//
// tcell scans its whole screen for each frame, so it is given a screen only as
// large as the frame, and a cursor command that adds the frame's offset.
type painter struct {
	screen tcell.Screen
	info   *terminfo.Terminfo
	port   port
	colors int
	shown  []cell
}

// port is the terminal as tcell sees it: output is collected so that a frame
// is one write, and there is no input, because the decoder has all of it.
type port struct {
	out  []byte
	size Size
}

func (p *port) Write(b []byte) (int, error) {
	p.out = append(p.out, b...)
	return len(b), nil
}

func (p *port) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: p.size.Cols, Height: p.size.Rows}, nil
}

func (*port) Read([]byte) (int, error) { return 0, io.EOF }
func (*port) Start() error             { return nil }
func (*port) Stop() error              { return nil }
func (*port) Drain() error             { return nil }
func (*port) Close() error             { return nil }
func (*port) NotifyResize(func())      {}

func newPainter(colors int) (*painter, error) {
	p := &painter{info: ansi(colors), colors: colors}
	// Where the locale is not UTF-8 the canvas holds only ASCII, so tcell needs
	// none of its 690 kB of encodings.
	tcell.SetEncodingFallback(tcell.EncodingFallbackASCII)
	screen, err := tcell.NewTerminfoScreenFromTtyTerminfo(&p.port, p.info)
	if err == nil {
		err = screen.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start drawing: %w", err)
	}
	p.screen = screen
	return p, nil
}

// ansi describes only how to move and colour. Terminal sets the modes itself,
// which also keeps tcell from repeating any of them in every frame.
func ansi(colors int) *terminfo.Terminfo {
	info := &terminfo.Terminfo{
		Name:       "ansi",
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

// reset starts again on a blank window, with a frame of the given size in its middle.
func (p *painter) reset(frame, window Size) {
	p.port.size = Size{}
	p.screen.Show() // tcell forgets its cells when its screen shrinks to nothing
	p.port.size = frame
	p.screen.Show()
	left, top := (window.Cols-frame.Cols)/2, (window.Rows-frame.Rows)/2
	p.info.SetCursor = fmt.Sprintf("\x1b[%%p1%%{%d}%%+%%d;%%p2%%{%d}%%+%%dH", top+1, left+1)
	p.shown = make([]cell, frame.Cols*frame.Rows)
	p.port.out = append(p.port.out[:0], clearScreen...)
}

// paint returns the bytes that bring the terminal up to date with c. They are
// valid until the next call.
func (p *painter) paint(c *Canvas) []byte {
	changed := false
	for y := range c.Rows {
		row, shown := c.row(y), p.shown[y*c.Cols:(y+1)*c.Cols]
		if slices.Equal(row, shown) {
			continue
		}
		for x, at := range row {
			if at != shown[x] && at.char != covered {
				p.put(c, x, y, shown[x])
			}
		}
		copy(shown, row)
		changed = true
	}
	if changed {
		p.screen.Show()
	}
	out := p.port.out
	p.port.out = out[:0]
	return out
}

func (p *painter) put(c *Canvas, x, y int, old cell) {
	at := c.row(y)[x]
	if at == (cell{}) && !old.style.showsOnBlank() {
		// Erasing a piece in its own colour saves changing colour twice a row.
		at.style = old.style
	}
	// tcell measures with uniseg; the canvas has already decided.
	uniseg.EastAsianAmbiguousWidth = 1
	if at.wide() {
		uniseg.EastAsianAmbiguousWidth = 2
	}
	p.screen.Put(x, y, c.text(at), p.style(at.style))
}

func (p *painter) style(s Style) tcell.Style {
	if p.colors == 8 && s.Fg != s.Fg.Dark() && s.Bg == Default {
		s.Attr |= Bold // which such terminals show as the bright colour
	}
	return tcell.StyleDefault.Foreground(p.color(s.Fg)).Background(p.color(s.Bg)).
		Bold(s.Attr&Bold != 0).Dim(s.Attr&Dim != 0).Reverse(s.Attr&Reverse != 0)
}

func (p *painter) color(c Color) tcell.Color {
	r, g, b, isRGB := c.RGB()
	switch {
	case c == Default || p.colors == 0:
		return tcell.ColorDefault
	case isRGB:
		return tcell.NewRGBColor(int32(r), int32(g), int32(b))
	case p.colors == 8:
		c = c.Dark()
	}
	return tcell.PaletteColor(int(c - Black))
}

func (p *painter) close() { p.screen.Fini() }

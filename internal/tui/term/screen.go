package term

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/gdamore/tcell/v2"
	"github.com/gdamore/tcell/v2/terminfo"

	"tetris/internal/tui"
)

// screen is a frame in the middle of the window. tcell is told of the frame alone, since
// it looks at every cell that it has each time it draws.
type screen struct {
	tcell  tcell.Screen
	info   *terminfo.Terminfo
	port   *port
	colors int

	diff          tui.Diff
	window, frame tui.Size
	// wanted follows whole frames while diff lags, and stale has the rows in which
	// they differ, the latest to change first.
	wanted tui.Diff
	stale  []int
}

// noFrame is the size that tcell is given until there is something to draw.
var noFrame = tui.Size{Cols: 1, Rows: 1}

// openScreen takes over a terminal. All that is to be sent there goes to out.
func openScreen(env Env, window tui.Size, out *bytes.Buffer) (*screen, error) {
	s := &screen{
		info: description(env), colors: env.Colors, window: window,
		port: &port{out: out, size: noFrame, closed: make(chan struct{})},
	}
	s.info.Columns, s.info.Lines = noFrame.Cols, noFrame.Rows
	var err error
	if s.tcell, err = tcell.NewTerminfoScreenFromTtyTerminfo(s.port, s.info); err == nil {
		err = s.tcell.Init()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start drawing: %w", err)
	}
	return s, nil
}

// close gives the terminal back.
func (s *screen) close() {
	s.dropEvents()
	s.tcell.Fini()
}

// dropEvents empties tcell's queue, which has only resizes and hangs it when full.
func (s *screen) dropEvents() {
	for s.tcell.HasPendingEvent() {
		s.tcell.PollEvent()
	}
}

// reset blanks a window whose size or contents are no longer known.
func (s *screen) reset(window tui.Size) {
	s.dropEvents()
	s.window, s.frame, s.port.size = window, tui.Size{}, noFrame
	s.tcell.Clear()
	s.tcell.Sync()
}

// show brings the terminal up to date with c.
func (s *screen) show(c *tui.Canvas) {
	s.fit(c)
	s.wanted, s.stale = tui.Diff{}, nil
	s.send(s.diff.Next(c))
}

// showPart sends rows of c until it has spent about budget bytes, and reports whether
// any are left. The latest to change go first, so a key is answered before a line clear
// has been drawn to its end.
func (s *screen) showPart(c *tui.Canvas, budget int) (more bool) {
	s.fit(c)
	if s.stale == nil {
		s.wanted.Next(c)
		for y := range c.Rows {
			s.stale = append(s.stale, y)
		}
	}
	for y := c.Rows - 1; y >= 0; y-- {
		if blanks, changes := s.wanted.Rows(c, y, y+1); len(blanks)+len(changes) > 0 {
			s.stale = slices.Insert(slices.DeleteFunc(s.stale, func(row int) bool { return row == y }), 0, y)
		}
	}
	for end := s.port.out.Len() + budget; len(s.stale) > 0 && s.port.out.Len() < end; s.stale = s.stale[1:] {
		s.send(s.diff.Rows(c, s.stale[0], s.stale[0]+1))
	}
	return len(s.stale) > 0
}

// fit starts afresh if c is not the size of the last frame.
func (s *screen) fit(c *tui.Canvas) {
	if c.Size == s.frame {
		return
	}
	if s.frame != (tui.Size{}) {
		s.show(tui.NewCanvas(s.frame, c.Display))
	}
	s.diff, s.wanted, s.stale, s.frame = tui.Diff{}, tui.Diff{}, nil, c.Size
	s.info.SetCursor = cursorFrom((s.window.Cols-c.Cols)/2, (s.window.Rows-c.Rows)/2)
	s.dropEvents()
	s.port.size = c.Size
	// tcell takes its new size by drawing, which a blank window has no need of.
	start := s.port.out.Len()
	s.tcell.Show()
	s.port.out.Truncate(start)
	// It does not compare locked cells with the last frame's. draw unlocks those that changed.
	s.tcell.LockRegion(0, 0, c.Cols, c.Rows, true)
}

func (s *screen) send(blanks, changes []tui.Change) {
	// tcell takes ■ to be narrow. The column after it is never set along with it,
	// so tcell places the cursor afresh, and a grid stays straight whether the
	// terminal gives ■ one column or two.
	for _, ch := range changes {
		if !ch.Wide {
			continue
		}
		// Replacing a character that tcell knows to be wide has it draw both columns.
		if _, _, width := s.tcell.Get(ch.X, ch.Y); width > 1 {
			blanks = append(blanks, tui.Change{X: ch.X, Y: ch.Y, Text: " "})
		}
	}
	s.draw(blanks)
	s.draw(changes)
}

// A frame under smallFrame arrives in one piece, so it needs no guard against tearing,
// and its cursor is hidden already. With its styles joined too, a move is a fifth shorter.
const smallFrame = 512

var shorter = strings.NewReplacer(
	"\x1b[?2026h", "", "\x1b[?2026l", "", "\x1b[?25l", "",
	"\x1b[m\x1b[", "\x1b[;", "m\x1b[4m", ";4m",
)

func (s *screen) draw(changes []tui.Change) {
	if len(changes) == 0 {
		return
	}
	for _, ch := range changes {
		s.tcell.Put(ch.X, ch.Y, ch.Text, s.style(ch.Style))
		s.tcell.LockRegion(ch.X, ch.Y, 1, 1, false)
	}
	start := s.port.out.Len()
	s.tcell.Show()
	if sent := s.port.out.Bytes()[start:]; len(sent) < smallFrame {
		short := shorter.Replace(string(sent))
		s.port.out.Truncate(start)
		s.port.out.WriteString(short)
	}
	for _, ch := range changes {
		s.tcell.LockRegion(ch.X, ch.Y, 1, 1, true)
	}
}

func (s *screen) style(style tui.Style) tcell.Style {
	if s.colors == 8 && style.Fg != style.Fg.Dark() && (style.Bg == tui.Default || style.Bg == style.Fg.Dark()) {
		style.Attr |= tui.Bold // which such terminals show as the bright colour
	}
	return tcell.StyleDefault.Foreground(s.color(style.Fg)).Background(s.color(style.Bg)).
		Bold(style.Attr&tui.Bold != 0).Dim(style.Attr&tui.Dim != 0).Reverse(style.Attr&tui.Reverse != 0).
		Underline(style.Attr&tui.Underline != 0)
}

func (s *screen) color(c tui.Color) tcell.Color {
	red, green, blue, isRGB := c.RGB()
	switch {
	case c == tui.Default || s.colors == 0:
		return tcell.ColorDefault
	case isRGB:
		return tcell.NewRGBColor(int32(red), int32(green), int32(blue))
	case s.colors == 8:
		c = c.Dark()
	}
	return tcell.PaletteColor(int(c - tui.Black))
}

// port is the terminal as tcell sees it. Output is collected, so that a frame is
// one write. There is no input, because tcell would drop the releases of keys.
type port struct {
	out    *bytes.Buffer
	size   tui.Size
	closed chan struct{}
}

func (p *port) Write(b []byte) (int, error) { return p.out.Write(b) }

func (p *port) WindowSize() (tcell.WindowSize, error) {
	return tcell.WindowSize{Width: p.size.Cols, Height: p.size.Rows}, nil
}

func (p *port) Read([]byte) (int, error) {
	<-p.closed
	return 0, nil
}

// Drain is how tcell ends a Read.
func (p *port) Drain() error {
	close(p.closed)
	return nil
}

func (*port) Start() error        { return nil }
func (*port) Stop() error         { return nil }
func (*port) Close() error        { return nil }
func (*port) NotifyResize(func()) {}

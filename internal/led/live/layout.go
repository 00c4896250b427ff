package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// Sizes in columns and rows.
const (
	minCols, minRows = 80, 24
	// The header is above the body, and the notice and the footer are below it.
	chromeRows     = 3
	margin, gutter = 1, 2
	// The side column holds the legend and the pane.
	legendCols, minPaneCols, maxPaneCols = 23, 33, 64
	roomyRows                            = 40
	minTrafficRows                       = 4
)

// paneChoice is whether the player has asked for the pane of chips.
type paneChoice uint8

const (
	// paneIfFree shows it where it takes no room from the display or the legend.
	paneIfFree paneChoice = iota
	paneOpen
	paneClosed
)

// view is one way of drawing a display.
type view struct {
	tui.Size
	draw func(c *tui.Canvas, x, y int, l *sim.Light)
}

// framed is the size with the bezel.
func (f view) framed() tui.Size { return tui.Size{Cols: f.Cols + 4, Rows: f.Rows + 2} }

// layout says what is shown, and where.
type layout struct {
	frame        tui.Size
	view         view
	choice       paneChoice
	legend, pane bool
	// left is where the bezel starts, and side where the column beside it does.
	left, side, sideCols int
}

func (l *layout) bodyRows() int { return l.frame.Rows - chromeRows }

// largestView returns the first view that leaves some columns beside it, or else the last.
func largestView(views []view, window tui.Size, beside int) view {
	room := tui.Size{Cols: window.Cols - beside - gutter - margin, Rows: window.Rows - chromeRows}
	for _, f := range views {
		if room.Holds(f.framed()) {
			return f
		}
	}
	return views[len(views)-1]
}

// Layout implements tui.Scene.
func (s *Scene) Layout(d tui.Display) tui.Size {
	window := tui.Size{Cols: max(d.Cols, minCols), Rows: max(d.Rows, minRows)}
	light := s.board.Light()
	views := screenViews(d, light, s.spacer)
	if light.Emitter == sim.LEDs {
		views = ledViews(d, light, s.options.Model)
	}
	l := layout{view: largestView(views, window, legendCols)}
	if s.pane == paneOpen {
		l.view = largestView(views, window, minPaneCols)
	}
	bezel := l.view.framed()
	others := bezel.Cols + gutter + margin
	l.frame.Cols = max(min(window.Cols, others+maxPaneCols), minCols, others+legendCols)
	l.frame.Rows = max(min(window.Rows, roomyRows), bezel.Rows+chromeRows)
	l.sideCols = l.frame.Cols - others

	needed := len(s.legend(d)) + len(s.registers(d, l.sideCols)) + minTrafficRows + 3
	both := l.sideCols >= minPaneCols && needed <= l.bodyRows()
	// The registers' text changes, so the first answer for a window stands.
	if old := s.layout; old.frame == l.frame && old.view.Size == l.view.Size && old.choice == s.pane {
		both = old.legend && old.pane
	}
	l.choice = s.pane
	l.pane = s.pane == paneOpen || s.pane == paneIfFree && both
	l.legend = both || !l.pane
	if !l.pane {
		l.sideCols = min(l.sideCols, minPaneCols)
	}
	l.left = margin + (l.frame.Cols-others-l.sideCols)/2
	l.side = l.left + bezel.Cols + gutter
	s.layout = l
	return l.frame
}

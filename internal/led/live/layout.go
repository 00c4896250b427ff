package live

import "tetris/internal/tui"

// Sizes in columns and rows.
const (
	minCols, minRows = 80, 24
	// The header is above the body, and the notice and the footer are below it.
	chromeRows     = 3
	margin, gutter = 1, 2
	// The side column holds the legend and the pane.
	legendCols, minPaneCols, maxPaneCols = 23, 32, 64
	// minPaneRows is the least that a pane has below the displays.
	minPaneRows = 8
	// spareNoticeRows are added to the notice if that costs the displays nothing.
	spareNoticeRows = 2
)

// layout says what is shown, and where.
type layout struct {
	needs needs
	frame tui.Size
	stack stack
	// bezel is the area of the stack, with the panel that is drawn around displays made of characters.
	bezel tui.Area
	// side is the room for the legend and then the pane. It is beside the bezel unless isBelow is set.
	side    tui.Area
	isBelow bool
	// pane is the pane that is shown.
	pane       pane
	noticeRows int
}

// needs is all that a layout depends on, apart from the board and the way that its displays are turned.
type needs struct {
	display tui.Display
	pane    pane
	// isPaneOptional is set if the pane is shown only where it takes no room from the displays or the legend.
	isPaneOptional bool
	// hasFault is set once the sketch is broken. The reason then matters more than the size of the displays.
	hasFault bool
	// legendRows is the legend's height in a column, and flowedRows its height below the displays, or 0 if it cannot go there.
	legendRows, flowedRows int
}

func (l *layout) bodyRows() int { return l.frame.Rows - chromeRows + 1 - l.noticeRows }

func frameOf(d tui.Display) tui.Size {
	return tui.Size{Cols: max(d.Cols, minCols), Rows: max(d.Rows, minRows)}
}

// Layout implements tui.Scene. The frame is the whole window.
func (s *Scene) Layout(d tui.Display) tui.Size {
	n := needs{display: d, legendRows: len(s.legend(d)), flowedRows: len(s.flowedLegend(d, frameOf(d).Cols-2*margin))}
	n.pane, n.isPaneOptional = s.wantedPane()
	n.hasFault = s.running.warning.IsFault
	if n != s.layout.needs {
		s.layout = s.newLayout(n)
	}
	return s.layout.frame
}

// newLayout makes the main display as large as it can be, and then adds what costs that display nothing.
func (s *Scene) newLayout(n needs) layout {
	sizings := s.sizings(n.display)
	best := layout{needs: n, frame: frameOf(n.display), pane: n.pane, noticeRows: 1}
	if n.isPaneOptional {
		best.pane = noPane
	}
	roomier := best
	roomier.noticeRows += spareNoticeRows
	best, _ = best.largest(sizings)
	if n.hasFault {
		if roomier, fits := roomier.largest(sizings); fits {
			best = roomier
		}
	}
	addIfFree := func(change func(*layout)) {
		richer := best
		change(&richer)
		richer, fits := richer.largest(sizings)
		if fits && richer.bezel.Size == best.bezel.Size && (richer.showsAllOfLegend() || richer.pane != noPane && !n.isPaneOptional) {
			best = richer
		}
	}
	if n.isPaneOptional {
		addIfFree(func(l *layout) { l.pane = n.pane })
	}
	if s.options.Sketch != nil && best.noticeRows == 1 { // whose warnings and notes are long
		addIfFree(func(l *layout) { l.noticeRows += spareNoticeRows })
	}
	return best
}

// largest puts the side beside the displays or below them, whichever leaves them larger.
func (l layout) largest(sizings []sizing) (_ layout, fits bool) {
	beside, fitsBeside := l.withSideBeside(sizings)
	if l.needs.flowedRows == 0 || l.pane == setupPane {
		return beside, fitsBeside
	}
	below, fitsBelow := l.withSideBelow(sizings)
	if fitsBelow && (!fitsBeside || len(sizings) == 0 || below.stack.mainArea() > beside.stack.mainArea()) {
		return below, true
	}
	return beside, fitsBeside
}

// showsAllOfLegend reports whether the side has room for the legend as well as the pane.
func (l *layout) showsAllOfLegend() bool {
	if l.pane == noPane || l.isBelow {
		return l.isBelow || l.needs.legendRows <= l.side.Rows
	}
	return l.pane != setupPane && l.needs.legendRows+1+minPaneRows <= l.side.Rows
}

// fitDisplays chooses the stack and the size of the bezel. The bezel has a top and a bottom only if there are rows to spare.
func (l *layout) fitDisplays(sizings []sizing, room tui.Size) (fits bool) {
	var edges tui.Size
	if l.needs.display.Graphics == tui.NoGraphics && len(sizings) > 0 {
		edges = tui.Size{Cols: 4, Rows: 2}
	}
	l.stack, fits = largestStack(sizings, tui.Size{Cols: room.Cols - edges.Cols, Rows: room.Rows})
	l.bezel.Size = tui.Size{Cols: l.stack.Cols + edges.Cols, Rows: l.stack.Rows}
	if l.stack.Rows+edges.Rows <= room.Rows {
		l.bezel.Rows += edges.Rows
	}
	return fits
}

func (l layout) withSideBeside(sizings []sizing) (_ layout, fits bool) {
	least, most := legendCols, minPaneCols
	switch {
	case l.pane == setupPane:
		least = minPaneCols
	case l.pane != noPane:
		least, most = minPaneCols, maxPaneCols
	case l.needs.legendRows > l.bodyRows(): // it runs on into a second column
		most = maxPaneCols
	}
	width := l.frame.Cols - 2*margin - gutter
	fits = l.fitDisplays(sizings, tui.Size{Cols: width - least, Rows: l.bodyRows()})
	sideCols := max(min(width-l.bezel.Cols, most), least)
	l.bezel.X, l.bezel.Y = margin+max(width-l.bezel.Cols-sideCols, 0)/2, 1+max(l.bodyRows()-l.bezel.Rows, 0)/2
	top := 1 + max(l.bodyRows()-max(l.bezel.Rows, l.needs.legendRows), 0)/2
	if l.pane != noPane {
		top = min(top, 2)
	}
	l.side, l.isBelow = tui.Rect(l.bezel.X+l.bezel.Cols+gutter, top, sideCols, l.bodyRows()+1-top), false
	return l, fits
}

func (l layout) withSideBelow(sizings []sizing) (_ layout, fits bool) {
	sideRows := l.needs.flowedRows
	if l.pane != noPane {
		sideRows += minPaneRows
	}
	room := tui.Size{Cols: l.frame.Cols - 2*margin, Rows: l.bodyRows() - sideRows}
	fits = l.fitDisplays(sizings, room) && room.Rows >= 0
	l.bezel.X, l.bezel.Y = (l.frame.Cols-l.bezel.Cols)/2, 1
	if l.pane == noPane {
		l.bezel.Y += (room.Rows - l.bezel.Rows) / 2
	}
	top := l.bezel.Y + l.bezel.Rows
	l.side, l.isBelow = tui.Rect(margin, top, room.Cols, l.bodyRows()+1-top), true
	return l, fits
}

// PreferredWindow returns the smallest window that shows the legend beside the displays, when the
// displays are as large as a laptop's screen allows.
func (s *Scene) PreferredWindow() tui.Size {
	laptop := tui.Display{Size: tui.Size{Cols: 120, Rows: 40}, HalfBlock: 1}
	l, _ := layout{frame: laptop.Size, noticeRows: 1}.withSideBeside(s.sizings(laptop))
	return frameOf(tui.Display{Size: tui.Size{Cols: 2*margin + l.bezel.Cols + gutter + legendCols, Rows: l.bezel.Rows + chromeRows}})
}

package live

import "tetris/internal/tui"

// bannerRatio is how many times as many columns as rows make a display a banner. The
// legend and the pane may go below one, since beside it they would make it smaller.
const bannerRatio = 4

// layoutBelow puts the legend and the pane under a banner, if the window has room.
func (s *Scene) layoutBelow(d tui.Display, window tui.Size, st stack) (l layout, fits bool) {
	bezel := st.framed()
	l = layout{stack: st, choice: s.pane, below: true, legend: true}
	l.frame = tui.Size{Cols: max(minCols, bezel.Cols+2*margin), Rows: min(window.Rows, roomyRows)}
	l.left = (l.frame.Cols - bezel.Cols) / 2
	l.side = margin + legendCols + gutter
	l.sideCols = min(l.frame.Cols-l.side-margin, maxPaneCols)

	rows := l.bodyRows() - bezel.Rows - 1
	l.pane = s.pane != paneClosed && s.hasPane() && s.paneRows(d, l.sideCols) <= rows
	fits = st.Cols >= bannerRatio*st.Rows && window.Holds(l.frame) && len(s.legend(d)) <= rows
	return l, fits && (l.pane || s.pane != paneOpen)
}

func (s *Scene) drawBelow(c *tui.Canvas) {
	l, d := &s.layout, c.Display
	legend, bezel := s.legend(d), l.stack.framed()
	top, legendLeft := 1, margin
	if !l.pane {
		top, legendLeft = 1+(l.bodyRows()-bezel.Rows-1-len(legend))/2, l.left+1
	}
	s.drawDisplays(c, top)
	top += bezel.Rows + 1
	s.drawLines(c, legend, legendLeft, top, legendCols)
	if l.pane {
		s.drawLines(c, s.withPane(nil, d, l.bodyRows()+1-top), l.side, top, l.sideCols)
	}
}

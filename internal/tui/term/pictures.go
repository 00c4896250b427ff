package term

import (
	"bytes"
	"cmp"
	"image"
	"slices"
	"time"

	"tetris/internal/tui"
)

const (
	// kittyGraphicsQuery offers an image of one pixel, which is not shown. A terminal that could show it answers OK.
	kittyGraphicsQuery = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
	sixelColorsQuery   = "\x1b[?1;1S"
	cellSizeQuery      = "\x1b[16t"

	// pictureInterval is the least time between two writes of pictures.
	pictureInterval = 25 * time.Millisecond
	// After encoding pictures for some time, the loop sends none for restFactor times as long. A
	// picture that changes all over thus loses frames, and takes a bounded share of a core.
	restFactor = 9
	// The most bytes of pictures in one write, give or take a piece. Over a network they must arrive within silenceLimit.
	localPictureBytes, remotePictureBytes = 1 << 20, 32 << 10
)

// vt340Cell is the size of a cell in pixels, if graphics are forced on a terminal that does not tell.
var vt340Cell = image.Pt(10, 20)

// PictureEncoder turns pictures into a terminal's escape sequences. It is an interface so that a program
// with no pictures links no encoder.
type PictureEncoder interface {
	// Start begins again with pictures of which the terminal has nothing. Their areas are in the window's coordinates.
	Start(d tui.Display, pictures []tui.PlacedPicture)
	// Encode writes what has changed. It stops once it has written some bytes, and reports whether more is waiting.
	Encode(out *bytes.Buffer, maxBytes int) (more bool)
	// Erase removes any pictures that clearing the window would leave.
	Erase(out *bytes.Buffer)
}

// Pictures say whether and how a terminal is sent real pixels. The zero value sends none.
type Pictures struct {
	Encoder PictureEncoder
	// Forced, unless tui.NoGraphics, is used whatever the terminal says of itself.
	Forced tui.Graphics
}

// CellMeasurer is a Device that may know the size of a cell in pixels. It returns zero if it does not.
type CellMeasurer interface{ CellPixels() image.Point }

// graphicsState is what a terminal has said of its graphics, and what it has been sent.
type graphicsState struct {
	hasKitty, hasSixel bool
	reportedCell       image.Point
	// shown are the pictures on the screen, in the frame's coordinates.
	shown []tui.PlacedPicture
	// readyAt is the earliest time for the next write. owed is set if a write was put off.
	readyAt time.Duration
	owed    bool
}

// asksAboutGraphics is false inside tmux and the like. They would take the kitty query for a title, and
// they claim sixel whether or not the terminal around them has it.
func (t *terminal) asksAboutGraphics() bool {
	return t.env.Pictures.Encoder != nil && !t.env.Multiplexed && !t.env.isPrimitive() && !t.env.FewGlyphs
}

func (t *terminal) sendGraphicsQueries() {
	if t.asksAboutGraphics() {
		t.decoder.expectsGraphicsReply = true
		t.out.WriteString(kittyGraphicsQuery + sixelColorsQuery + cellSizeQuery)
	}
}

// chooseGraphics puts what is known by now into the display.
func (t *terminal) chooseGraphics() {
	_, lacksSequences := t.device.(CellConsole)
	if t.env.Pictures.Encoder == nil || lacksSequences {
		return
	}
	d, g := &t.display, &t.graphics
	d.Graphics, d.CellPixels = t.env.Pictures.Forced, g.reportedCell
	if device, measures := t.device.(CellMeasurer); measures && !isCellSize(d.CellPixels) {
		d.CellPixels = device.CellPixels()
	}
	switch {
	case d.Graphics != tui.NoGraphics && !isCellSize(d.CellPixels):
		d.CellPixels = vt340Cell
	case d.Graphics != tui.NoGraphics, !isCellSize(d.CellPixels), !t.asksAboutGraphics(), d.Colors == 0:
	case g.hasKitty:
		d.Graphics = tui.KittyGraphics
	case g.hasSixel:
		d.Graphics = tui.Sixel
	}
}

func isCellSize(size image.Point) bool { return size.In(image.Rect(2, 4, 128, 256)) }

// clearWindow blanks the window, pictures and all.
func (t *terminal) clearWindow() {
	t.erasePictures()
	t.screen.reset(t.display.Size)
}

func (t *terminal) erasePictures() {
	if g := &t.graphics; len(g.shown) > 0 {
		t.env.Pictures.Encoder.Erase(&t.out)
		g.shown, g.owed, g.readyAt = nil, false, 0
	}
}

// placePictures prepares for a frame's pictures, before its cells are painted. Only clearing the window
// removes a sixel from every kind of terminal.
func (t *terminal) placePictures(c *tui.Canvas) {
	g := &t.graphics
	if slices.Equal(c.Pictures, g.shown) && (len(g.shown) == 0 || c.Size == t.screen.frame) {
		return
	}
	if len(g.shown) > 0 {
		t.clearWindow()
	}
	g.shown = slices.Clone(c.Pictures)
	t.restartPictures(c.Size)
}

// restartPictures has the whole of each picture sent.
func (t *terminal) restartPictures(frame tui.Size) {
	if len(t.graphics.shown) == 0 {
		return
	}
	placed := slices.Clone(t.graphics.shown)
	for i := range placed {
		placed[i].X += (t.display.Cols - frame.Cols) / 2
		placed[i].Y += (t.display.Rows - frame.Rows) / 2
	}
	t.env.Pictures.Encoder.Start(t.display, placed)
}

// picturesDue is when pictures may next be sent. They wait for the terminal to answer the query that
// followed the last ones, so that they never pile up in a network's buffers or the terminal's own.
func (t *terminal) picturesDue() time.Duration {
	if q := &t.queries; q.rounds > 0 && q.unanswered > 0 {
		return max(t.graphics.readyAt, q.askedAt+silenceLimit)
	}
	return t.graphics.readyAt
}

// showPictures sends what has changed in the pictures, unless it is too soon.
func (t *terminal) showPictures(due time.Duration) {
	g, began := &t.graphics, t.clock.now()
	g.owed = len(g.shown) > 0
	if !g.owed || began < due {
		return
	}
	maxBytes := localPictureBytes
	if t.env.Remote {
		maxBytes = remotePictureBytes
	}
	before := t.out.Len()
	g.owed = t.env.Pictures.Encoder.Encode(&t.out, maxBytes)
	if t.out.Len() == before {
		return
	}
	g.readyAt = began + max(pictureInterval, (1+restFactor)*(t.clock.now()-began))
	if t.queries.rounds > 0 {
		t.endRound()
	}
}

// takeGraphicsAnswer records an answer about graphics.
func (t *terminal) takeGraphicsAnswer(e event) {
	switch g := &t.graphics; e.kind {
	case attributesReport:
		g.hasSixel = e.value == sixelAttribute
	case kittyGraphicsReport:
		g.hasKitty = true
	case sixelColorsReport:
		t.display.SixelColors = cmp.Or(e.value, t.display.SixelColors)
	case cellSizeReport:
		g.reportedCell = e.size
	default:
		return
	}
	t.chooseGraphics()
}

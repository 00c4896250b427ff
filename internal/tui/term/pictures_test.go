package term_test

import (
	"bytes"
	"fmt"
	"image"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"tetris/internal/testkit/termtest"
	"tetris/internal/tui"
	"tetris/internal/tui/term"
)

// The answers of terminals to the queries about graphics.
const (
	hasKitty   = "\x1b_Gi=31;OK\x1b\\"
	lacksKitty = "\x1b_Gi=31;ENOTSUPPORTED:no\x1b\\"
	hasSixel   = "\x1b[?63;1;2;4;6;9;15;22c"
	cellSize   = "\x1b[6;18;9t"
)

// gallery is a scene with a picture, if the terminal has graphics. It is also the encoder, and notes what that is asked.
type gallery struct {
	termtest.KeyLog
	display tui.Display
	calls   []string
}

func (g *gallery) Layout(d tui.Display) tui.Size {
	g.display = d
	return tui.Size{Cols: 20, Rows: 6}
}

func (g *gallery) Draw(c *tui.Canvas) {
	if g.display.Graphics != tui.NoGraphics {
		c.Place(tui.Rect(1, 1, 4, 2), nil)
	}
}

func (g *gallery) Start(_ tui.Display, pictures []tui.PlacedPicture) {
	g.calls = append(g.calls, fmt.Sprint("start at ", pictures[0].X, ",", pictures[0].Y))
}

func (*gallery) Encode(*bytes.Buffer, int) bool { return false }

func (g *gallery) Erase(*bytes.Buffer) { g.calls = append(g.calls, "erase") }

func showGallery(t *testing.T, variables string, forced tui.Graphics, answers string) (*gallery, *termtest.Device, *termtest.Running) {
	t.Helper()
	g, device, env := new(gallery), termtest.NewDevice(t, 40, 10), termtest.Env(variables)
	env.Pictures = term.Pictures{Encoder: g, Forced: forced}
	running := termtest.Run(t, device, env, g)
	device.Type(answers)
	pass(time.Second)
	return g, device, running
}

func TestGraphicsAreChosenByTheTerminalsAnswers(t *testing.T) {
	const plain, inTmux = "TERM=xterm-256color", "TERM=tmux-256color TMUX=1"
	for name, c := range map[string]struct {
		variables, answers string
		forced, want       tui.Graphics
	}{
		"no answer":          {variables: plain},
		"kitty":              {variables: plain, answers: hasKitty + cellSize, want: tui.KittyGraphics},
		"sixel":              {variables: plain, answers: lacksKitty + cellSize + hasSixel, want: tui.Sixel},
		"both":               {variables: plain, answers: hasKitty + cellSize + hasSixel, want: tui.KittyGraphics},
		"no size of a cell":  {variables: plain, answers: hasSixel},
		"a cell of no size":  {variables: plain, answers: "\x1b[6;0;0t" + hasSixel},
		"sixel inside tmux":  {variables: inTmux, answers: cellSize + hasSixel},
		"no colour":          {variables: plain + " NO_COLOR=1", answers: hasKitty + cellSize},
		"forced inside tmux": {variables: inTmux, forced: tui.Sixel, want: tui.Sixel},
	} {
		synctest.Test(t, func(t *testing.T) {
			g, _, _ := showGallery(t, c.variables, c.forced, c.answers)
			if keys := g.Take(); g.display.Graphics != c.want || keys != nil {
				t.Errorf("%s: the graphics are %d, want %d, and the keys are %q", name, g.display.Graphics, c.want, keys)
			}
			if c.want != tui.NoGraphics && c.forced == tui.NoGraphics && g.display.CellPixels != image.Pt(9, 18) {
				t.Errorf("%s: a cell is %v", name, g.display.CellPixels)
			}
		})
	}
}

func TestAPictureIsErasedAtAResizeAndOnTheWayOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, device, running := showGallery(t, "TERM=xterm-256color", tui.NoGraphics, hasKitty+cellSize)
		device.Resize(60, 20)
		pass(time.Second)
		device.Type("\x03")
		pass(time.Second)
		want := []string{"start at 11,3", "erase", "start at 21,8", "erase"}
		if !running.Ended() || !device.Restored() || !slices.Equal(slices.Compact(g.calls), want) {
			t.Errorf("the encoder was asked %q, want %q", g.calls, want)
		}
	})
}

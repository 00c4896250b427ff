// Package export turns a replay into something to share: a picture, an animation,
// a terminal recording, statistics or a fumen.
package export

import (
	"fmt"

	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/tui"
)

// Options say what is shown, and how.
type Options struct {
	Look draw.Look
	// From and Until bound the part of the game. Until may be past its end.
	From, Until play.Time
	// Speed multiplies the pace, and is above 0.
	Speed float64
	// Progress, unless nil, is told at each frame what fraction is done. An error from
	// it ends the export.
	Progress func(done float64) error
}

// Export is a replay that has been verified.
type Export struct {
	Options
	playback *match.Playback
}

// New refuses a replay whose claims do not follow from its moves.
func New(r *replay.Replay, o Options) (*Export, error) {
	if _, err := match.Verify(r); err != nil {
		return nil, err
	}
	p := match.NewPlayback(r)
	if o.From > p.End {
		return nil, fmt.Errorf("%s lasts only %.3f seconds", r.Path, p.End.Duration().Seconds())
	}
	o.Until = min(o.Until, p.End)
	return &Export{Options: o, playback: p}, nil
}

// display is the terminal that is drawn for. It holds the largest layouts.
var display = tui.Display{Size: tui.Size{Cols: 200, Rows: 60}, Colors: 256, HalfBlock: 1}

func (e *Export) size() tui.Size { return draw.Size(e.playback.Game, display) }

// drawAt moves to a time and returns the screen.
func (e *Export) drawAt(t play.Time) *tui.Canvas {
	e.playback.Seek(t)
	state := e.playback.Clone()
	if t >= e.Until { // the last frame stays, so no flash may hide its field
		for i := range state.Seats {
			state.Seats[i].LastClear.Rows = 0
		}
	}
	c := tui.NewCanvas(e.size(), display)
	draw.Board{State: &state, Look: e.Look, Bare: true}.Draw(c)
	return c
}

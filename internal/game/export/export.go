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
	// Speed is the playback speed, where 1 is real time. It must be above 0.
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
	// Effects would flicker in a fast game.
	o.Until, o.Look.Scale, o.Look.Effects = min(o.Until, p.End), 1, o.Look.Effects && o.Speed <= 1
	return &Export{Options: o, playback: p}, nil
}

// display is the imaginary terminal that exports are drawn for. It is large enough for every layout.
var display = tui.Display{Size: tui.Size{Cols: 200, Rows: 60}, Colors: 256, HalfBlock: 1}

func (e *Export) size() tui.Size { return draw.Size(e.playback.Game, e.Look, display) }

// end returns the time of the last frame. For a game that has ended, that is after its final effects.
func (e *Export) end() play.Time {
	if e.Look.Effects && e.Until == e.playback.End && e.playback.Replay.Finished() {
		return e.Until + draw.FinalEffectsTime
	}
	return e.Until
}

// viewAt seeks to a time, and returns the view of the game then.
func (e *Export) viewAt(t play.Time) draw.GameView {
	e.playback.Seek(min(t, e.Until))
	view := draw.GameView{State: &e.playback.State, Look: e.Look, SinceStop: max(t-e.Until, 0), HideKeys: true, Viewer: e.ownSeat()}
	view.Look.Effects = view.Look.Effects && t < e.end() // The last frame stays in view, so it has no effects.
	return view
}

// drawAt seeks to a time and returns the screen. Set flat if the screen is to become a picture.
func (e *Export) drawAt(t play.Time, flat bool) *tui.Canvas {
	view, c := e.viewAt(t), tui.NewCanvas(e.size(), display)
	view.Look.Flat = flat
	place := view.Draw(c)
	if t >= e.end() && view.State.Ended() && view.State.Game.Mode.IsMatch() {
		c.Dialog(place, draw.MatchResult(&c.Display, view.State))
	}
	return c
}

func (e *Export) ownSeat() int {
	seat, _ := e.playback.Replay.OwnSeat()
	return seat
}

package screen

import (
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/tui"
)

const seekStep = 5 * play.Second

// watch is the screen that plays a replay.
type watch struct {
	dial
	app      *App
	playback *match.Playback
	warning  draw.Warning
	// review is nil until the player asks for one.
	review     *review
	help, left bool
}

// Watch plays a replay.
func (a *App) Watch(now time.Duration, r *replay.Replay) {
	w := &watch{app: a, playback: match.NewPlayback(r), dial: newDial(now)}
	if _, err := match.Verify(r); err != nil {
		w.warning = draw.Warning{Brief: "This replay does not verify", Full: "This replay does not verify: " + err.Error()}
	} else if r.Cut {
		const brief = "This replay is cut short"
		w.warning = draw.Warning{Brief: brief, Full: brief + ", and plays as far as it goes."}
	}
	a.push(w)
}

// Review is Watch with the bot's verdict on the game.
func (a *App) Review(now time.Duration, r *replay.Replay) {
	a.Watch(now, r)
	a.top().(*watch).startReview()
}

// watchOwnReplay plays the game that has just ended.
func (g *game) watchOwnReplay(now time.Duration) {
	if r, err := g.recording.Replay(); err == nil { // else its file has been removed
		g.app.Watch(now, r)
	}
}

func (w *watch) seek(t play.Time) {
	if w.review != nil && (t != w.playback.Millis() || !w.paused) {
		w.review.shown = nil
	}
	w.playback.Seek(t)
	w.set(w.playback.Millis())
}

// Advance implements tui.Scene.
func (w *watch) Advance(now time.Duration) {
	if w.now = now; !w.paused {
		w.playback.Seek(w.target())
	}
}

// Deadline implements tui.Scene.
func (w *watch) Deadline() time.Duration {
	p := w.playback
	switch {
	case w.review != nil && !w.review.ready && (w.paused || p.AtEnd()):
		return w.now + progressEvery
	case p.AtEnd():
		return tui.Never
	}
	// The bar under the board counts seconds.
	return w.when(min(p.Due(), draw.NextRedraw(&p.State), (p.Now()/play.Second+1)*play.Second))
}

// Key implements tui.Scene.
func (w *watch) Key(_ time.Duration, k tui.Key) {
	p, code := w.playback, k.Plain()
	switch {
	case k.Phase == tui.Release:
	case w.help && code != tui.Esc:
		w.help = !k.Struck()
	case code == tui.Left:
		w.seek(p.Now() - seekStep)
	case code == tui.Right:
		w.seek(p.Now() + seekStep)
	case code == ',' || code == '<':
		w.stepPiece(false)
	case code == '.' || code == '>':
		w.stepPiece(true)
	case code == 'n' || code == 'b':
		w.stepMistake(code == 'n')
	case k.Struck():
		w.command(code)
	}
}

func (w *watch) command(code tui.Code) {
	p := w.playback
	to := p.Millis()
	switch code {
	case tui.Esc, 'q':
		w.close()
	case tui.Home, 'r':
		to = 0
	case tui.End:
		to = p.End
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		to = p.End * play.Time(code-'0') / 10
	case '?':
		w.help, w.paused = true, true
	case 't', tui.Enter:
		w.takeOver()
	case 'v':
		w.startReview()
	default:
		if w.turn(code); code == tui.Space && p.AtEnd() {
			to, w.paused = 0, false
		}
	}
	w.seek(to)
}

func (w *watch) close() {
	if w.left = true; w.review != nil {
		w.review.cancelled.Store(true)
	}
}

// stepPiece pauses at the lock before or after this moment.
func (w *watch) stepPiece(forward bool) {
	p := w.playback
	w.paused = true
	if forward {
		w.seek(after(p.LockTimes, p.Millis(), p.End))
	} else {
		w.seek(before(p.LockTimes, p.Millis(), 0))
	}
}

// after returns the first of some sorted times that is later than t, or else last.
func after(times []play.Time, t, last play.Time) play.Time {
	if i, _ := slices.BinarySearch(times, t+1); i < len(times) {
		return times[i]
	}
	return last
}

// before returns the last that is earlier than t, or else first.
func before(times []play.Time, t, first play.Time) play.Time {
	if i, _ := slices.BinarySearch(times, t); i > 0 {
		return times[i-1]
	}
	return first
}

// takeOver starts a game from here. Esc comes back to the replay.
func (w *watch) takeOver() {
	if a := w.app; !w.playback.Ended() {
		w.paused = true
		m := match.TakeOver(w.playback, a.header(w.playback.Game))
		a.Continue(m, a.Replays.Record(m))
	}
}

// Done implements tui.Scene.
func (w *watch) Done() bool { return w.left }

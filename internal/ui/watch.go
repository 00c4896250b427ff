package ui

import (
	"slices"
	"time"

	"tetris/internal/match"
	"tetris/internal/play"
	"tetris/internal/replay"
	"tetris/internal/term"
	"tetris/internal/ui/board"
	"tetris/internal/ui/view"
)

const (
	seekStep = 5 * play.Second
	// shortestFrame keeps a fast replay from drawing more than anyone can see.
	shortestFrame = 15 * time.Millisecond
)

// speeds are in quarters of real time.
var speeds = [...]struct {
	quarters play.Time
	name     string
}{{1, "1/4"}, {2, "1/2"}, {4, "x1"}, {8, "x2"}, {16, "x4"}, {32, "x8"}, {64, "x16"}}

const normalSpeed = 2

// watch is the screen that plays a replay.
type watch struct {
	app      *App
	playback *match.Playback
	warning  view.Warning

	speed  int
	paused bool
	// The replay was at from when the clock read since.
	from       play.Time
	since, now time.Duration
	help, left bool
}

// Watch plays a replay.
func (a *App) Watch(now time.Duration, r *replay.Replay) {
	w := &watch{app: a, playback: match.NewPlayback(r), speed: normalSpeed, since: now, now: now}
	if _, err := match.Verify(r); err != nil {
		w.warning = view.Warning{Brief: "This replay does not verify", Full: "This replay does not verify: " + err.Error()}
	} else if r.Cut {
		const brief = "This replay is cut short"
		w.warning = view.Warning{Brief: brief, Full: brief + ", and plays as far as it goes."}
	}
	a.push(w)
}

// watchOwnReplay plays the game that has just ended.
func (g *game) watchOwnReplay(now time.Duration) {
	if r, err := g.recording.Replay(); err == nil { // else its file has been removed
		g.app.Watch(now, r)
	}
}

func (w *watch) seek(t play.Time) {
	w.playback.Seek(t)
	w.from, w.since = w.playback.Millis(), w.now
}

// Advance implements term.Scene.
func (w *watch) Advance(now time.Duration) {
	if w.now = now; !w.paused {
		w.playback.Seek(w.from + play.TimeOf(now-w.since)*speeds[w.speed].quarters/4)
	}
}

// Deadline implements term.Scene.
func (w *watch) Deadline() time.Duration {
	p := w.playback
	if w.paused || p.AtEnd() {
		return term.Never
	}
	// The bar under the board counts seconds.
	next := min(p.Due(), board.NextRedraw(&p.State), (p.Now()/play.Second+1)*play.Second)
	return max(w.since+((next-w.from)*4/speeds[w.speed].quarters).Duration(), w.now+shortestFrame)
}

// Key implements term.Scene.
func (w *watch) Key(_ time.Duration, k term.Key) {
	p, code := w.playback, k.Plain()
	switch {
	case k.Phase == term.Release:
	case w.help && code != term.Esc:
		w.help = !k.Struck()
	case code == term.Left:
		w.seek(p.Now() - seekStep)
	case code == term.Right:
		w.seek(p.Now() + seekStep)
	case code == ',' || code == '.':
		w.stepPiece(code == '.')
	case k.Struck():
		w.command(code)
	}
}

func (w *watch) command(code term.Code) {
	p := w.playback
	switch code {
	case term.Esc, 'q':
		w.left = true
	case term.Space, 's', 'p':
		if p.AtEnd() {
			w.paused = true
			p.Seek(0)
		}
		w.paused = !w.paused
	case term.Up, '+', '=':
		w.speed = min(w.speed+1, len(speeds)-1)
	case term.Down, '-':
		w.speed = max(w.speed-1, 0)
	case term.Home, 'r':
		p.Seek(0)
	case term.End:
		p.Seek(p.End)
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		p.Seek(p.End * play.Time(code-'0') / 10)
	case '?':
		w.help, w.paused = true, true
	case 't', term.Enter:
		w.takeOver()
	}
	w.seek(p.Millis())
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

// Pause implements term.Scene.
func (w *watch) Pause(time.Duration) { w.paused = true }

// Done implements term.Scene.
func (w *watch) Done() bool { return w.left }

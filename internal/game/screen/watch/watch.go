// Package watch is the screen that plays a replay, and shows the bot's review of it.
package watch

import (
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

const seekStep = 5 * play.Second

// Host is what the screen needs of the program.
type Host interface {
	screen.Host
	screen.Revealer
	TakeOver(p *match.Playback, done func(error))
}

// Prepared is a replay that has been run through and checked.
type Prepared struct {
	playback *match.Playback
	warning  draw.Warning
}

// Prepare plays a replay through and verifies it. That can take seconds, so it must not run on a
// terminal's goroutine.
func Prepare(r *replay.Replay) Prepared {
	p := Prepared{playback: match.NewPlayback(r)}
	if _, err := match.Verify(r); err != nil {
		p.warning = draw.Warning{Brief: "This replay does not verify", Full: fmt.Sprintf("This replay does not verify: %v", err)}
	} else if r.Cut {
		p.warning = draw.Warning{Brief: "This replay is cut short", Full: "This replay is cut short, and plays as far as it goes."}
	}
	return p
}

// Screen implements tui.Scene.
type Screen struct {
	Prepared
	host  Host
	clock screen.PlaybackClock
	// review is nil until the player asks for a review.
	review     *verdict
	help, done bool
	// refusal is why the review has not started. It is shown until the next key.
	refusal error
}

// New starts playing a replay, or reviewing it.
func New(host Host, p Prepared, withReview bool) *Screen {
	s := &Screen{Prepared: p, host: host, clock: screen.NewPlaybackClock(host.Now())}
	if withReview {
		s.startReview()
	}
	return s
}

func (s *Screen) seek(t play.Time) {
	if s.review != nil && (t != s.playback.Millis() || !s.clock.Paused) {
		s.review.shown = nil
	}
	s.playback.Seek(t)
	s.clock.Set(s.playback.Millis())
}

// Advance implements tui.Scene.
func (s *Screen) Advance(now time.Duration) {
	s.clock.Now = now
	if !s.clock.Paused {
		s.playback.Seek(s.clock.GameTime())
	}
}

// Deadline implements tui.Scene.
func (s *Screen) Deadline() time.Duration {
	p := s.playback
	switch {
	case s.review != nil && !s.review.ready && (s.clock.Paused || p.AtEnd()):
		return s.clock.Now + progressEvery
	case p.AtEnd():
		return s.clock.WallTime(s.gameView().NextRedraw())
	}
	// The seek bar shows seconds.
	return s.clock.WallTime(min(p.Due(), s.gameView().NextRedraw(), (p.Now()/play.Second+1)*play.Second))
}

// Key implements tui.Scene.
func (s *Screen) Key(_ time.Duration, k tui.Key) {
	p, code := s.playback, k.PlainCode()
	if k.WentDown() {
		s.refusal = nil
	}
	switch {
	case k.Phase == tui.Release:
	case s.help && code != tui.Esc:
		s.help = !k.WentDown()
	case s.showsMistake() && (code == tui.Left || code == ',' || code == '<'):
		s.review.stepLines(-1)
	case s.showsMistake() && (code == tui.Right || code == '.' || code == '>'):
		s.review.stepLines(1)
	case code == tui.Left:
		s.seek(p.Now() - seekStep)
	case code == tui.Right:
		s.seek(p.Now() + seekStep)
	case code == ',' || code == '<':
		s.stepPiece(false)
	case code == '.' || code == '>':
		s.stepPiece(true)
	case code == 'n' || code == 'b':
		s.stepMistake(code == 'n')
	case k.WentDown():
		s.command(code)
	}
}

func (s *Screen) command(code tui.Code) {
	p := s.playback
	to := p.Millis()
	switch code {
	case tui.Esc, 'q':
		s.done = true
	case tui.Home, 'r':
		to = 0
	case tui.End:
		to = p.End
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		to = p.End * play.Time(code-'0') / 10
	case '?':
		s.help, s.clock.Paused = true, true
	case 't', tui.Enter:
		s.takeOver()
	case 'v':
		s.askForReview()
	default:
		s.clock.Key(code)
		if code == tui.Space && p.AtEnd() {
			to, s.clock.Paused = 0, false
		}
	}
	s.seek(to)
}

// Pause implements tui.Scene.
func (s *Screen) Pause(time.Duration) { s.clock.Paused = true }

// Close implements screen.Closer.
func (s *Screen) Close() {
	if s.review != nil {
		s.review.cancel()
	}
}

// stepPiece pauses at the next or the previous lock, or else at that end of the replay.
func (s *Screen) stepPiece(forward bool) {
	p := s.playback
	stops := slices.Concat([]play.Time{0}, p.LockTimes, []play.Time{p.End})
	next, _ := slices.BinarySearch(stops, p.Millis()+1)
	first, _ := slices.BinarySearch(stops, p.Millis())
	s.clock.Paused = true
	if forward {
		s.seek(stops[min(next, len(stops)-1)])
	} else {
		s.seek(stops[max(first-1, 0)])
	}
}

// takeOver starts a game from here. Esc comes back to the replay.
func (s *Screen) takeOver() {
	if s.playback.Ended() {
		return
	}
	s.clock.Paused = true
	s.host.TakeOver(s.playback, func(err error) {
		if err != nil {
			const brief = "This game cannot be taken over now"
			s.warning = draw.Warning{Brief: brief, Full: brief + ": " + err.Error()}
		}
	})
}

// Done implements tui.Scene.
func (s *Screen) Done() bool { return s.done }

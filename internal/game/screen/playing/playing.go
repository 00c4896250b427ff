// Package playing is the screen on which any mode is played, alone or in a room. It gives keys to a
// screen.Controller, handles the pause and the end, and draws the game.
package playing

import (
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/internal/tui"
)

const (
	// After a game ends, keys are ignored for ignoreAfterEnd, so that a last frantic key does not
	// answer "Play again?".
	ignoreAfterEnd = 500 * time.Millisecond
	// ignoreAfterDuel is longer, because the winner at a shared keyboard is still pressing keys, Enter
	// and W among them.
	ignoreAfterDuel = 1500 * time.Millisecond
)

// Host is what the screen needs of the program.
type Host interface {
	screen.Host
	screen.Watcher
	Records() *records.Book
	Review(load func() (*replay.Replay, error), failed func(error))
	Play(mode.Game)
	Menu()
	// Crowded is true on a server that is too busy to draw effects.
	Crowded() bool
	// IsGuest is true on a server for a player with no key, whose games are not kept.
	IsGuest() bool
}

// Screen implements tui.Scene.
type Screen struct {
	host    Host
	session *session.Session
	layout  layout
	// controllers has one controller for each person at the keyboard.
	controllers []*screen.Controller

	now time.Duration
	// endedAt is when the game ended, and goAt is when the countdown will end. Either may be
	// tui.Never.
	endedAt, goAt            time.Duration
	help, done, offersResume bool
	// previewedAt is the game time at which a countdown last showed the field, or play.Never. A second
	// countdown at the same game time hides the field. Pausing again and again would otherwise give
	// time to think.
	previewedAt         play.Time
	countdownHidesField bool
	// notice is shown in the current pause, and forgotten when the pause ends.
	notice string
}

// New returns the screen for a session. A notice, if any, is shown in its first pause.
func New(host Host, game *session.Session, notice string) *Screen {
	m := game.Match
	s := &Screen{
		host: host, session: game,
		now: host.Now(), endedAt: tui.Never, goAt: tui.Never, previewedAt: play.Never, notice: notice,
	}
	s.layout, s.controllers = layouts[m.Game.Mode.Layout](s), s.newControllers()
	switch {
	case m.Past != nil:
	case s.sharesKeyboard(): // Both players must find their keys first.
		s.showHelp(s.now)
	default:
		s.begin(s.now)
	}
	return s
}

// OfferResume makes the screen say, until a piece locks, that an earlier game can be resumed.
func (s *Screen) OfferResume() { s.offersResume = true }

// Key implements tui.Scene.
func (s *Screen) Key(now time.Duration, k tui.Key) {
	s.now = now
	m := s.session.Match
	wasOver, command := m.Over(), screen.Unbound
	for _, controller := range s.controllers {
		bound := controller.Key(now, k)
		if bound != screen.Unbound {
			command = bound
		}
	}
	switch {
	case k.Phase == tui.Release || k.Phase == tui.Repeat:
	case k.IsModifier() && (wasOver || m.Paused()): // Shift and Ctrl do not count as "any key".
	case wasOver:
		s.keyAfterEnd(now, k.PlainCode(), command)
	default:
		s.keyInGame(now, k.PlainCode(), command)
	}
	s.noteEnd(now)
}

// keyInGame handles the keys that are not moves.
func (s *Screen) keyInGame(now time.Duration, code tui.Code, command config.Command) {
	switch paused := s.showsPause(); {
	case s.controllers[0].InputMethodOn():
		s.help, s.notice = false, tui.InputMethodAdvice
		s.pauseAndRelease(now)
	case code == tui.Esc:
		s.leave(now)
	case command == config.Restart:
		s.restart(now)
	case command == config.Menu:
		s.openMenu(now)
	case code == '?' && command == screen.Unbound && (!paused || !s.help && s.hasPlayerKeys()):
		s.showHelp(now)
	case paused:
		s.endPause(now)
	case command == config.Pause:
		s.pause(now)
	case command == config.Hint:
		s.session.AskHint(s.previews())
	case command == config.PerfectClear && s.offers(command):
		s.session.AskPerfectClear(s.previews())
	}
}

func (s *Screen) keyAfterEnd(now time.Duration, code tui.Code, command config.Command) {
	noReplay := func(error) {} // A game without a move has no replay to show.
	switch since := now - s.endedAt; {
	case s.session.Match.Ended() && since < ignoreAfterEnd:
	case s.sharesKeyboard() && since < ignoreAfterDuel && code != tui.Esc:
	case code == tui.Esc, code == 'n':
		s.leave(now)
	case command == config.Restart, code == 'y', code == tui.Enter:
		s.restart(now)
	case command == config.Menu:
		s.openMenu(now)
	case code == 'w' && s.hasPlayerKeys():
		s.host.Watch(s.session.Replay(), noReplay)
	case code == 'v' && s.hasPlayerKeys():
		s.host.Review(s.session.Replay(), noReplay)
	}
}

// showsPause reports whether the game waits for a key. During a countdown it is paused, but does not wait.
func (s *Screen) showsPause() bool { return s.session.Match.Paused() && !s.inCountdown() }

// pause stops the game, or its countdown. Held keys stay held.
func (s *Screen) pause(now time.Duration) {
	s.goAt = tui.Never
	s.session.Pause(now)
}

// pauseAndRelease pauses the game, and lets go of every key.
func (s *Screen) pauseAndRelease(now time.Duration) {
	s.goAt = tui.Never
	s.session.Leave(now)
}

func (s *Screen) showHelp(now time.Duration) {
	s.help = true
	s.pause(now)
}

func (s *Screen) restart(now time.Duration) {
	s.session.GiveUp(now)
	s.host.Play(s.session.Match.Game.WithNewestRules())
}

func (s *Screen) openMenu(now time.Duration) {
	s.pauseAndRelease(now)
	s.host.Menu()
}

func (s *Screen) leave(now time.Duration) {
	s.pauseAndRelease(now)
	s.done = true
}

func (s *Screen) noteEnd(now time.Duration) {
	if s.session.Match.Over() {
		s.endedAt = min(s.endedAt, now)
	}
}

// Advance implements tui.Scene.
func (s *Screen) Advance(now time.Duration) {
	s.now = now
	s.advanceCountdown(now)
	s.session.Advance(now)
	s.noteEnd(now)
}

// Deadline implements tui.Scene.
func (s *Screen) Deadline() time.Duration {
	switch _, bannerEnds := s.banner(); {
	case s.inCountdown():
		return bannerEnds
	case s.session.Match.Over():
		return s.deadlineAfterEnd()
	}
	return s.session.Deadline(s.gameView().NextRedraw())
}

// Pause implements tui.Scene.
func (s *Screen) Pause(now time.Duration) {
	s.pauseAndRelease(now)
	s.noteEnd(now)
}

// Done implements tui.Scene.
func (s *Screen) Done() bool { return s.done }

// Reopen undoes Done, for going back to a game that was left.
func (s *Screen) Reopen() { s.done = false }

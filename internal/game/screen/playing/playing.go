// Package playing is the screen on which any mode is played. It turns keys into a
// session's actions, and draws the session.
package playing

import (
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/records"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/game/session"
	"tetris/internal/tui"
)

const (
	// After a game ends, keys are ignored for ignoreAfterEnd, so that a last frantic
	// one does not answer "Play again?".
	ignoreAfterEnd = 500 * time.Millisecond
	// ignoreAfterDuel is longer: the winner is still playing, and with Enter and W.
	ignoreAfterDuel = 1500 * time.Millisecond
)

// Host is what the screen needs of the program.
type Host interface {
	screen.Host
	screen.Watcher
	Records() *records.Book
	Play(mode.Game)
	Menu()
}

// Screen implements tui.Scene.
type Screen struct {
	host    Host
	session *session.Session
	layout  layout
	// endedAt is when the game ended, or tui.Never.
	endedAt    time.Duration
	help, left bool
	// notice is shown in the pause that it came with.
	notice string
}

// New returns the screen for a session. A notice, if any, is shown in its first pause.
func New(host Host, game *session.Session, notice string) *Screen {
	s := &Screen{host: host, session: game, endedAt: tui.Never, notice: notice}
	s.layout = layouts[game.Match.Game.Mode.Layout](s)
	if s.sharesKeyboard() && game.Match.Past == nil { // both must find their keys first
		s.showHelp(host.Now())
	}
	return s
}

// Key implements tui.Scene.
func (s *Screen) Key(now time.Duration, k tui.Key) {
	switch {
	case k.Phase == tui.Release:
		// By Code, not Plain: a key must come up even if Ctrl went down meanwhile.
		s.act(now, s.bindingOf(k.Code), k.Phase)
	case k.Phase == tui.Repeat: // the game repeats held keys itself
	case s.session.Match.Over():
		s.keyAfterEnd(now, k.Plain())
	default:
		s.keyInGame(now, k)
	}
	s.noteEnd(now)
}

func (s *Screen) keyInGame(now time.Duration, k tui.Key) {
	code, paused := k.Plain(), s.session.Match.Paused()
	switch b := s.bindingOf(code); {
	case k.Composed && b.command == unbound:
		s.help, s.notice = false, tui.InputMethodAdvice
		s.session.Leave(now)
	case code == tui.Esc:
		s.leave(now)
	case b.command == config.Restart:
		s.restart(now)
	case b.command == config.Menu:
		s.openMenu(now)
	case code == '?' && (!paused || !s.help && s.hasPlayerKeys()):
		s.showHelp(now)
	case paused:
		s.help, s.notice = false, ""
		s.session.Continue(now)
	case b.command == config.Pause:
		s.session.Pause(now)
	case b.command == config.Hint:
		s.session.AskHint(s.layout.previews())
	default:
		s.act(now, b, k.Phase)
	}
}

func (s *Screen) keyAfterEnd(now time.Duration, code tui.Code) {
	switch b, since := s.bindingOf(code), now-s.endedAt; {
	case s.session.Match.Ended() && since < ignoreAfterEnd:
	case s.sharesKeyboard() && since < ignoreAfterDuel && code != tui.Esc:
	case code == tui.Esc, code == 'n':
		s.leave(now)
	case b.command == config.Restart, code == 'y', code == tui.Enter:
		s.restart(now)
	case b.command == config.Menu:
		s.openMenu(now)
	case code == 'w' && s.hasPlayerKeys():
		s.host.Watch(s.session.Replay(), func(error) {}) // a game that the format cannot hold has none
	}
}

// act is where a key becomes a move.
func (s *Screen) act(now time.Duration, b binding, phase tui.Phase) {
	action, isMove := b.command.Action()
	press, holdable := action.Pressed()
	switch {
	case !isMove:
	case phase == tui.Release:
		s.session.Release(now, b.seat, action)
	case phase == tui.Press && holdable:
		s.session.Act(now, b.seat, press)
	default:
		s.session.Act(now, b.seat, action)
	}
}

func (s *Screen) showHelp(now time.Duration) {
	s.help = true
	s.session.Pause(now)
}

func (s *Screen) restart(now time.Duration) {
	s.session.GiveUp(now)
	s.host.Play(s.session.Match.Game)
}

func (s *Screen) openMenu(now time.Duration) {
	s.session.Leave(now)
	s.host.Menu()
}

func (s *Screen) leave(now time.Duration) {
	s.session.Leave(now)
	s.left = true
}

func (s *Screen) noteEnd(now time.Duration) {
	if s.session.Match.Over() {
		s.endedAt = min(s.endedAt, now)
	}
}

// Advance implements tui.Scene.
func (s *Screen) Advance(now time.Duration) {
	s.session.Advance(now)
	s.noteEnd(now)
}

// Deadline implements tui.Scene.
func (s *Screen) Deadline() time.Duration {
	return s.session.Deadline(draw.NextRedraw(&s.session.Match.State))
}

// Pause implements tui.Scene.
func (s *Screen) Pause(now time.Duration) {
	s.session.Leave(now)
	s.noteEnd(now)
}

// Done implements tui.Scene.
func (s *Screen) Done() bool { return s.left }

// Reopen undoes Done, for going back to a game that was left.
func (s *Screen) Reopen() { s.left = false }

// Summary is the line to leave on the terminal.
func (s *Screen) Summary() string { return s.layout.summary() }

// outcome is the heading of a game that is over.
func (s *Screen) outcome() string {
	if s.session.Match.Closed == replay.Full {
		return "THE REPLAY IS FULL"
	}
	return draw.Outcome(s.session.Match.Player())
}

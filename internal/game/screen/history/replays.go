package history

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/match"
	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/report"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

// Actions are the ways on from the list of replays.
type Actions struct {
	Watch  func(now time.Duration, r *replay.Replay)
	Resume func(replaystore.File) error
	// Export writes a replay as a GIF and returns its path. It runs in the background,
	// and tells progress what fraction is done.
	Export func(r *replay.Replay, progress func(done float64)) (string, error)
}

// Replays is the list of recorded games.
type Replays struct {
	menu.Screen
	options Options
	actions Actions
	zone    *time.Location

	games  []replaystore.Summary
	loaded bool
	// stale is set under a replay, which may be taken over as a new game.
	stale bool
	list  menu.List
	// news and trouble are shown until the next key, and busy until a job is done.
	news, trouble, busy string
}

// NewReplays returns the list, and starts reading it.
func NewReplays(o Options, actions Actions) *Replays {
	s := &Replays{options: o, actions: actions, zone: time.Local}
	s.load()
	return s
}

func (s *Replays) load() {
	s.options.background(func() func() {
		games, err := s.options.Archive.Summaries()
		return func() {
			was, _ := s.selected()
			s.games, s.loaded = games, true
			s.list.Index = max(slices.IndexFunc(games, func(g replaystore.Summary) bool { return g.Path == was.Path }), 0)
			s.fail(err)
		}
	})
}

func (s *Replays) selected() (replaystore.Summary, bool) {
	if len(s.games) == 0 {
		return replaystore.Summary{}, false
	}
	return s.games[s.list.Index], true
}

func (s *Replays) fail(err error) {
	if err != nil {
		s.trouble = err.Error()
	}
}

// Deadline implements tui.Scene.
func (s *Replays) Deadline() time.Duration {
	if s.stale {
		return 0
	}
	return tui.Never
}

// Advance implements tui.Scene.
func (s *Replays) Advance(time.Duration) {
	if s.stale {
		s.stale = false
		s.load()
	}
}

// Key implements tui.Scene.
func (s *Replays) Key(now time.Duration, k tui.Key) {
	code := menu.Intent(k)
	if code == tui.Unnamed {
		return
	}
	s.news, s.trouble = "", ""
	s.list.Move(code, len(s.games))
	switch game, found := s.selected(); {
	case code == tui.Esc:
		s.Close()
	case !found:
	case code == tui.Enter:
		s.fail(s.watch(now, game))
	case code == 'r':
		s.fail(s.resume(game))
	case code == 'v':
		s.start("Verifying...", game, verify)
	case code == 'g':
		s.start(exporting, game, s.export)
	}
}

func (s *Replays) watch(now time.Duration, game replaystore.Summary) error {
	r, err := replay.Load(game.Path)
	if err == nil {
		s.stale = true
		s.actions.Watch(now, r)
	}
	return err
}

func (s *Replays) resume(game replaystore.Summary) error {
	switch {
	case game.Err != nil:
		return game.Err
	case !game.Resumable():
		return errors.New("only your own unfinished games can be resumed; watch this one and press T to take over")
	}
	err := s.actions.Resume(game.File)
	if err == nil {
		s.Close()
	}
	return err
}

// start runs a job on a replay, unless one is running.
func (s *Replays) start(busy string, game replaystore.Summary, job func(*replay.Replay) (news string, err error)) {
	if s.busy != "" {
		return
	}
	s.busy = busy
	s.options.background(func() func() {
		var news string
		r, err := replay.Load(game.Path)
		if err == nil {
			news, err = job(r)
		}
		return func() {
			if s.busy = ""; err == nil {
				s.news = news
			}
			s.fail(err)
		}
	})
}

const exporting = "Making the GIF..."

func (s *Replays) export(r *replay.Replay) (string, error) {
	shown := 0
	path, err := s.actions.Export(r, func(done float64) {
		if percent := int(100 * done); percent != shown {
			shown = percent
			s.options.Post(func() { s.busy = fmt.Sprintf("%s %d%%", exporting, percent) })
		}
	})
	return "Saved as " + path, err
}

func verify(r *replay.Replay) (string, error) {
	state, err := match.Verify(r)
	if err != nil {
		return "", err
	}
	return "This game is " + report.Verified(r, state.Result()), nil
}

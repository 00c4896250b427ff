package screen

import (
	"cmp"
	"fmt"
	"sync"
	"time"

	"tetris/internal/game/autoplay"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/internal/tui"
	"tetris/scores"
)

// This file is how games begin and are put away.

func (a *App) header(g mode.Game) replay.Header {
	return replay.Header{ID: scores.NewID(), Name: a.Name(a.Settings), Date: a.Today(), Game: g}
}

// Play starts a game, for which the App chooses the seed and the handling.
func (a *App) Play(now time.Duration, g mode.Game) {
	g.Setup.Seed, g.Handling = a.Seed(), a.Settings.Handling
	m := match.New(a.header(g), play.TimeOf(now))
	a.begin(m, a.Replays.Record(m))
	if a.game.twoPeople() { // both must find their keys first
		a.game.help = true
		m.Pause(play.TimeOf(now))
	}
	a.game.Advance(now)
}

// Resume goes on with the latest unfinished game, paused.
func (a *App) Resume() error {
	a.closer.Wait() // for the lock of a game just left
	m, recording, err := a.Replays.Resume()
	if err == nil {
		a.Continue(m, recording)
	}
	return err
}

// Continue goes on with a game from the archive, paused.
func (a *App) Continue(m *match.Match, recording *replaystore.Recording) {
	a.begin(m, recording)
	m.Leave(0) // the keys that were held then are not held now
}

func (a *App) begin(m *match.Match, recording *replaystore.Recording) {
	a.putAway()
	a.game = &game{app: a, match: m, recording: recording, endedAt: tui.Never}
	if m.Game.Bot > 0 {
		a.game.crew.Background = a.background
		a.game.crew.Seat(1, autoplay.Level(m.Game.Bot))
		if m.Past != nil {
			a.game.crew.Rejoin(m.Past)
		}
	}
	a.game.fetchBest()
	a.push(a.game)
}

// putAway saves the latest game, and closes its replay in the background.
func (a *App) putAway() {
	g := a.game
	if g == nil {
		return
	}
	a.Leave()
	a.remove(g)
	a.closer.close(g.recording, g.match.Ended())
	a.game = nil
}

// closer finishes recordings off the input path.
type closer struct {
	sync.WaitGroup
	mu   sync.Mutex
	used bool
	err  error
}

func (c *closer) close(r *replaystore.Recording, finished bool) {
	c.used = true
	c.Go(func() {
		err := r.Close(finished)
		c.mu.Lock()
		defer c.mu.Unlock()
		c.err = cmp.Or(c.err, err)
	})
}

// Leave pauses the game in progress and starts saving it, without waiting.
func (a *App) Leave() {
	if a.game != nil {
		a.game.Pause(a.now)
		a.game.save()
	}
}

// Close saves everything. It returns the line to leave on the terminal, if any,
// and what the player must be warned of.
func (a *App) Close() (summary string, warnings []string) {
	if a.Leave(); a.game != nil {
		summary = a.game.summary()
	}
	a.putAway()
	a.closer.Wait()
	a.animator.stop()
	warnings = a.Scores.close()
	if a.closer.err != nil {
		warnings = append(warnings, fmt.Sprintf("Replays are not being saved: %v", a.closer.err))
	} else if linked, sure := a.Scores.linked(); sure && a.closer.used {
		_ = a.Replays.Prune(linked) // what stays is tried again next time
	}
	return summary, warnings
}

package screen

import (
	"time"

	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/screen/history"
)

func (a *App) historyOptions() history.Options {
	return history.Options{Archive: a.Replays, Theme: a.Settings.Theme, Post: a.Post}
}

func (m *mainMenu) openStatistics(time.Duration) {
	m.app.push(history.NewStatistics(m.app.historyOptions()))
}

func (m *mainMenu) openReplays(time.Duration) {
	a, look := m.app, m.app.look(false)
	a.push(history.NewReplays(a.historyOptions(), history.Actions{
		Watch:  a.Watch,
		Resume: m.resumeFile,
		Export: func(r *replay.Replay, progress func(float64)) (string, error) {
			return a.animator.saveGIF(r, look, progress)
		},
	}))
}

// resumeFile goes on with a game chosen from the list.
func (m *mainMenu) resumeFile(f replaystore.File) error {
	a := m.app
	if g := a.game; g != nil && g.recording.Path == f.Path && !g.match.Ended() {
		m.goBack(a.now) // this process holds its lock
		return nil
	}
	a.closer.Wait() // for the lock of a game just left
	resumed, recording, err := replaystore.ResumeFile(f)
	if err == nil {
		m.stored = nil
		a.Continue(resumed, recording)
	}
	return err
}

package screen

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"tetris/internal/game/draw"
	"tetris/internal/game/export"
	"tetris/internal/game/replay"
)

// animator makes GIFs one at a time, on goroutines that it may end.
type animator struct {
	working sync.Mutex
	stopped atomic.Bool
}

// saveGIF writes into the current folder, or failing that beside the replay.
func (a *animator) saveGIF(r *replay.Replay, look draw.Look, progress func(float64)) (path string, err error) {
	a.working.Lock()
	defer a.working.Unlock()
	e, err := export.New(r, export.Options{Look: look, Until: r.End, Speed: 1, Progress: func(done float64) {
		if a.stopped.Load() {
			runtime.Goexit() // the export's deferred calls remove its draft
		}
		progress(done)
	}})
	if err != nil {
		return "", err
	}
	stem := strings.TrimSuffix(r.Path, replay.Extension)
	for _, stem := range [...]string{filepath.Base(stem), stem} {
		if path, err = filepath.Abs(unusedName(stem, ".gif")); err == nil {
			err = e.GIF(path)
		}
		if err == nil {
			break
		}
	}
	return path, err
}

// stop gives up the GIF being made, if any, and leaves nothing of it behind.
func (a *animator) stop() {
	a.stopped.Store(true)
	a.working.Lock()
	defer a.working.Unlock()
}

func unusedName(stem, extension string) string {
	name := stem + extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

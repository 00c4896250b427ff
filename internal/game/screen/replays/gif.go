package replays

import (
	"context"
	"path/filepath"
	"strings"

	"tetris/internal/game/draw"
	"tetris/internal/game/export"
	"tetris/internal/game/replay"
	"tetris/internal/safefile"
)

// saveGIF writes into the current folder, or failing that beside the replay. If ctx is
// cancelled, it leaves nothing behind.
func saveGIF(ctx context.Context, r *replay.Replay, look draw.Look, progress func(float64)) (path string, err error) {
	e, err := export.New(r, export.Options{Look: look, Until: r.End, Speed: 1, Progress: func(done float64) error {
		progress(done)
		return ctx.Err()
	}})
	if err != nil {
		return "", err
	}
	beside := strings.TrimSuffix(r.Path, replay.Extension) + ".gif"
	for _, name := range [...]string{filepath.Base(beside), beside} {
		if path, err = filepath.Abs(safefile.UnusedName(name)); err == nil {
			err = e.GIF(path)
		}
		if err == nil || ctx.Err() != nil {
			break
		}
	}
	return path, err
}

package sketch

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"
)

const pollEvery = 200 * time.Millisecond

// Watch calls load at once, and again whenever some files have changed and then stayed
// still, until ctx ends. It polls, since editors replace a file as often as they write to it.
func Watch(ctx context.Context, files func() []string, load func()) {
	loaded := stamp(files())
	load()
	ticker := time.NewTicker(pollEvery)
	defer ticker.Stop()
	for previous := loaded; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		current := stamp(files())
		if current == previous && current != loaded {
			loaded = current
			load()
		}
		previous = current
	}
}

// stamp changes when any of the files does.
func stamp(files []string) string {
	var out strings.Builder
	for _, path := range files {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintln(&out, path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return out.String()
}

package termtest

import (
	"sync"
	"time"

	"tetris/internal/tui"
)

// KeyLog is a scene that notes its keys and pauses. It is safe for concurrent use.
type KeyLog struct {
	mu   sync.Mutex
	seen []string
}

func (l *KeyLog) note(event string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.seen = append(l.seen, event)
}

// Take returns what has been noted since the last call.
func (l *KeyLog) Take() (seen []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	seen, l.seen = l.seen, nil
	return seen
}

// Key implements tui.Scene.
func (l *KeyLog) Key(_ time.Duration, k tui.Key) { l.note(k.String()) }

// Pause implements tui.Scene.
func (l *KeyLog) Pause(time.Duration) { l.note("pause") }

// Advance implements tui.Scene.
func (*KeyLog) Advance(time.Duration) {}

// Deadline implements tui.Scene.
func (*KeyLog) Deadline() time.Duration { return tui.Never }

// Layout implements tui.Scene.
func (*KeyLog) Layout(tui.Display) tui.Size { return tui.Size{Cols: 10, Rows: 1} }

// Draw implements tui.Scene.
func (*KeyLog) Draw(c *tui.Canvas) { c.Text(0, 0, "listening", tui.Plain) }

// Done implements tui.Scene.
func (*KeyLog) Done() bool { return false }

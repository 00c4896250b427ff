package background

import (
	"context"
	"time"
)

// Sleep waits for a time, and reports false if ctx was cancelled first.
func Sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

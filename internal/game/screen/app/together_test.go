package app

import (
	"testing"
	"time"

	"tetris/internal/game/mode"
)

// busyServer is a Server that is asked nothing else.
type busyServer struct {
	Server
	crowded bool
}

func (s *busyServer) Crowded() bool { return s.crowded }

func TestACrowdedServerDrawsAClockOnceASecond(t *testing.T) {
	p, server := playModern(t, mode.Zen, ""), new(busyServer)
	p.options.Server = server
	usual := p.Deadline()
	if server.crowded = true; usual != 100*ms || p.Deadline() != time.Second {
		t.Errorf("the next frame is at %v, and in a crowd at %v", usual, p.Deadline())
	}
}

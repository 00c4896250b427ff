package app

import (
	"testing"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/tui"
)

// busyServer is a Server that is asked nothing else.
type busyServer struct {
	Server
	crowded bool
}

func (s *busyServer) Crowded() bool   { return s.crowded }
func (*busyServer) IsGuest() bool     { return false }
func (*busyServer) PlaysAlone(string) {}

func TestACrowdedServerDrawsAClockOnceASecond(t *testing.T) {
	p, server := playModern(t, mode.Zen, ""), new(busyServer)
	p.options.Server = server
	usual := p.Deadline()
	server.crowded = true
	if usual != 100*ms || p.Deadline() != time.Second {
		t.Errorf("the next frame is at %v, and in a crowd at %v", usual, p.Deadline())
	}
}

func TestACrowdedServerDrawsNoEffects(t *testing.T) {
	afterADrop := func(crowded, effects bool) (frame string, wakes int) {
		p := playModern(t, mode.Zen, "")
		p.options.Server, p.settings.current.Effects = &busyServer{crowded: crowded}, effects
		p.tap(tui.Space)
		return p.canvas(compact).String(), p.runUntil(90 * ms)
	}
	plain, _ := afterADrop(false, false)
	if frame, wakes := afterADrop(false, true); frame == plain || wakes == 0 {
		t.Errorf("a drop has no trail, or %d frames follow it:\n%s", wakes, frame)
	}
	if frame, wakes := afterADrop(true, true); frame != plain || wakes != 0 {
		t.Errorf("in a crowd, %d frames follow\n%s", wakes, frame)
	}
}

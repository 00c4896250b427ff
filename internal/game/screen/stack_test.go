package screen

import (
	"testing"
	"time"

	"tetris/internal/tui"
)

type blank struct {
	Page
	closed, refreshed int
}

func (*blank) Key(time.Duration, tui.Key) {}
func (*blank) Draw(*tui.Canvas)           {}
func (b *blank) Close()                   { b.closed++ }
func (b *blank) Refresh()                 { b.refreshed++ }

func TestAnyScreenCanEndItself(t *testing.T) {
	var (
		s                   Stack
		bottom, middle, top blank
	)
	s.Push(&bottom)
	s.Push(&middle)
	s.Push(&top)
	middle.Leave()
	s.Advance(0)
	if s.Len() != 2 || middle.closed != 1 || bottom.refreshed != 0 {
		t.Fatalf("a covered screen: %d are left, and it was closed %d times", s.Len(), middle.closed)
	}
	top.Leave() // with no key
	s.Advance(0)
	if s.Top() != tui.Scene(&bottom) || bottom.refreshed != 1 {
		t.Fatalf("the top screen: %d are left, and the next was refreshed %d times", s.Len(), bottom.refreshed)
	}
	bottom.Leave()
	s.Pause(0)
	if !s.Done() {
		t.Error("the stack outlives its last screen")
	}
}

package screen

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

// hear runs what the next piece of background work has posted.
func (s *sitting) hear() {
	select {
	case f := <-s.posted:
		f()
	case <-time.After(testkit.Patience):
		s.t.Fatal("nothing was posted")
	}
}

func TestAHintShowsThePlaceAndUnranksTheGame(t *testing.T) {
	s := sitModern(t, mode.Marathon, "IO")
	enginetest.Fill(s.engine(), strings.Repeat("#########. ", 4))
	s.tap('h')
	s.hear()
	if screen := s.canvas(compact).String(); strings.Count(screen, "██()│") != 4 || !strings.Contains(screen, "Unranked") {
		t.Errorf("\n%s", screen)
	}
	s.tap(tui.Space)
	if s.Leave(); strings.Contains(s.canvas(compact).String(), "()") || len(s.Scores.own) != 0 {
		t.Errorf("the hint outlived its piece, or the game was saved: %v", s.Scores.own)
	}
}

func TestKeysWorkWhileTheBotThinksAndTheGameWaitsForIt(t *testing.T) {
	s := sitAt(t, mode.Game{Mode: mode.Versus, Bot: 3}, scores.Entry{})
	m := s.game.match
	s.wait(5 * time.Second)
	if s.tap(tui.Space); m.Players[0].Stats.Pieces != 1 || m.Players[1].Stats.Pieces != 0 || m.Now().Duration() > time.Second {
		t.Fatalf("at %v: %+v", m.Now().Duration(), m.Total(1))
	}
	s.hear()
	for m.Players[1].Stats.Pieces == 0 {
		s.wait(s.Deadline() - s.now)
	}
	if m.Now().Duration() > time.Second {
		t.Errorf("its first piece took until %v", m.Now().Duration())
	}
}

func TestTwoPeopleShareTheKeyboard(t *testing.T) {
	s := sitAt(t, mode.Game{Mode: mode.Versus, Setup: engine.Setup{Seed: 42}}, scores.Entry{})
	kitty := compact
	kitty.Keyboard = tui.KittyProtocol
	screens := s.canvas(compact).String()
	if !strings.Contains(screens, "cut off") || strings.Contains(s.canvas(kitty).String(), "cut off") {
		t.Error("the warning about taps is missing, or is given with releases too")
	}
	s.tap('x')
	s.key('a', tui.Press)
	s.key(tui.Right, tui.Press)
	s.wait(400 * ms)
	s.key('a', tui.Release)
	s.tap(tui.Space, tui.Enter, 'e', 'r')
	s.game.match.Players[0].Receive(5)
	screens += s.canvas(compact).String()
	for !s.game.match.Ended() {
		s.tap(tui.Enter)
		s.wait(100 * ms)
	}
	testkit.Golden(t, "versus-80x24.txt", screens+s.canvas(compact).String())
}

func TestAReviewStopsAtEachMistake(t *testing.T) {
	s := sitModern(t, mode.Sprint, "")
	for !s.game.match.Ended() {
		s.wait(300 * ms)
		s.tap(tui.Space)
	}
	s.wait(time.Second)
	s.tap('w', 'v')
	s.hear()
	first := s.canvas(compact).String()
	s.see(" 1/")
	s.tap('n')
	s.see(" 2/")
	if s.tap('b'); s.canvas(compact).String() != first {
		t.Error("B did not go back")
	}
	if s.tap(tui.Space); strings.Contains(s.canvas(compact).String(), "><") {
		t.Error("the marks stay while the replay plays")
	}
}

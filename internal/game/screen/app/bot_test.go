package app

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestAHintShowsThePlaceAndUnranksTheGame(t *testing.T) {
	p := playModern(t, mode.Marathon, "IO")
	enginetest.Fill(p.engine(), strings.Repeat("#########. ", 4))
	p.tap('h')
	p.settle()
	if screen := p.canvas(compact).String(); strings.Count(screen, "_▕▏▕▌") != 4 || !strings.Contains(screen, "Unranked") {
		t.Errorf("\n%s", screen)
	}
	p.tap(tui.Space)
	p.Pause(p.now)
	if strings.Contains(p.canvas(compact).String(), "▏▕") || len(p.tables()) != 0 {
		t.Errorf("the hint outlived its piece, or the game was saved: %v", p.tables())
	}
}

func TestKeysWorkWhileTheBotThinksAndTheGameWaitsForIt(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus}.Against(3), scores.Entry{})
	m := p.match()
	p.wait(5 * time.Second)
	p.tap(tui.Space)
	if m.Seats[0].Stats.Pieces != 1 || m.Seats[1].Stats.Pieces != 0 || m.Now().Duration() > time.Second {
		t.Fatalf("at %v: %+v", m.Now().Duration(), m.Seats[1].Total())
	}
	p.settle()
	for m.Seats[1].Stats.Pieces == 0 {
		p.wait(p.Deadline() - p.now)
	}
	if m.Now().Duration() > time.Second {
		t.Errorf("its first piece took until %v", m.Now().Duration())
	}
}

func TestTwoPeopleShareTheKeyboard(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus, Setup: engine.Setup{Seed: 42}}, scores.Entry{})
	kitty := compact
	kitty.Keyboard = tui.KittyProtocol
	screens := p.canvas(compact).String()
	if !strings.Contains(screens, "cut off") || strings.Contains(p.canvas(kitty).String(), "cut off") {
		t.Error("the warning about taps is missing, or is given with releases too")
	}
	p.tap('x')
	p.key('a', tui.Press)
	p.key(tui.Right, tui.Press)
	p.wait(400 * ms)
	p.key('a', tui.Release)
	p.tap(tui.Space, tui.Enter, 'e', 'r')
	p.match().Seats[0].Receive(-play.Second, 5)
	screens += p.canvas(compact).String()
	for !p.match().Ended() {
		p.tap(tui.Enter)
		p.wait(100 * ms)
	}
	testkit.Golden(t, "versus-80x24.txt", screens+p.canvas(compact).String())
}

func TestAReviewStopsAtEachMistake(t *testing.T) {
	p := playModern(t, mode.Sprint, "")
	for !p.match().Ended() {
		p.wait(300 * ms)
		p.tap(tui.Space)
	}
	p.wait(time.Second)
	p.tap('w', 'v')
	p.settle()
	first := p.canvas(compact).String()
	p.see(" 1/")
	p.tap('n')
	p.see(" 2/")
	p.tap('b')
	if p.canvas(compact).String() != first {
		t.Error("B did not go back")
	}
	p.tap(tui.Space)
	if strings.Contains(p.canvas(compact).String(), "╳╳") {
		t.Error("the marks stay while the replay plays")
	}
}

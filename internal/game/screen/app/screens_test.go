package app

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestScreensDoNotPileUpUnderTheMenu(t *testing.T) {
	p := playModern(t, mode.Sprint, "")
	for range 3 {
		p.tap('m')
		p.settle()
		p.Open(menu.Scores)
		p.watch(goldenReplay(t, "sprint-1"))
		p.tap('t')
		p.settle()
	}
	p.tap('m', tui.Esc)
	p.settle()
	p.see("PAUSED")
	p.tap(tui.Esc)
	if !p.Done() {
		t.Errorf("%d screens are left", p.Len())
	}
}

func TestAReplayDoesNotJumpByTheTimeItWasCovered(t *testing.T) {
	p := open(t, t.TempDir(), 0)
	p.watch(goldenReplay(t, "sprint-1"))
	p.tap('t')
	p.settle()
	p.wait(20 * time.Second)
	p.tap(tui.Esc, tui.Space)
	p.wait(time.Second)
	p.see("0:01.0")
}

func TestContinueNamesTheGameThatItWouldGoOnWith(t *testing.T) {
	p := playModern(t, mode.Zen, "")
	p.tap('m')
	p.settle()
	p.Play(mode.Game{Mode: mode.Dig})
	p.tap(tui.Space)
	p.Play(mode.Game{Mode: mode.Sprint})
	p.topOut()
	p.settle()
	p.wait(time.Second)
	p.tap(tui.Esc)
	p.settle()
	if screen := p.canvas(roomy).String(); !regexp.MustCompile(`Continue +Dig`).MatchString(screen) {
		t.Errorf("\n%s", screen)
	}
}

func TestTheLastLineOfAHintedGameAndOfAMatch(t *testing.T) {
	p := playClassic(t, engine.Setup{Pieces: "I"}, 0)
	enginetest.Fill(p.engine(), "########.#########")
	p.tap(tui.Up, 'h')
	if line := p.game.Summary(p.Catalog()); line != "Score: 10 (unranked)  Record: 10  To go on: tetris resume" {
		t.Error(line)
	}
	p = playGame(t, mode.Game{Mode: mode.Versus}.Against(2), scores.Entry{})
	p.see("Esc exit")
	if line := p.game.Summary(p.Catalog()); line != "Unfinished: ada 0, Bot 2 0" {
		t.Error(line)
	}
}

func TestAWinnerStillPlayingDoesNotDismissTheResult(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus}, scores.Entry{})
	for !p.match().Ended() {
		p.tap(tui.Space)
		p.wait(100 * ms)
	}
	p.wait(time.Second)
	p.tap(tui.Enter, 'w')
	p.see("Player 2 wins, 2 to 0")
	p.wait(time.Second)
	p.tap(tui.Enter)
	p.see("TWO PLAYERS")
}

func TestAPausedModernGameListsItsKeys(t *testing.T) {
	p := playModern(t, mode.Sprint, "")
	p.tap('p', '?')
	p.see("Hard drop")
	p.tap('?')
	if p.match().Paused() {
		t.Error("the list did not close")
	}
}

func TestADemoStopsOnlyWhenItCannotBeSeen(t *testing.T) {
	p := playModern(t, mode.Sprint, "")
	p.Demo(mode.Game{Mode: mode.Sprint})
	p.Layout(compact)
	p.Pause(p.now)
	p.see("x1")
	p.Layout(tui.Display{Size: tui.Size{Cols: 30, Rows: 10}})
	p.Pause(p.now)
	p.see("paused")
}

func TestTheGarbageMeterStopsAtTheTopOfTheWell(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus}, scores.Entry{})
	p.tap('x')
	p.match().Seats[0].Receive(-play.Second, 30)
	d := compact
	d.ASCII, d.HalfBlock = true, 0
	if screen := p.canvas(d).String(); strings.Count(screen, "!") != 20 {
		t.Errorf("\n%s", screen)
	}
}

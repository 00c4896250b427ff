package screen

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/autoplay"
	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

// The mistake is made up, so that the pictures do not depend on the bot's weights.
func TestEveryLayoutExplainsAMistake(t *testing.T) {
	plain := compact
	plain.Colors = 0
	var screens strings.Builder
	for _, tt := range []struct {
		game    mode.Game
		display tui.Display
	}{
		{mode.Game{Mode: mode.Sprint}, compact},
		{mode.Game{Mode: mode.Versus}, compact},
		{mode.Game{Mode: mode.Classic}, compact},
		{mode.Game{Mode: mode.Classic}, plain},
		{mode.Game{Mode: mode.Classic}, full},
	} {
		tt.game.Setup.Pieces = "T"
		s := sitAt(t, tt.game, scores.Entry{})
		s.game.match.Continue(0)
		m := autoplay.Mistake{Number: 1, Rank: 1, Before: *s.game.player()}
		s.game.act(0, binding{command: config.HardDrop}, tui.Tap)
		m.Played = s.game.player().Last.Piece
		m.Better.Piece, m.Better.Hold = m.Played, !s.game.classic()
		m.Better.Piece.X -= 3
		s.Leave()
		s.game.watchOwnReplay(0)
		w := s.top().(*watch)
		w.review = &review{ready: true, mistakes: []autoplay.Mistake{m}}
		w.showMistake(0)
		screens.WriteString(s.canvas(tt.display).String())
	}
	testkit.Golden(t, "review.txt", screens.String())
}

func TestScreensDoNotPileUpUnderTheMenu(t *testing.T) {
	s := sitModern(t, mode.Sprint, "")
	for range 3 {
		s.tap('m')
		s.top().(*mainMenu).openScores(s.now)
		s.Watch(s.now, pinnedReplay(t, "sprint-1"))
		s.tap('t')
	}
	s.tap('m', tui.Esc)
	s.see("PAUSED")
	if s.tap(tui.Esc); !s.Done() {
		t.Errorf("%d screens are left", len(s.screens))
	}
}

func TestAReplayDoesNotJumpByTheTimeItWasCovered(t *testing.T) {
	s, w := watchPinned(t, pinnedReplay(t, "sprint-1"))
	s.tap('t')
	s.wait(20 * time.Second)
	s.tap(tui.Esc, tui.Space)
	if s.wait(time.Second); w.playback.Now().Duration() != time.Second {
		t.Errorf("at %v", w.playback.Now().Duration())
	}
}

func TestResumeNamesTheGameThatItWouldGoOnWith(t *testing.T) {
	s := sitModern(t, mode.Zen, "")
	s.tap('m')
	s.Play(s.now, mode.Game{Mode: mode.Dig})
	s.tap(tui.Space)
	s.Play(s.now, mode.Game{Mode: mode.Sprint})
	s.topOut()
	if _, err := s.game.recording.Replay(); err != nil { // which waits for the disk
		t.Fatal(err)
	}
	s.wait(time.Second)
	s.tap(tui.Esc)
	if item := s.top().(*mainMenu).items()[0]; item.Label != "Resume" || item.Detail != "Dig" {
		t.Errorf("%s %s", item.Label, item.Detail)
	}
}

func TestTheLastLineOfAHintedGameAndOfAMatch(t *testing.T) {
	s := sit(t, engine.Setup{Pieces: "I"}, 0)
	enginetest.Fill(s.engine(), "########.#########")
	s.tap(tui.Up, 'h')
	if line := s.game.summary(); line != "Score: 10 (unranked)  Record: 10" {
		t.Error(line)
	}
	s = sitAt(t, mode.Game{Mode: mode.Versus, Bot: 2}, scores.Entry{})
	s.see("Esc exit")
	if line := s.game.summary(); line != "Unfinished: ada 0, Bot 2 0" {
		t.Error(line)
	}
}

func TestAWinnerStillPlayingDoesNotDismissTheResult(t *testing.T) {
	s := sitAt(t, mode.Game{Mode: mode.Versus}, scores.Entry{})
	for !s.game.match.Ended() {
		s.tap(tui.Space)
		s.wait(100 * ms)
	}
	s.wait(time.Second)
	s.tap(tui.Enter, 'w')
	s.see("Player 2 wins, 2 to 0")
	s.wait(time.Second)
	s.tap(tui.Enter)
	s.see("TWO PLAYERS")
}

func TestAPausedModernGameListsItsKeys(t *testing.T) {
	s := sitModern(t, mode.Sprint, "")
	s.tap('p', '?')
	s.see("Hard drop")
	if s.tap('?'); s.game.match.Paused() {
		t.Error("the list did not close")
	}
}

func TestADemoStopsOnlyWhenItCannotBeSeen(t *testing.T) {
	s := sitModern(t, mode.Sprint, "")
	s.Demo(s.now, mode.Game{Mode: mode.Sprint})
	s.Layout(compact)
	s.Pause(s.now)
	s.see("x1")
	s.Layout(tui.Display{Size: tui.Size{Cols: 30, Rows: 10}})
	s.Pause(s.now)
	s.see("paused")
}

func TestTheGarbageMeterStopsAtTheTopOfTheWell(t *testing.T) {
	s := sitAt(t, mode.Game{Mode: mode.Versus}, scores.Entry{})
	s.tap('x')
	s.game.match.Players[0].Receive(30)
	d := compact
	d.ASCII, d.HalfBlock = true, 0
	if screen := s.canvas(d).String(); strings.Count(screen, "!") != 20 {
		t.Errorf("\n%s", screen)
	}
}

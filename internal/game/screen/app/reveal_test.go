package app

import (
	"strings"
	"testing"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/screen/watch"
	"tetris/internal/tui"
)

const unrankWarning = "game is unfinished, so"

func TestLookingAtAnUnfinishedGameWarnsAndThenUnranksIt(t *testing.T) {
	for name, tt := range map[string]struct {
		page string
		key  tui.Code
		// putAway has the game on the disk, and not in hand.
		putAway bool
	}{
		"from the replays":     {"Replays", tui.Enter, false},
		"from the scores":      {"Scores", tui.Enter, false},
		"as a GIF":             {"Replays", 'g', false},
		"in the next sitting":  {"Replays", tui.Enter, true},
		"as a GIF, afterwards": {"Replays", 'g', true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			p := playModern(t, mode.Marathon, "")
			p.tap(tui.Space)
			if tt.putAway {
				p.Close()
				p = open(t, p.dir, 1)
			}
			unranked := func() bool {
				all, err := p.Replays().Summaries(t.Context())
				return err == nil && all[0].Unranked
			}
			p.choose("Records", tt.page)
			p.tap(tt.key)
			p.settle()
			p.see(unrankWarning)
			if _, watching := p.Top().(*watch.Screen); watching || unranked() {
				t.Fatal("the first key does more than warn")
			}
			p.tap(tt.key)
			p.settle()
			if _, watching := p.Top().(*watch.Screen); watching != (tt.key == tui.Enter) || !unranked() {
				t.Errorf("the second key gives:\n%s", p.canvas(roomy))
			}
			if tables := p.tables(); len(tables) != 1 || len(tables[0].Entries) != 1 {
				t.Errorf("what was played before has lost its place: %+v", tables)
			}
		})
	}
}

func TestAGameInAnotherWindowCannotBeLookedAt(t *testing.T) {
	paused := playModern(t, mode.Marathon, "")
	paused.tap(tui.Space)
	paused.Pause(paused.now)
	paused.settle()
	p := open(t, paused.dir, 1)
	p.choose("Records", "Replays")
	for range 2 {
		p.tap(tui.Enter)
		p.settle()
	}
	p.see("cannot be unranked now")
}

func TestTheClassicGameHidesNothingButItsReviewIsHelp(t *testing.T) {
	p := playModern(t, mode.Classic, "")
	p.tap(tui.Up)
	p.choose("Records", "Replays")
	p.tap(tui.Enter)
	p.settle()
	p.tap('v')
	p.settle()
	p.see(unrankWarning)
	if p.match().Unranked {
		t.Fatal("watching unranks it")
	}
	p.tap('v')
	p.settle()
	if !p.match().Unranked {
		t.Error("the review leaves it ranked")
	}
}

func TestACountdownShowsAFieldOnlyOnce(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.settings.current.Countdown = config.Default().Countdown
	p.Play(mode.Game{Mode: mode.Sprint})
	p.wait(time.Minute / 10)
	shown := func() bool { return strings.Contains(p.canvas(roomy).String(), "██████") }
	for i, want := range []bool{true, false, false} {
		p.Pause(p.now)
		p.tap('x')
		p.see("READY")
		if shown() != want {
			t.Errorf("countdown %d:\n%s", i+1, p.canvas(roomy))
		}
	}
}

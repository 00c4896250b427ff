package app

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

func TestAWatchedReplayReachesItsEndByItsOwnDeadlines(t *testing.T) {
	for _, name := range []string{"sprint-1", "marathon-1-options", "classic-1"} {
		r := goldenReplay(t, name)
		p := open(t, t.TempDir(), 0)
		p.watch(r)
		for p.tap('+', '+'); p.Deadline() != tui.Never && p.now < time.Hour; {
			p.wait(p.Deadline() - p.now)
		}
		p.see("ended")
		if (p.now - r.End.Duration()/4).Abs() > 20*ms {
			t.Errorf("%s took %v", name, p.now)
		}
	}
}

func TestWatchWarnsOfAReplayThatIsCutOrFalse(t *testing.T) {
	cut, forged := goldenReplay(t, "sprint-1"), goldenReplay(t, "sprint-1")
	cut.Claims, cut.Cut = nil, true
	forged.Claims[0].Score++
	for want, r := range map[string]*replay.Replay{"cut short": cut, "does not verify": forged} {
		p := open(t, t.TempDir(), 0)
		p.watch(r)
		p.see(want)
	}
}

func TestTakingOverGoesOnFromThereUnranked(t *testing.T) {
	p, r := open(t, t.TempDir(), 0), goldenReplay(t, "marathon-1")
	halfway := match.NewPlayback(r)
	halfway.Seek(halfway.End / 2)
	p.watch(r)
	p.tap('5', tui.Space)
	before := p.canvas(roomy).String()
	p.tap('t')
	p.settle()
	p.see("Unranked")
	if p.engine().Position() != halfway.Player().Game.Position() || p.match().Header.ID == r.ID {
		t.Error("it is not a new game on the same field")
	}
	p.tap('x')
	p.topOut()
	if len(p.tables()) > 0 || p.engine().Score < halfway.Result().Score {
		t.Errorf("it has %d points, and the tables are %v", p.engine().Score, p.tables())
	}
	p.wait(time.Second)
	p.tap(tui.Esc)
	if after := p.canvas(roomy).String(); after != before {
		t.Errorf("Esc did not go back to the replay as it was:\n%s", after)
	}
}

func TestASprintRacesTheRecord(t *testing.T) {
	p := playModern(t, mode.Sprint, "O")
	twoLines := func(after time.Duration) {
		p.wait(after)
		for _, shift := range []string{"<<<<", "<<", "", ">>", ">>>>"} {
			for _, side := range shift {
				p.tap(map[rune]tui.Code{'<': tui.Left, '>': tui.Right}[side])
			}
			p.tap(tui.Space)
		}
	}
	for range 20 {
		twoLines(time.Second)
	}
	p.see("Your first record!")
	p.settle()
	p.wait(time.Second)
	p.tap(tui.Enter)
	twoLines(750 * ms)
	p.settle()
	p.see("Ahead")
	p.see("0.25 s")
	twoLines(2750 * ms)
	p.see("Behind")
	p.see("1.50 s")
}

func TestTheListResumesAnOlderGameAndTheOneInHand(t *testing.T) {
	p := playModern(t, mode.Marathon, "")
	p.tap(tui.Space)
	older, path := p.match().Header.ID, p.Session().Path()
	p.Play(mode.Game{Mode: mode.Zen})
	p.settle()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	p.tap(tui.Space)
	inHand := p.game
	p.choose("Records", "Replays")
	p.settle()
	p.see("1 of 2")
	p.tap('r')
	if p.Top() != tui.Scene(inHand) {
		t.Fatalf("the screen is:\n%s", p.canvas(roomy))
	}
	p.choose("Records", "Replays")
	p.settle()
	p.see("1 of 2")
	p.tap(tui.Down, 'r')
	p.settle()
	if p.match().Header.ID != older || p.Top() != tui.Scene(p.game) || p.engine().Placed != 1 {
		t.Errorf("the screen is:\n%s", p.canvas(roomy))
	}
}

func TestTheMenuShowsStatistics(t *testing.T) {
	p := playClassic(t, engine.Setup{}, 0)
	p.topOut()
	p.choose("Records", "Statistics")
	p.settle()
	p.see("Finish another ranked game")
}

func TestTheListExportsAGIFAndOverwritesNothing(t *testing.T) {
	p := playModern(t, mode.Zen, "")
	t.Chdir(t.TempDir())
	p.tap(tui.Space)
	p.choose("Records", "Replays")
	p.settle()
	p.see("1 of 1")
	for range 2 {
		p.tap('g')
		p.settle()
		p.see("Saved as")
	}
	if made, _ := filepath.Glob("*zen*.gif"); len(made) != 2 {
		t.Errorf("made %q", made)
	}
}

func TestLeavingInMidExportLeavesNoFile(t *testing.T) {
	p := open(t, dataFolder(t, "classic-1"), 0)
	t.Chdir(t.TempDir())
	p.choose("Records", "Replays")
	p.tap('g')
	testkit.Eventually(t, "the GIF is begun", func() bool {
		p.Advance(p.now)
		return strings.Contains(p.canvas(roomy).String(), "%")
	})
	p.Close()
	if left, _ := os.ReadDir("."); len(left) != 0 {
		t.Errorf("left %v", left)
	}
}

package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tetris/internal/game/replay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/game/session"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

// dataFolder has some of the golden replays, and the totals of older games.
func dataFolder(t *testing.T, replays ...string) string {
	dir := t.TempDir()
	err := os.Mkdir(filepath.Join(dir, "replays"), 0o755)
	for n, name := range replays {
		text, readErr := os.ReadFile("../../match/testdata/" + name + replay.Extension)
		path := filepath.Join(dir, "replays", fmt.Sprintf("2026-03-14-any-game%08d.replay", n))
		date := time.Date(2026, 3, 14, 15, n, 0, 0, time.UTC)
		err = errors.Join(err, readErr, os.WriteFile(path, text, 0o644), os.Chtimes(path, date, date))
	}
	if len(replays) > 0 {
		ledger := "tetris-totals 1\ntotal classic 20 20 3000000 700 3600\n"
		for n := range 20 {
			ledger += fmt.Sprintf("trend classic 2026-02-%02dT08:00:00Z %d\n", n+1, 200+30*n+n*n%7*50)
		}
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, "totals.txt"), []byte(ledger+"[end]\n"), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestGoldenHistoryScreens(t *testing.T) {
	for name, d := range map[string]tui.Display{"80x23": screentest.Display(80, 23), "40x14-ascii": {Size: tui.Size{Cols: 40, Rows: 14}, ASCII: true}} {
		p := open(t, dataFolder(t, "classic-1", "sprint-1", "marathon-1-options", "master-1", "zen-1"), 0)
		p.choose("Records", "Replays")
		screens := p.canvas(d).String()
		p.tap(tui.Down, 'v')
		p.settle()
		screens += p.canvas(d).String()
		p.choose("Records", "Statistics")
		screens += p.canvas(d).String()
		p.tap(tui.Down, tui.Down)
		testkit.Golden(t, "history-"+name+".txt", screens+p.canvas(d).String())
	}
}

func TestWithNoGamesEachScreenSaysSoAndEscLeaves(t *testing.T) {
	p := open(t, dataFolder(t), 0)
	for item, want := range map[string]string{"Replays": "No replays yet.", "Statistics": "No games yet."} {
		p.choose("Records", item)
		p.tap(tui.Down, tui.Enter, 'r', 'v', 'g')
		p.see(want)
		p.tap(tui.Esc)
		p.see("RECORDS")
	}
}

func TestTheListIsReadAgainAfterWatchingAndKeepsItsSelection(t *testing.T) {
	p := open(t, dataFolder(t, "sprint-1", "zen-1"), 0)
	p.choose("Records", "Replays")
	p.tap(tui.Down, tui.Enter)
	p.settle()
	p.see("SPRINT")
	if err := os.WriteFile(filepath.Join(p.dir, "replays", "new.replay"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	p.tap(tui.Esc)
	p.settle()
	p.see("3 of 3")
	p.tap(tui.Home)
	p.see("unreadable")
	if p.Deadline() != tui.Never {
		t.Error("the list wants to wake")
	}
}

func TestWhatCannotBeResumedIsExplained(t *testing.T) {
	p := open(t, dataFolder(t, "sprint-1", "zen-1"), 0)
	elsewhere, err := session.In(p.dir).Resume()
	if err != nil {
		t.Fatal(err)
	}
	defer elsewhere.Abandon()
	p.choose("Records", "Replays")
	p.tap('r')
	p.settle()
	p.see("another window")
	p.tap(tui.Down, 'r')
	p.see("take over")
}

func TestKeysWorkDuringAnExport(t *testing.T) {
	p := open(t, dataFolder(t, "sprint-1", "zen-1"), 0)
	t.Chdir(t.TempDir())
	p.choose("Records", "Replays")
	p.tap(tui.Down, 'g', 'g', tui.Up)
	p.see("1 of 2")
	p.see("Making the GIF...")
	p.settle()
	if made, _ := filepath.Glob("*.gif"); len(made) != 1 {
		t.Errorf("made %q", made)
	}
}

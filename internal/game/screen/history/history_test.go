package history

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

var displays = map[string]tui.Display{
	"80x23":       {Size: tui.Size{Cols: 80, Rows: 23}, Colors: 256, HalfBlock: 1},
	"40x14-ascii": {Size: tui.Size{Cols: 40, Rows: 14}, ASCII: true},
}

// desk is a data folder, and the queue of what background work has posted.
type desk struct {
	Options
	t      *testing.T
	posted chan func()
}

func newDesk(t *testing.T, replays ...string) *desk {
	dir, d := t.TempDir(), &desk{t: t, posted: make(chan func(), 10)}
	d.Options = Options{Archive: replaystore.In(dir), Post: func(f func()) { d.posted <- f }}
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
	return d
}

func (d *desk) runPosted() { (<-d.posted)() }

func (d *desk) replays(actions Actions) *Replays {
	s := NewReplays(d.Options, actions)
	s.zone = time.UTC
	d.runPosted()
	return s
}

func screen(s tui.Scene, d tui.Display) string {
	c := tui.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c.String()
}

func (d *desk) see(s tui.Scene, want string) {
	d.t.Helper()
	if got := screen(s, displays["80x23"]); !strings.Contains(got, want) {
		d.t.Errorf("no %q in:\n%s", want, got)
	}
}

func tap(s tui.Scene, codes ...tui.Code) {
	for _, code := range codes {
		s.Key(0, tui.Key{Code: code})
	}
}

func TestGoldenScreens(t *testing.T) {
	for name, display := range displays {
		d := newDesk(t, "classic-1", "sprint-1", "marathon-1-options", "master-1", "zen-1")
		list, stats := d.replays(Actions{}), NewStatistics(d.Options)
		d.runPosted()
		screens := screen(list, display)
		tap(list, tui.Down, 'v')
		d.runPosted()
		screens += screen(list, display) + screen(stats, display)
		tap(stats, tui.Down, tui.Down)
		testkit.Golden(t, name+".txt", screens+screen(stats, display))
	}
}

func TestWithNoGamesEachScreenSaysSoAndEscLeaves(t *testing.T) {
	d := newDesk(t)
	list, stats := d.replays(Actions{}), NewStatistics(d.Options)
	d.runPosted()
	for want, s := range map[string]tui.Scene{"No replays yet.": list, "No games yet.": stats} {
		tap(s, tui.Down, tui.Enter, 'r', 'v', 'g')
		d.see(s, want)
		if tap(s, tui.Esc); !s.Done() {
			t.Error("Esc did not leave")
		}
	}
}

func TestTheListIsReadAgainAfterWatchingAndKeepsItsSelection(t *testing.T) {
	d := newDesk(t, "sprint-1", "zen-1")
	s := d.replays(Actions{Watch: func(_ time.Duration, r *replay.Replay) {
		if err := os.WriteFile(filepath.Join(filepath.Dir(r.Path), "new.replay"), nil, 0o644); err != nil || r.Game.Mode.Name != "sprint" {
			t.Error(r.Path, err)
		}
		_ = os.Chtimes(filepath.Join(filepath.Dir(r.Path), "new.replay"), time.Time{}, r.Date.AddDate(1, 0, 0))
	}})
	tap(s, tui.Down, tui.Enter)
	s.Advance(s.Deadline())
	d.runPosted()
	d.see(s, "3 of 3")
	tap(s, tui.Home)
	d.see(s, "unreadable")
	if s.Deadline() != tui.Never {
		t.Error("the list wants to wake")
	}
}

func TestWhatCannotBeResumedIsExplained(t *testing.T) {
	d := newDesk(t, "sprint-1", "zen-1")
	s := d.replays(Actions{Resume: func(replaystore.File) error { return replaystore.ErrBusy }})
	tap(s, 'r')
	d.see(s, "another window")
	tap(s, tui.Down, 'r')
	d.see(s, "take over")
}

func TestKeysWorkDuringAnExport(t *testing.T) {
	d, finish := newDesk(t, "sprint-1", "zen-1"), make(chan error)
	s := d.replays(Actions{Export: func(_ *replay.Replay, progress func(float64)) (string, error) {
		progress(0.25)
		return "", <-finish
	}})
	tap(s, 'g', 'g', tui.Down)
	d.runPosted()
	d.see(s, "2 of 2")
	d.see(s, "GIF... 25%")
	finish <- errors.New("the disk is full")
	d.runPosted()
	d.see(s, "the disk is full")
}

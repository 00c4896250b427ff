package history

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/archive"
	"tetris/internal/replay"
	"tetris/internal/term"
	"tetris/internal/testkit"
)

var displays = map[string]term.Display{
	"80x23":       {Size: term.Size{Cols: 80, Rows: 23}, Colors: 256, HalfBlock: 1},
	"40x14-ascii": {Size: term.Size{Cols: 40, Rows: 14}, ASCII: true},
}

// desk is a data folder, and the queue of what background work has posted.
type desk struct {
	Options
	t      *testing.T
	posted chan func()
}

func newDesk(t *testing.T, replays ...string) *desk {
	dir, d := t.TempDir(), &desk{t: t, posted: make(chan func(), 10)}
	d.Options = Options{Archive: archive.In(dir), Post: func(f func()) { d.posted <- f }}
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

func screen(s term.Scene, d term.Display) string {
	c := term.NewCanvas(s.Layout(d), d)
	s.Draw(c)
	return c.String()
}

func (d *desk) see(s term.Scene, want string) {
	d.t.Helper()
	if got := screen(s, displays["80x23"]); !strings.Contains(got, want) {
		d.t.Errorf("no %q in:\n%s", want, got)
	}
}

func tap(s term.Scene, codes ...term.Code) {
	for _, code := range codes {
		s.Key(0, term.Key{Code: code})
	}
}

func TestGoldenScreens(t *testing.T) {
	for name, display := range displays {
		d := newDesk(t, "classic-1", "sprint-1", "marathon-1-options", "master-1", "zen-1")
		list, stats := d.replays(Actions{}), NewStatistics(d.Options)
		d.runPosted()
		screens := screen(list, display)
		tap(list, term.Down, 'v')
		d.runPosted()
		screens += screen(list, display) + screen(stats, display)
		tap(stats, term.Down, term.Down)
		testkit.Golden(t, name+".txt", screens+screen(stats, display))
	}
}

func TestWithNoGamesEachScreenSaysSoAndEscLeaves(t *testing.T) {
	d := newDesk(t)
	list, stats := d.replays(Actions{}), NewStatistics(d.Options)
	d.runPosted()
	for want, s := range map[string]term.Scene{"No replays yet.": list, "No games yet.": stats} {
		tap(s, term.Down, term.Enter, 'r', 'v', 'g')
		d.see(s, want)
		if tap(s, term.Esc); !s.Done() {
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
	tap(s, term.Down, term.Enter)
	s.Advance(s.Deadline())
	d.runPosted()
	d.see(s, "3 of 3")
	tap(s, term.Home)
	d.see(s, "unreadable")
	if s.Deadline() != term.Never {
		t.Error("the list wants to wake")
	}
}

func TestWhatCannotBeResumedIsExplained(t *testing.T) {
	d := newDesk(t, "sprint-1", "zen-1")
	s := d.replays(Actions{Resume: func(archive.File) error { return archive.ErrBusy }})
	tap(s, 'r')
	d.see(s, "another window")
	tap(s, term.Down, 'r')
	d.see(s, "take over")
}

func TestKeysWorkDuringAnExport(t *testing.T) {
	d, finish := newDesk(t, "sprint-1", "zen-1"), make(chan error)
	s := d.replays(Actions{Export: func(_ *replay.Replay, progress func(float64)) (string, error) {
		progress(0.25)
		return "", <-finish
	}})
	tap(s, 'g', 'g', term.Down)
	d.runPosted()
	d.see(s, "2 of 2")
	d.see(s, "GIF... 25%")
	finish <- errors.New("the disk is full")
	d.runPosted()
	d.see(s, "the disk is full")
}

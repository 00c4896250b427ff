package screen

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func pinnedReplay(t *testing.T, name string) *replay.Replay {
	t.Helper()
	r, err := replay.Load("../match/testdata/" + name + replay.Extension)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func watchPinned(t *testing.T, r *replay.Replay) (*sitting, *watch) {
	s := sitModern(t, mode.Zen, "")
	s.Watch(0, r)
	return s, s.top().(*watch)
}

// await runs what is posted until the screen has a text.
func (s *sitting) await(text string) {
	s.t.Helper()
	for s.wait(0); !strings.Contains(s.canvas(roomy).String(), text); {
		select {
		case f := <-s.posted:
			f()
		case <-time.After(testkit.Patience):
			s.t.Fatalf("no %q in:\n%s", text, s.canvas(roomy))
		}
	}
}

// choose opens the menu and an item of it.
func (s *sitting) choose(label string) {
	s.t.Helper()
	s.Leave()
	if _, err := s.game.recording.Replay(); err != nil { // which waits for the disk
		s.t.Fatal(err)
	}
	s.Menu()
	for _, item := range s.top().(*mainMenu).items() {
		if item.Label == label {
			item.Do(s.now)
		}
	}
}

func TestTheKeysOfWatch(t *testing.T) {
	s, w := watchPinned(t, pinnedReplay(t, "sprint-1"))
	p := w.playback
	for i, step := range []struct {
		keys []tui.Code
		wait time.Duration
		want play.Time
	}{
		{nil, time.Second, play.Second},
		{[]tui.Code{tui.Space}, time.Minute, play.Second},
		{[]tui.Code{tui.Space, '+'}, time.Second, 3 * play.Second},
		{[]tui.Code{'-', tui.Down}, 2 * time.Second, 4 * play.Second},
		{[]tui.Code{tui.Right, tui.Right, tui.Left}, 0, 9 * play.Second},
		{[]tui.Code{tui.Left, tui.Left}, 0, 0},
		{[]tui.Code{'.', '.', '.'}, time.Second, p.LockTimes[2]},
		{[]tui.Code{','}, 0, p.LockTimes[1]},
		{[]tui.Code{'?', tui.End}, time.Second, p.LockTimes[1]},
		{[]tui.Code{'5'}, 0, p.End / 2 / play.Millisecond * play.Millisecond},
		{[]tui.Code{tui.End, 't', '.'}, 0, p.End},
		{[]tui.Code{tui.Space}, 2 * time.Second, play.Second},
		{[]tui.Code{tui.Home}, 0, 0},
	} {
		s.tap(step.keys...)
		if s.wait(step.wait); p.Millis() != step.want || s.top() != tui.Scene(w) {
			t.Fatalf("step %d: at %d µs, want %d", i, p.Millis(), step.want)
		}
	}
	if s.tap(tui.Space); s.Deadline() != tui.Never {
		t.Error("a paused replay wants to wake")
	}
}

func TestAWatchedReplayReachesItsEndByItsOwnDeadlines(t *testing.T) {
	for _, name := range []string{"sprint-1", "marathon-1-options", "classic-1"} {
		r := pinnedReplay(t, name)
		s, _ := watchPinned(t, r)
		for s.tap('+', '+'); s.Deadline() != tui.Never && s.now < time.Hour; {
			s.wait(s.Deadline() - s.now)
		}
		if s.see("ended"); (s.now - r.End.Duration()/4).Abs() > 20*ms {
			t.Errorf("%s took %v", name, s.now)
		}
	}
}

func TestWatchWarnsOfAReplayThatIsCutOrFalse(t *testing.T) {
	cut, forged := pinnedReplay(t, "sprint-1"), pinnedReplay(t, "sprint-1")
	cut.Claims, cut.Cut = nil, true
	forged.Claims[0].Score++
	for want, r := range map[string]*replay.Replay{"cut short": cut, "does not verify": forged} {
		s, _ := watchPinned(t, r)
		s.see(want)
	}
}

func TestTakingOverGoesOnFromThereUnranked(t *testing.T) {
	s, w := watchPinned(t, pinnedReplay(t, "marathon-1"))
	s.tap('5', 't')
	at := w.playback.Result()
	if s.see("Unranked"); s.engine().Position() != w.playback.Player().Game.Position() || s.game.match.Header.ID == w.playback.Replay.ID {
		t.Error("it is not a new game on the same field")
	}
	s.tap('x')
	s.topOut()
	if _, found := s.Scores.best("marathon", scores.ByScore, ""); found || s.engine().Score < at.Score {
		t.Errorf("it has %d points, and an entry: %v", s.engine().Score, found)
	}
	s.wait(time.Second)
	if s.tap(tui.Esc); s.top() != tui.Scene(w) || w.playback.Result() != at {
		t.Error("Esc did not go back to the replay as it was")
	}
}

func TestASprintRacesTheRecord(t *testing.T) {
	s := sitModern(t, mode.Sprint, "O")
	twoLines := func(after time.Duration) {
		s.wait(after)
		for _, shift := range []string{"<<<<", "<<", "", ">>", ">>>>"} {
			for _, side := range shift {
				s.tap(map[rune]tui.Code{'<': tui.Left, '>': tui.Right}[side])
			}
			s.tap(tui.Space)
		}
	}
	for range 20 {
		twoLines(time.Second)
	}
	s.see("Your first record!")
	if _, err := s.game.recording.Replay(); err != nil { // which waits for the disk
		t.Fatal(err)
	}
	s.wait(time.Second)
	s.tap(tui.Enter)
	twoLines(750 * ms)
	s.await("Ahead")
	s.see("0.25 s")
	twoLines(2750 * ms)
	s.see("Behind")
	s.see("1.50 s")
}

func TestTheListResumesAnOlderGameAndTheOneInHand(t *testing.T) {
	s := sitModern(t, mode.Marathon, "")
	s.tap(tui.Space)
	older, path := s.game.match.Header.ID, s.game.recording.Path
	s.Play(0, mode.Game{Mode: mode.Zen})
	s.closer.Wait()
	if err := os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	s.tap(tui.Space)
	inHand := s.game
	s.choose("Replays")
	s.await("1 of 2")
	if s.tap('r'); s.top() != tui.Scene(inHand) {
		t.Fatalf("the screen is:\n%s", s.canvas(roomy))
	}
	s.choose("Replays")
	s.await("1 of 2")
	if s.tap(tui.Down, 'r'); s.game.match.Header.ID != older || s.top() != tui.Scene(s.game) || s.engine().Placed != 1 {
		t.Errorf("the screen is:\n%s", s.canvas(roomy))
	}
}

func TestTheMenuShowsStatistics(t *testing.T) {
	s := sit(t, engine.Setup{}, 0)
	s.topOut()
	s.choose("Statistics")
	s.await("your one finished game")
}

func TestTheListExportsAGIFAndOverwritesNothing(t *testing.T) {
	s := sitModern(t, mode.Zen, "")
	t.Chdir(t.TempDir())
	s.tap(tui.Space)
	s.choose("Replays")
	s.await("1 of 1")
	for range 2 {
		s.tap('g')
		s.await("Saved as")
	}
	if made, _ := filepath.Glob("*zen*.gif"); len(made) != 2 {
		t.Errorf("made %q", made)
	}
}

func TestLeavingInMidExportLeavesNoFile(t *testing.T) {
	r := pinnedReplay(t, "classic-1")
	t.Chdir(t.TempDir())
	var a animator
	begun := make(chan bool, 1)
	go func() {
		_, _ = a.saveGIF(r, (&App{}).look(false), func(float64) {
			a.stopped.Store(true)
			begun <- true
		})
	}()
	<-begun
	a.stop()
	if left, _ := os.ReadDir("."); len(left) != 0 {
		t.Errorf("left %v", left)
	}
}

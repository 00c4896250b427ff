package server

import (
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tetris/internal/game/match"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
)

// spread scores more than dropping one piece and giving up does, and leaves the game unfinished.
var spread = strings.Repeat(strings.Repeat(left, 5)+" "+strings.Repeat(right, 5)+" ", 2)

// copyFolder copies the server's folder as cp -r does, with other file times. While a game is
// being played, the copy is what kill -9 would leave.
func (r *running) copyFolder() string {
	to := r.t.TempDir()
	testkit.Must(r.t, fs.WalkDir(os.DirFS(r.config.Folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return os.MkdirAll(filepath.Join(to, name), 0o700)
		}
		var text []byte
		if filepath.Ext(name) != ".lock" { // which is empty, and which Windows will not read
			text, err = os.ReadFile(filepath.Join(r.config.Folder, name))
		}
		if err != nil { // a draft that has just been renamed
			return nil
		}
		path, copied := filepath.Join(to, name), time.Now().Add(-time.Duration(len(text))*time.Hour)
		testkit.Must(r.t, os.WriteFile(path, text, 0o600))
		return os.Chtimes(path, copied, copied)
	}))
	return to
}

func TestARecordOutlastsTenBetterUnfinishedGames(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.Disk = 4096 })
	r.marathon(ada, " r")
	before := r.entries()
	for range 11 {
		r.marathon(ada, spread)
	}
	r = r.restart()
	if diff := cmp.Diff(before, r.entries()); diff != "" || len(before) != 1 {
		t.Fatalf("%+v: %s", before, diff)
	}
	if _, err := r.tables.replay(before[0].ID); err != nil {
		t.Error(err)
	}
}

func TestTheTablesAreRebuiltWithTheirDatesFromAFolderWithNoGoodList(t *testing.T) {
	r := start(t)
	r.marathon(ada, topOut)
	r.marathon(bob, topOut)
	testkit.Must(t, r.Stop("it is being copied"))
	const date = "2020-02-02T02:02:02Z"
	for _, path := range append(filesIn(t, r.config.Folder, ".txt"), filesIn(t, r.config.Folder, ".bak")...) {
		text, err := os.ReadFile(path)
		testkit.Must(t, err)
		testkit.Must(t, os.WriteFile(path, anyDate.ReplaceAll(text, []byte(date)), 0o600))
	}
	r = r.startIn(r.copyFolder())
	before := r.entries()
	testkit.Must(t, os.Remove(filepath.Join(r.folderOf(ada), "best.txt"))) // as an earlier release left it
	testkit.Must(t, os.Truncate(filepath.Join(r.folderOf(bob), "best.txt"), 30))
	if diff := cmp.Diff(before, r.startIn(r.copyFolder()).entries()); diff != "" || len(before) != 2 || before[0].Date != date {
		t.Errorf("%+v: %s", before, diff)
	}
}

var anyDate = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:]+Z`)

func TestAFolderFromBeforeTheListsGivesTheSameTablesAtOnceAndIsThenVerified(t *testing.T) {
	r := start(t)
	r.marathon(ada, " r")
	for range 10 {
		r.marathon(ada, spread)
	}
	r.marathon(bob, topOut)
	r.marathon(bob, topOutLater)
	before := r.entries()
	testkit.Must(t, r.Stop("it is being upgraded"))
	for _, l := range []nettest.Login{ada, bob} {
		testkit.Must(t, os.Remove(filepath.Join(r.folderOf(l), "best.txt")))
	}
	r = r.startIn(r.config.Folder)
	if diff := cmp.Diff(before, r.entries(), cmpopts.IgnoreFields(entry{}, "Date")); diff != "" || len(before) != 2 {
		t.Errorf("%+v: %s", before, diff)
	}
	testkit.Eventually(t, "the list is written", func() bool {
		text, _ := os.ReadFile(filepath.Join(r.folderOf(bob), "best.txt"))
		return strings.Contains(string(text), before[0].ID)
	})
}

func TestUntilTheTablesAreLoadedTheySaySo(t *testing.T) {
	r := start(t)
	r.marathon(ada, topOut)
	loaded := make(chan struct{})
	<-r.tables.loaded
	r.tables.loaded = loaded
	screen, command := r.open(bob, ""), r.open(bob, "scores")
	screen.See("Modes")
	screen.Type(toScores)
	screen.See("everyone's best", "are loading")
	command.See("are loading")
	close(loaded)
	command.See("ada")
	screen.See("marathon")
	screen.Type(right)
	screen.See("ada")
}

// bestOver raises each name's best score to that of any game in the folder that is over.
func (r *running) bestOver(best map[string]int) {
	for _, path := range filesIn(r.t, r.config.Folder, replay.Extension) {
		if game, err := replay.Load(path); err == nil && game.Over() {
			state, err := match.Verify(game)
			testkit.Must(r.t, err)
			best[game.Name] = max(best[game.Name], state.Result().Score)
		}
	}
}

func TestTheTablesAreTheSameAfterEveryRestartAndKill(t *testing.T) {
	t.Parallel()
	random, best := rand.New(rand.NewPCG(19, 84)), map[string]int{}
	r := start(t, func(c *Config) { c.Limits.Disk, c.Limits.PerAddress = 5*4096, 500 })
	for step := range 80 {
		who, before := []nettest.Login{ada, bob}[random.IntN(2)], r.entries()
		restarted := false
		switch random.IntN(9) {
		case 0:
			r.marathon(who, strings.Repeat(left+" ", random.IntN(5))+topOut)
		case 1:
			r.marathon(who, " r")
		case 2, 3, 4:
			r.marathon(who, spread+spread)
		case 5, 6:
			r.marathon(who, spread) // so that there is one to resume
			s := r.open(who, "resume")
			s.See("PAUSED")
			s.Type("x", topOutLater, ctrlC)
			s.Wait()
		case 7:
			r, restarted = r.restart(), true
		case 8:
			s := r.open(who, "play marathon")
			s.Type(spread, "?")
			s.See("PAUSED")
			killed := r.copyFolder()
			testkit.Must(t, r.Stop("it is killed"))
			r, restarted = r.startIn(killed), true
		}
		after, got := r.entries(), map[string]int{}
		if diff := cmp.Diff(before, after); restarted && diff != "" {
			t.Fatalf("step %d: the restart changes the tables: %s", step, diff)
		}
		for _, e := range after {
			got[e.Name] = e.Score
			if _, err := r.tables.replay(e.ID); err != nil {
				t.Fatalf("step %d: %+v: %v", step, e, err)
			}
		}
		r.bestOver(best)
		if diff := cmp.Diff(best, got); diff != "" {
			t.Fatalf("step %d: the tables do not have the best games that are over: %s", step, diff)
		}
	}
	if totals := filesIn(t, r.config.Folder, ".txt"); !strings.Contains(fmt.Sprint(totals), "totals.txt") {
		t.Error("the quota never took a replay")
	}
}

//go:embed testdata/best-1.txt
var sampleBest string

func TestVersion1OfTheBestGamesIsReadAndWritten(t *testing.T) {
	games, err := parseBest([]byte("\ufeff" + strings.ReplaceAll(sampleBest, "\n", " \r\n")))
	if err != nil || string(bestText(games)) != sampleBest || games[1].Played != 33792*time.Millisecond {
		t.Errorf("%+v, %v", games, err)
	}
	for from, to := range map[string]string{"1230": "-1", "score": "none", "2026-03-14-": "../", "15:09": "25:09"} {
		if games, err := parseBest([]byte(strings.Replace(sampleBest, from, to, 1))); len(games) != 1 || !strings.HasPrefix(fmt.Sprint(err), "line 2: ") {
			t.Errorf("%s as %s gives %+v, %v", from, to, games, err)
		}
	}
}

func parseBest(text []byte) (games bestGames, fault error) {
	damage, err := bestFormat.Parse(text, games.ReadLine)
	return games, errors.Join(damage, err)
}

func bestText(games bestGames) []byte { return bestFormat.Encode(games.Lines()) }

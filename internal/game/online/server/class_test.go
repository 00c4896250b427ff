package server

import (
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/sshkey"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
)

func TestTheDefaultsAdmitAHundredWhoArriveTogether(t *testing.T) {
	r := start(t)
	conns := make([]net.Conn, contest.MaxPlayers+2) // with a teacher and a projector
	for i := range conns {
		var err error
		conns[i], err = net.Dial("tcp", r.address)
		testkit.Must(t, err)
	}
	var all sync.WaitGroup
	for i, conn := range conns {
		all.Go(func() {
			if _, err := nettest.As(fmt.Sprint("p", i)).Over(t, conn); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestSSHIsAskedForANameUntilOneIsFreeAndAKeyKeepsIt(t *testing.T) {
	r := start(t)
	r.marathon(ada, "")
	r.open(nettest.Login{Name: "sam"}, "join").See("you are sam")
	second := nettest.Login{Name: "ada", Key: bob.Key}
	s := r.open(second, "join")
	s.See("Your name", "ada belongs to another key")
	s.Type("NAME", enter)
	s.See("where the line has NAME")
	s.Type("\x15李雷", enter)
	s.See("you are 李雷")
	r.open(second, "join").See("you are 李雷")

	s = r.open(nettest.Login{Name: "SAM"}, "play zen")
	s.See("SAM is here already")
	s.Type("sam b", enter)
	s.See("Hold")
	r.open(ada, "join").See("Playing alone: 1", "sam b (Zen)")
}

func TestAHostAsksTheSecondOfTwoWithOneLoginForAName(t *testing.T) {
	code := sshkey.NewCode(nettest.Key("host").PublicKey())
	r := start(t, func(c *Config) { c.Code = code })
	r.Sit("ada")
	s := r.open(nettest.Login{Name: "ada", Key: bob.Key, Answer: code.String()}, "")
	s.See("ada is here already")
	s.Type("bob", enter)
	s.See("bob (you)")
	r.open(nettest.Login{Name: "ada", Answer: code.String()}, "projector").See("To join", code.String(), "Seats: 1 of 8")
}

func TestTheHallForgetsWhoeverStopsPlayingAlone(t *testing.T) {
	r := start(t)
	hall, zen, marathon := r.open(nettest.Login{Name: "sam"}, "join"), r.open(ada, "play zen"), r.open(bob, "play marathon")
	hall.See("ada (Zen), bob (Marathon)")
	zen.Type("m")
	hall.See("Playing alone: 1")
	testkit.Must(t, marathon.Session.Close())
	hall.Gone("Playing alone")
}

func TestAProjectorTakesNoNameAndIsNeverIdle(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.Idle, c.Address = 300*time.Millisecond, "example.org:22" })
	projector := r.open(nettest.Login{Name: "ada", Key: bob.Key}, "projector class")
	projector.See("tetris join NAME@example.org:22/class")
	projector.Type("g")
	s := r.open(ada, "join class")
	projector.See("Leader: ada")
	wantEnded(t, s, "idle")
	projector.Gone("Leader: ada")
	if result := ada.Run(t, r.address, "projector"); result.Code != 2 || !strings.Contains(projector.Screen(), "To join") {
		t.Errorf("%+v, and the projector has\n%s", result, projector.Screen())
	}
}

func TestAClientThatMustBeUpgradedIsToldSoAndTakesNoName(t *testing.T) {
	r := start(t)
	if answer := r.speak(`{"hello":{"version":1}}` + "\n"); !strings.Contains(answer, "your tetris must be upgraded") || len(r.players.all()) > 0 {
		t.Error(answer)
	}
}

// finishedContest is one in which bob has played a game that ada once did, and a guest has too.
func finishedContest(t *testing.T, r *running) contest.Record {
	r.marathon(ada, topOut)
	r.marathon(bob, "")
	path := filesIn(t, r.folderOf(ada), replay.Extension)[0]
	game, err := replay.Load(path)
	testkit.Must(t, err)
	game.ID = "k3x9w0c2m7qa"
	text := replay.Rewrite(game).Take()
	return contest.Record{
		Results: contest.Results{Name: contest.Prefix + "x", Ending: contest.Complete, Standings: []contest.Standing{{ID: game.ID, Name: "bob", Status: contest.ToppedOut}}},
		Games:   []contest.Game{{Player: "guest sam", Header: game.Header, Text: text}, {Player: idOf(bob.Key.PublicKey()), Header: game.Header, Text: text}},
	}
}

func TestAContestsGamesGoIntoTheirPlayersFoldersAndTheTables(t *testing.T) {
	r := start(t)
	testkit.Must(t, r.storage.SaveContest(finishedContest(t, r)))
	r = r.restart()
	if all := r.entries(); len(all) != 2 || len(filesIn(t, r.folderOf(bob), replay.Extension)) != 1 || r.storage.contests.Load() != 1 {
		t.Errorf("%+v", all)
	}
	r.storage.contests.Store(maxContests)
	if r.storage.CheckRoomForContest() == nil {
		t.Error("there is no limit on contests")
	}
}

func TestResultsThatTheDiskRefusedAreTriedAgainAtTheStop(t *testing.T) {
	for _, mended := range []bool{true, false} {
		r := start(t)
		archive := contest.In(r.config.Folder)
		testkit.Must(t, os.WriteFile(string(archive), nil, 0o600)) // which fails every write, as a full disk does
		if r.storage.SaveContest(finishedContest(t, r)) == nil {
			t.Fatal("the save does not fail")
		}
		if mended {
			testkit.Must(t, os.Remove(string(archive)))
		}
		err := r.Stop("it is closing")
		if kept, _ := archive.Load(); (err == nil) != mended || (len(kept) == 1) != mended {
			t.Errorf("mended: %v: it keeps %+v, and says %v", mended, kept, err)
		}
	}
}

func contentsOf(t *testing.T, folder string) map[string]string {
	contents := map[string]string{}
	testkit.Must(t, filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var text []byte
			text, err = os.ReadFile(path)
			contents[path] = string(text)
		}
		return err
	}))
	return contents
}

func TestTheTablesAreReadFromAFolderWithoutChangingIt(t *testing.T) {
	r := start(t)
	r.marathon(ada, topOutLater)
	r.marathon(bob, topOut)
	want, err := r.tables.board(t.Context())
	testkit.Must(t, err)
	check := func(when string) {
		t.Helper()
		got, err := ReadTables(r.config.Folder, slog.New(slog.DiscardHandler))
		if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b time.Time) bool { return a.Sub(b).Abs() < time.Minute })); diff != "" || err != nil {
			t.Errorf("%s: %v %s", when, err, diff)
		}
	}
	check("while it runs")
	testkit.Must(t, r.Stop("it is closing"))

	// Ada's folder is as an earlier release left it, and bob's as a kill just after his game would.
	testkit.Must(t, os.Remove(filepath.Join(r.folderOf(ada), "best.txt")))
	testkit.Must(t, os.WriteFile(filepath.Join(r.folderOf(bob), "best.txt"), bestFormat.Encode(""), 0o600))
	folder, name := filepath.Split(filesIn(t, r.folderOf(bob), replay.Extension)[0])
	testkit.Must(t, os.WriteFile(filepath.Join(folder, ".locks", name+".lock"), nil, 0o600))
	before := contentsOf(t, r.config.Folder)
	check("after a kill")
	if diff := cmp.Diff(before, contentsOf(t, r.config.Folder)); diff != "" {
		t.Error(diff)
	}
}

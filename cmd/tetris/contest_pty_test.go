//go:build unix

package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
	"tetris/internal/testkit/ptytest"
)

// contestRow is a line of the standings, from a screen or from tetris scores --json.
type contestRow struct {
	Rank  int
	Name  string
	Score int
}

var rowOnScreen = regexp.MustCompile(`(\d+)  (s\d\d) +(\d+)`)

func standingsOn(screen string) (rows []contestRow) {
	for _, found := range rowOnScreen.FindAllStringSubmatch(screen, -1) {
		rank, _ := strconv.Atoi(found[1]) // Both are digits.
		score, _ := strconv.Atoi(found[3])
		rows = append(rows, contestRow{rank, found[2], score})
	}
	// The screen has them in columns.
	slices.SortFunc(rows, func(a, b contestRow) int {
		if a.Rank == b.Rank {
			return strings.Compare(a.Name, b.Name)
		}
		return a.Rank - b.Rank
	})
	return rows
}

type keptRow struct {
	contestRow
	ID      string
	Contest struct {
		Ending string
		Guest  bool
	}
}

func keptRows(t *testing.T, dir, table string) (rows []keptRow) {
	t.Helper()
	testkit.Must(t, json.Unmarshal([]byte(runProgram(t, "scores", "--server", table, "--json", "--data-dir", dir).Stdout), &rows))
	return rows
}

// The contest is in marathon, where a drop scores, so that the standings tell the players apart.
func TestAClassOf40HoldsAContestAndItsResultsSurviveAKill(t *testing.T) {
	t.Parallel()
	const size, guest, droppedJoin, droppedSSH = 40, 0, 1, 2
	dir, homes := t.TempDir(), t.TempDir()
	server := startServer(t, dir)
	proxy := nettest.NewProxy(t, server.address, 0, 0)
	teacher := openSSH(t, server.address, "student", true, "join", "class")
	teacher.See("Room class")
	for _, step := range [][2]string{{"g", "Race:"}, {"g", "Contest: Classic"}, {"c", "Contest: Marathon"}} {
		teacher.Type(step[0])
		teacher.See(step[1])
	}
	projector := openSSH(t, server.address, "student", false, "projector", "class")
	projector.See("NAME@127.0.0.1 join class")

	// The whole lab has one login, and one address.
	students, sshKey := make([]*ptytest.Terminal, size), filepath.Join(homes, "key")
	for i := range students {
		switch {
		case i == droppedJoin:
			students[i] = startAt80x24(t, "join", "student@"+proxy.Address+"/class", "--data-dir", filepath.Join(homes, strconv.Itoa(i)))
		case i == droppedSSH:
			students[i] = openSSHWith(t, proxy.Address, "student", sshKey, "join", "class")
		case i%2 == 0:
			students[i] = openSSH(t, server.address, "student", i != guest, "join", "class")
		default:
			students[i] = startAt80x24(t, "join", "student@"+server.address+"/class", "--data-dir", filepath.Join(homes, strconv.Itoa(i)))
		}
	}
	for i, s := range students {
		s.See("Your name", "belongs to another key")
		s.Type(fmt.Sprintf("s%02d", i), ptytest.Enter)
	}
	for _, s := range students {
		s.See("Press Enter to play")
		s.Type(ptytest.Enter)
	}
	teacher.See("Seats: 40 of 100")
	students[5].Type("s")
	students[5].See("Only student can change the room")
	teacher.Type("s")
	for i, s := range students {
		s.See("Place", "/40")
		s.Type(strings.Repeat(ptytest.Left+" ", 1+i%4))
	}

	late := openSSH(t, server.address, "late", true, "join", "class")
	late.See("Marathon:", "left", "You are watching")
	late.Type(ptytest.Enter)
	proxy.Cut()
	students[droppedJoin].See("The connection is lost")
	students[droppedSSH].Wait()
	proxy.Mend()
	students[droppedJoin].Gone("The connection is lost")
	students[droppedSSH] = openSSHWith(t, proxy.Address, "student", sshKey, "join", "class")
	students[droppedSSH].See("Place", "/40")
	// These two now pass everyone, which shows that their games are theirs again.
	for _, i := range []int{droppedJoin, droppedSSH} {
		testkit.Eventually(t, "a player who is back plays to the end", func() bool {
			students[i].Type(strings.Repeat(ptytest.Right, 4), " ", strings.Repeat(ptytest.Left, 4), " ")
			time.Sleep(20 * time.Millisecond) // to keep under the limit on keys
			screen := students[i].Screen()
			return strings.Contains(screen, "GAME OVER") || strings.Contains(screen, "Your place")
		})
	}
	testkit.Eventually(t, "a kill would leave everyone's score so far", func() bool {
		rows := keptRows(t, dir, "last")
		return len(rows) == size && rows[size-1].Score > 0 && rows[0].Contest.Ending == "unfinished"
	})
	if early := slices.Concat(replaysUnder(t, dir), replaysUnder(t, homes)); len(early) > 0 {
		t.Errorf("while the contest is on, these tell its pieces: %q", early)
	}

	everyone := append(slices.Clone(students), teacher, late)
	for _, s := range everyone {
		s.Resize(100, 30) // which holds all the rows
	}
	teacher.Type("ee")
	teacher.See("final standings")
	projector.See("final standings")
	var seen [][]contestRow
	for _, s := range everyone {
		seen = append(seen, standingsOn(s.Until("it has the final standings", func(screen string) bool {
			return strings.Contains(screen, "final standings") && strings.Contains(screen, "Esc back") && len(standingsOn(screen)) == size
		})))
	}
	testkit.Must(t, server.Process.Kill())
	_ = server.Wait()

	kept := keptRows(t, dir, "last")
	var want []contestRow
	for _, row := range kept {
		want = append(want, row.contestRow)
		paths, _ := filepath.Glob(filepath.Join(dir, "server", "contests", "*", row.ID+replay.Extension))
		r := runProgram(t, append([]string{"verify"}, paths...)...)
		if r.Code != 0 || !strings.Contains(r.Stdout, fmt.Sprintf("marathon, score %d,", row.Score)) || row.Contest.Guest != (row.Name == "s00") {
			t.Errorf("%+v has %+v", row, r)
		}
	}
	for i, rows := range seen {
		if diff := cmp.Diff(want, rows); diff != "" {
			t.Fatalf("screen %d differs from what is kept: %s", i, diff)
		}
	}
	if top := []string{want[0].Name, want[1].Name}; !slices.Contains(top, "s01") || !slices.Contains(top, "s02") {
		t.Errorf("the two who came back do not lead: %+v", want)
	}
	testkit.Eventually(t, "each player with tetris join has their replay", func() bool { return len(replaysUnder(t, homes)) == size/2 })

	startServer(t, dir)
	r := runProgram(t, "scores", "--server", "contests", "--csv", "--data-dir", dir)
	if records, err := csv.NewReader(strings.NewReader(r.Stdout)).ReadAll(); err != nil || len(records) != 1+size || records[1][2] != want[0].Name {
		t.Errorf("beside a running server: %+v, %v", r, err)
	}
	if r := runProgram(t, "scores", "--data-dir", dir); !strings.Contains(r.Stderr, "add --server") {
		t.Errorf("%+v", r)
	}
}

func replaysUnder(t *testing.T, dir string) (paths []string) {
	for _, pattern := range []string{"*/replays", "server/players/*/replays", "server/guests/*/replays", "server/contests/*"} {
		found, err := filepath.Glob(filepath.Join(dir, pattern, "*"+replay.Extension))
		testkit.Must(t, err)
		paths = append(paths, found...)
	}
	return paths
}

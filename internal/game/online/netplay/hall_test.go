package netplay

import (
	"bytes"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/background"
	"tetris/internal/game/mode"
	"tetris/scores"
)

func TestTheHallListsRoomsAndWhoIsPlaying(t *testing.T) {
	w := newWorld(t, 1)
	w.duel()
	cy, sam, eve := w.connect("cy"), w.connect("sam"), w.connect("eve")
	cy.Enter("", false)
	sam.Enter("DEN", true)
	w.wait(200 * ms)
	want := []Listing{{"den", Versus, []string{"ada", "bob"}, 1, true, false}, {"1", Versus, []string{"cy"}, 0, false, false}}
	if diff := cmp.Diff(want, eve.Hall.Rooms); diff != "" {
		t.Error(diff)
	}
	cy.Leave()
	eve.Enter("../x", false)
	w.wait(200 * ms)
	if len(cy.Hall.Rooms) != 1 || eve.Room != nil || eve.Notice == "" {
		t.Errorf("cy sees %+v, and eve %+v", cy.Hall, eve.Client)
	}
}

func TestAMatchWaitsForEveryoneAndARematchAddsToTheTally(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("ada", "bob")
	ada, bob := players[0], players[1]
	ada.SetStance(Ready)
	w.wait(time.Minute)
	if ada.Match != nil || w.hall.Deadline() != never {
		t.Fatal("it does not wait, or not quietly")
	}
	seeds := map[uint64]bool{}
	for _, loser := range []*player{bob, ada, bob} {
		ada.keys, bob.keys = nil, nil
		w.begin(players...)
		loser.topOut()
		ada.winner()
		w.wait(200 * ms)
		seeds[ada.Match.Header.Game.Setup.Seed] = true
	}
	want := []PersonView{{Number: 1, Name: "ada", Wins: 2}, {Number: 2, Name: "bob", Wins: 1}}
	if diff := cmp.Diff(want, bob.Room.Seats); diff != "" || len(seeds) != 3 || len(bob.replays) != 3 {
		t.Errorf("%d seeds, %d replays, and %s", len(seeds), len(bob.replays), diff)
	}
}

func TestARoomHasEightSeatsAndOnlyItsLeaderArrangesIt(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("ada", "bob")
	ada, bob := players[0], players[1]
	bob.Arrange(Arrange{AddBot: 1})
	ada.Arrange(Arrange{AddBot: mode.MaxBot + 1})
	w.wait(100 * ms)
	if !strings.Contains(bob.Notice, "Only ada") || ada.Notice == "" || len(ada.Room.Seats) != 2 {
		t.Errorf("bob is told %q, and ada %q", bob.Notice, ada.Notice)
	}
	for range 7 {
		ada.Arrange(Arrange{AddBot: 1})
	}
	cy := w.room("cy")[0]
	cy.SetStance(Seated)
	w.wait(100 * ms)
	if len(cy.Room.Seats) != mode.MaxSeats || cy.Room.You != NoSeat || cy.Notice != roomIsFull || ada.Notice != roomIsFull {
		t.Errorf("cy has %+v", cy.Room)
	}
	ada.Leave()
	cy.SetStance(Seated)
	w.wait(100 * ms)
	if !bob.Room.Leads || cy.Room.You != 1 {
		t.Errorf("bob has %+v, and cy %+v", bob.Room, cy.Room)
	}
}

func TestTheHallNamesWhoIsPlayingAloneAndHasTheTables(t *testing.T) {
	w := newWorld(t, 1)
	w.records = true
	eve, ada, bob := w.connect("eve"), &Peer{Person: keyed("ada")}, &Peer{Person: keyed("bob")}
	w.hall.PlaysAlone(bob, "Zen")
	w.hall.PlaysAlone(ada, "Classic")
	w.hall.PlaysAlone(bob, "")
	eve.AskTables()
	eve.AskTables()
	w.wait(200 * ms)
	want, _ := w.disk.Board(t.Context())
	if diff := cmp.Diff(&HallView{Alone: []Soloist{{"ada", "Classic"}}, AloneCount: 1}, eve.Hall) + cmp.Diff(want, eve.Tables.Board()); diff != "" {
		t.Error(diff)
	}
	if answers := bytes.Count(encode(t, eve.heard), []byte(`{"tables":{`)); answers != 1 {
		t.Errorf("two requests at once get %d answers", answers)
	}
}

func TestTheLargestTablesFitInOneMessage(t *testing.T) {
	longest := scores.Entry{Name: strings.Repeat("<", scores.MaxNameLen), Score: math.MaxInt32, Lines: math.MaxInt32, Played: 100 * time.Hour}
	table := scores.Table{Name: strings.Repeat("x", 64), Entries: slices.Repeat([]scores.Entry{longest}, 1000)}
	for _, count := range []int{1, 20, 100} {
		text := encode(t, []Message{{Tables: tablesOf(scores.Board{Tables: slices.Repeat([]scores.Table{table}, count)})}})
		if _, err := NewReader(bytes.NewReader(text), MaxFromServer).Read(); err != nil {
			t.Errorf("%d tables take %d bytes: %v", count, len(text), err)
		}
	}
}

func TestAMismatchSaysWhichSideShouldUpgrade(t *testing.T) {
	for version, side := range map[int]string{Version - 1: "so your tetris must", Version + 1: "so the server must"} {
		w := newWorld(t, 1)
		ada := w.connect("ada")
		ada.up.parcels[0].Hello = &Hello{Version: version}
		w.wait(100 * ms)
		if !strings.Contains(ada.Bye, side) {
			t.Errorf("version %d is told %q", version, ada.Bye)
		}
	}
}

func TestTheProtocolsVersionGoesWithTheModes(t *testing.T) {
	if got := fmt.Sprint(Version, Versus.matchMode().Version, Race.matchMode().Version, mode.VersusPlus.Version, mode.RacePlus.Version); got != "2 2 1 1 1" {
		t.Errorf("the versions are %s: a new version of a room's mode needs one of the protocol", got)
	}
}

func TestAHandlingOutOfRangeIsRefused(t *testing.T) {
	for _, h := range []Handling{{DAS: -1}, {ARR: 501}, {SoftDrop: -1}, {Cut: 501}} {
		w := newWorld(t, 1)
		ada := w.connect("ada")
		ada.up.parcels[0].Hello = &Hello{Version: Version, Handling: h}
		w.wait(100 * ms)
		if !strings.Contains(ada.Bye, "handling") {
			t.Errorf("%+v is told %q", h, ada.Bye)
		}
	}
}

func TestAPanicClosesOneRoom(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	w.hall.options.Go = func(background.Work) context.CancelFunc { panic("a fault") }
	cy := w.connect("cy")
	cy.Enter("", false)
	cy.Arrange(Arrange{AddBot: 1})
	cy.SetStance(Ready)
	w.wait(4 * time.Second)
	bob.topOut()
	if !strings.Contains(cy.Bye, "fault") || ada.winner() != "ada" || len(w.hall.rooms) != 1 {
		t.Errorf("cy is told %q", cy.Bye)
	}
}

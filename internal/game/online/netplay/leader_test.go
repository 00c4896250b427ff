package netplay

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/game/online/contest"
)

func names(people []PersonView) string {
	var all []string
	for _, each := range people {
		all = append(all, each.Name)
	}
	return strings.Join(all, " ")
}

func (p *player) numberOf(name string) int {
	people := slices.Concat(p.Room.Seats, p.Room.Spectators)
	return people[slices.IndexFunc(people, func(each PersonView) bool { return each.Name == name })].Number
}

func (p *player) do(a Arrange) {
	p.Arrange(a)
	p.w.wait(100 * ms)
}

func (p *player) plan(change func(*Plan)) {
	plan := p.Room.Plan
	change(&plan)
	p.do(Arrange{Plan: &plan})
}

func TestLookingInTakesNoSeatAndBlocksNobody(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("ada", "bob")
	teacher := w.visit(keyed("teacher"), Visit{Room: "den"})
	w.begin(players...)
	if room := teacher.Room; room.You != NoSeat || names(room.Spectators) != "teacher" || teacher.Match.Seat != NoSeat {
		t.Errorf("%+v", room)
	}
}

func TestTheLeaderStartsWithoutAnIdlePlayerAfterACount(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("teacher", "ada", "bob", "gone")
	teacher, ada := players[0], players[1]
	teacher.SetStance(Watching)
	players[3].cutOff(true)
	teacher.do(Arrange{Start: true})
	teacher.do(Arrange{Stop: true})
	w.wait(2 * StartCount)
	if ada.Match != nil {
		t.Fatal("a count that was called off starts a match")
	}
	teacher.do(Arrange{Start: true})
	if left := ada.CountEnds - w.now; left < StartCount-200*ms || left > StartCount || ada.Match != nil {
		t.Errorf("%v is left of the count", left)
	}
	w.wait(StartCount)
	if seats := ada.Match.Header.Game.Seats; len(seats) != 2 || teacher.Match.Seat != NoSeat {
		t.Errorf("the seats are %+v", seats)
	}
}

func TestAPlayerCannotUseALeadersPowers(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(3, func(*Plan) {})
	ada, target := players[0], teacher.numberOf("p1")
	teacher.do(Arrange{Remove: teacher.numberOf("p2")})
	namesake := guest("teacher")
	namesake.Origin = "another address"
	// Anyone may be standing at the teacher's own projector.
	others := []*player{ada, w.visit(namesake, Visit{Room: "den"}), w.visit(keyed("teacher"), Visit{Room: "den", Projector: true})}
	tryAll := func() {
		t.Helper()
		before := *teacher.Room
		for _, a := range []Arrange{
			{Start: true}, {Stop: true}, {Plan: &firstPlan}, {AddBot: 1}, {Unseat: target}, {Remove: target}, {Remove: teacher.numberOf("teacher")}, {Readmit: true},
		} {
			for _, p := range others {
				p.Notice = ""
				p.do(a)
				if p.Notice == "" || p.Room.Leads {
					t.Errorf("%s is not refused %+v", p.Name, a)
				}
			}
		}
		if diff := cmp.Diff(before, *teacher.Room); diff != "" {
			t.Error(diff)
		}
	}
	tryAll()
	w.startContest(teacher)
	tryAll()
	if rows := ada.Standings.Rows; ada.Standings.Final || rows[1].Status != contest.Playing {
		t.Errorf("%+v", ada.Standings)
	}
}

func TestTheOpenerLeadsWheneverTheyAreThere(t *testing.T) {
	w := newWorld(t, 1)
	w.visit(keyed("teacher"), Visit{Room: "den", Projector: true})
	ada := w.room("ada", "bob")[0]
	if !ada.Room.Leads {
		t.Errorf("nobody stands in: %+v", ada.Room)
	}
	teacher := w.visit(keyed("teacher"), Visit{Room: "den"})
	if ada.Room.Leads || !teacher.Room.Leads || ada.Room.Leader != "teacher" {
		t.Errorf("ada has %+v", ada.Room)
	}
	teacher.cutOff(true)
	w.wait(ReconnectWindow - time.Second)
	if ada.Room.Leads {
		t.Error("a dropped link loses the lead")
	}
	ada.do(Arrange{Remove: ada.numberOf("teacher")})
	w.wait(2 * time.Second)
	if !ada.Room.Leads || !w.visit(keyed("teacher"), Visit{Room: "den"}).Room.Leads || ada.Room.Leads {
		t.Errorf("after a long absence, ada has %+v", ada.Room)
	}
}

func TestAPlayerDoesNotInheritAContest(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(2, func(p *Plan) { p.Seconds = 5 })
	w.startContest(teacher)
	teacher.Leave()
	players[0].do(Arrange{Remove: players[0].numberOf("p1")})
	players[0].do(Arrange{Stop: true})
	if record := w.finishContest(); record.Ending != contest.Complete || players[1].Room == nil || !players[0].Room.Leads {
		t.Errorf("%+v, and afterwards %+v", record.Results, players[0].Room)
	}
}

func TestSomeoneMovedToTheSpectatorsForfeitsAndMaySitAgain(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	ada.do(Arrange{Unseat: ada.numberOf("bob")})
	if bob.winner() != "ada" || bob.Room.You != NoSeat || !strings.Contains(bob.Notice, "spectators") {
		t.Errorf("bob has %+v", bob.Client)
	}
	ada.Arrange(Arrange{Remove: ada.numberOf("ada")})
	bob.SetStance(Seated)
	w.wait(100 * ms)
	if names(ada.Room.Seats) != "ada bob" {
		t.Errorf("%+v", ada.Room)
	}
}

func TestSomeoneRemovedCannotWalkBackIn(t *testing.T) {
	w := newWorld(t, 1)
	teacher, den := w.room("teacher")[0], Visit{Room: "den"}
	bob, second, sam, classmate := w.visit(keyed("bob"), den), w.visit(keyed("bob"), den), w.visit(guest("sam"), den), w.visit(guest("cy"), den)
	teacher.do(Arrange{Remove: teacher.numberOf("bob")})
	teacher.do(Arrange{Remove: teacher.numberOf("sam")})
	for _, p := range []*player{bob, second, sam} {
		told := p.Notice
		p.Enter("den", true)
		w.wait(100 * ms)
		if p.Room != nil || !strings.Contains(told, "removed you") || !strings.Contains(p.Notice, "cannot enter") {
			t.Errorf("%s is told %q, and has %+v", p.Name, told, p.Client)
		}
	}
	classmate.Leave()
	classmate.Enter("den", false)
	renamed, elsewhere := keyed("bob"), guest("di")
	renamed.ID, renamed.Name, elsewhere.Origin = "bob robert", "robert", "another address"
	for _, person := range []Person{keyed("bob"), renamed, guest("not sam"), keyed("eve"), elsewhere} {
		w.visit(person, den)
	}
	if got := names(teacher.Room.Spectators); got != "cy eve di" || teacher.Room.Removed != 2 {
		t.Errorf("the room has %q", got)
	}
	teacher.do(Arrange{Readmit: true})
	if w.visit(keyed("bob"), den).Room == nil {
		t.Error("there is no way back")
	}
}

func TestAHostsRoomEndsTheVisitOfSomeoneRemoved(t *testing.T) {
	w := newWorld(t, 1)
	w.hall.options.Private = true
	host, bob := w.visit(keyed("host"), Visit{}), w.visit(keyed("bob"), Visit{})
	host.do(Arrange{Remove: host.numberOf("bob")})
	if again := w.visit(keyed("bob"), Visit{}); bob.Bye != removedFromRoom || again.Bye != removedFromRoom || len(host.Room.Spectators) > 0 {
		t.Errorf("bob is told %q, and then %q", bob.Bye, again.Bye)
	}
}

func TestASeriesGoesOnByItselfUntilSomeoneHasWonIt(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("ada", "bob")
	ada, bob := players[0], players[1]
	ada.plan(func(p *Plan) { p.FirstTo = 2 })
	w.begin(players...)
	for i, loser := range []*player{bob, ada, bob} {
		w.until("the next match is on", func() bool { return !ada.hasResult() })
		loser.topOut()
		ada.winner()
		loser.keys = nil
		w.wait(100 * ms)
		if decided := i == 2; (ada.Room.StartsIn == 0) != decided || (bob.Room.Champion == "ada") != decided {
			t.Fatalf("after match %d: %+v", i+1, ada.Room)
		}
	}
	w.begin(players...)
	if room := ada.Room; room.Champion != "" || room.Seats[0].Wins != 0 {
		t.Errorf("the next series begins with %+v", room)
	}
}

func TestAPlanThatCannotBeIsRefused(t *testing.T) {
	w := newWorld(t, 1)
	teacher, _ := w.class(9, func(*Plan) {})
	before := teacher.Room.Plan
	for _, change := range []func(*Plan){
		func(p *Plan) { p.Game = "golf" }, func(p *Plan) { p.Mode = "zen" }, func(p *Plan) { p.Mode = "versus" }, func(p *Plan) { p.Seconds = 0 },
		func(p *Plan) { p.Seconds = 1 << 30 }, func(p *Plan) { p.FirstTo = -1 }, func(p *Plan) { p.Game = Versus }, // which has only eight seats
	} {
		teacher.Notice = ""
		teacher.plan(change)
		if teacher.Notice == "" || teacher.Room.Plan != before {
			t.Errorf("the plan is %+v", teacher.Room.Plan)
		}
	}
}

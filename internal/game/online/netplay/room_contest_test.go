package netplay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"tetris/internal/background"
	"tetris/internal/game/match"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
)

// class is a teacher who leads a contest, and the players p0, p1 and so on who have taken seats for it.
func (w *world) class(size int, change func(*Plan)) (teacher *player, players []*player) {
	teacher = w.room("teacher")[0]
	teacher.plan(func(p *Plan) {
		p.Game = Contest
		change(p)
	})
	var all []string
	for i := range size {
		all = append(all, fmt.Sprint("p", i))
	}
	return teacher, w.room(all...)
}

func (w *world) startContest(teacher *player) {
	teacher.do(Arrange{Start: true})
	w.until("the contest starts", func() bool { return teacher.Standings != nil && !teacher.Standings.Final })
	w.wait(100 * ms)
}

func (w *world) finishContest() contest.Record {
	w.t.Helper()
	w.until("everyone has the final standings", func() bool {
		return !slices.ContainsFunc(w.players, func(p *player) bool { return !p.cut && p.Room != nil && (p.Standings == nil || !p.Standings.Final) })
	})
	return w.disk.records[len(w.disk.records)-1]
}

func (p *player) standing() contest.Standing { return p.Standings.Rows[p.Standings.You] }

// checkRecord wants everyone to have been shown the standings that were kept, and each replay to prove its row.
func (w *world) checkRecord(record contest.Record) {
	w.t.Helper()
	kept := map[string][]byte{}
	for _, game := range record.Games {
		kept[game.Header.Name] = game.Text
		r, err := replay.Parse("kept", game.Text)
		testkit.Must(w.t, err)
		state, err := match.Verify(r)
		testkit.Must(w.t, err)
		got, row := state.Result(), record.Standings[slices.IndexFunc(record.Standings, func(s contest.Standing) bool { return s.ID == r.ID })]
		if !r.Over() || r.Game.Setup.Seed != record.Games[0].Header.Game.Setup.Seed || got.Score != row.Score || got.Lines != row.Lines ||
			got.At.Duration() != row.Played() || row.Played() > record.Length || row.Status.GoesOn() {
			w.t.Errorf("the row %+v has the replay\n%s", row, game.Text)
		}
	}
	for _, p := range w.players {
		if p.cut || p.Room == nil {
			continue
		}
		if diff := cmp.Diff(record.Standings, p.Standings.Rows); diff != "" || p.Bye != "" {
			w.t.Errorf("%s is told %q, and sees %s", p.Name, p.Bye, diff)
		}
		if p.Standings.Here && (len(p.replays) != 1 || !bytes.Equal(p.replays[0], kept[p.Name])) {
			w.t.Errorf("%s keeps %q, and the server\n%s", p.Name, p.replays, kept[p.Name])
		}
	}
}

func TestAContestInEachModeOverBadLinksEndsTheSameForEveryone(t *testing.T) {
	statuses := map[contest.Status]int{}
	for seed := range 5 * len(ContestModes()) {
		w, m := newWorld(t, uint64(seed)), ContestModes()[seed%len(ContestModes())]
		teacher, players := w.class(4, func(p *Plan) { p.Mode, p.Seconds = m.Name, 12 })
		for _, p := range players {
			p.up, p.down = wire{delay: 100 * ms, jitter: 150 * ms}, wire{delay: 100 * ms, jitter: 150 * ms}
			p.keys = func(*play.Player) {
				if w.random.IntN(3) == 0 {
					p.act(play.Action(w.random.IntN(play.Actions)))
				}
			}
		}
		w.startContest(teacher)
		w.wait(w.between(0, 3*time.Second))
		players[0].cutOff(seed%2 == 0)
		players[1].up.stalledUntil = w.now + w.between(0, 9*time.Second)
		players[2].down.stalledUntil = w.now + w.between(0, 9*time.Second)
		w.visit(keyed("late"), Visit{Room: "den"})
		w.wait(w.between(0, 12*time.Second))
		players[0].reconnect()
		record := w.finishContest()
		w.checkRecord(record)
		for _, row := range record.Standings {
			statuses[row.Status]++
		}
		if t.Failed() || record.Ending != contest.Complete || len(record.Standings) != 4 {
			t.Fatalf("%s with seed %d: %+v", m.Name, seed, record.Results)
		}
	}
	if statuses[contest.TimeUp] < 20 || statuses[contest.ToppedOut] < 20 || statuses[contest.Stopped] > 0 {
		t.Error(statuses)
	}
}

func TestAContestSeatsAHundredAndEachSeesTheirPlace(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(contest.MaxPlayers+1, func(p *Plan) { p.Mode, p.Seconds = "marathon", 4 })
	w.startContest(teacher)
	ada, bob, last := players[40], players[7], players[contest.MaxPlayers]
	bob.act(play.Drop)
	ada.act(play.Drop)
	ada.act(play.Drop)
	w.wait(2 * time.Second)
	if ada.standing().Place != 1 || bob.standing().Place != 2 || players[0].standing().Place != 3 || players[99].standing().Place != 3 {
		t.Errorf("%+v", ada.Standings.Rows[:4])
	}
	if last.Notice != roomIsFull || last.Match != nil || teacher.Standings.You != NoSeat || teacher.Standings.Wells[0].Row != 0 {
		t.Errorf("the one too many has %+v", last.Client)
	}
	w.checkRecord(w.finishContest())
}

func TestNobodyLearnsTheContestsPiecesEarly(t *testing.T) {
	const seed = 8_070_605_040_302_010
	w, drawn := newWorld(t, 1), false
	w.records = true
	w.hall.options.Seed = func() uint64 {
		drawn = true
		return seed
	}
	teacher, players := w.class(2, func(*Plan) {})
	ada, bob := players[0], players[1]
	teacher.do(Arrange{Start: true})
	w.wait(StartCount - 200*ms)
	if drawn {
		t.Fatal("the seed exists during the count")
	}
	w.startContest(teacher)
	if ada.Match.Clock(w.now) > 200*play.Millisecond || ada.Match.Own(w.now) == nil {
		t.Fatalf("the seed comes at %v", ada.Match.Clock(w.now))
	}
	renamed := keyed("p0")
	renamed.ID, renamed.Name = "p0 under another name", "alias"
	den := Visit{Room: "den"}
	adasOthers := []*player{w.visit(keyed("p0"), den), w.visit(keyed("p0"), Visit{Room: "den", Projector: true}), w.visit(renamed, den)}
	watchers := []*player{teacher, w.visit(keyed("late"), den), w.visit(guest("screen"), Visit{Room: "den", Projector: true})}
	bob.topOut()
	w.until("bob is out", bob.hasResult)
	w.wait(2 * saveEvery)

	for _, p := range slices.Concat(watchers, adasOthers) {
		if heard := string(encode(t, p.heard)); strings.Contains(heard, strconv.FormatUint(seed, 10)) || strings.Contains(heard, `"start"`) {
			t.Errorf("%s, who only watches, is sent a game", p.Name)
		}
	}
	sawWells := func(p *player) bool { return bytes.Contains(encode(t, p.heard), []byte(`"wells"`)) }
	if slices.ContainsFunc(append(adasOthers, ada), sawWells) || !sawWells(watchers[1]) || !sawWells(bob) {
		t.Error("the leaders' wells go to those who still play, or not to the others")
	}
	bob.Close()
	if len(bob.replays) > 0 || bob.replaySoFar != nil || ada.replaySoFar != nil {
		t.Error("a replay is kept while the contest goes on")
	}
	if len(w.disk.records) < 3 || slices.ContainsFunc(w.disk.records, func(r contest.Record) bool { return len(r.Games) > 0 }) {
		t.Errorf("the disk has %+v", w.disk.records)
	}
}

func TestOneKeyCannotEnterTwice(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(2, func(p *Plan) { p.Seconds = 60 })
	renamed := keyed("p0")
	renamed.ID, renamed.Name = "p0 under another name", "alias" // as a host allows
	second, alias := w.visit(keyed("p0"), Visit{Room: "den"}), w.visit(renamed, Visit{Room: "den"})
	second.SetStance(Ready)
	alias.SetStance(Ready)
	w.startContest(teacher)
	if len(teacher.Standings.Rows) != 2 || players[0].Match != nil || !strings.Contains(alias.Notice, "has a seat here already") {
		t.Fatalf("%+v", teacher.Standings.Rows)
	}
	second.topOut()
	w.until("the game is over", second.hasResult)
	second.Leave()
	again := w.visit(keyed("p0"), Visit{Room: "den"})
	again.SetStance(Ready)
	w.wait(time.Second)
	if again.Match.Own(w.now) != nil || len(again.Standings.Rows) != 2 || again.standing().Status != contest.ToppedOut {
		t.Errorf("a second try has %+v", again.Standings)
	}
}

func TestAPlayerCanComeBackForAsLongAsTheirGameLasts(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(2, func(p *Plan) { p.Seconds = 60 })
	w.startContest(teacher)
	players[0].cutOff(true)
	players[1].Leave()
	w.wait(ReconnectWindow + 5*time.Second)
	if rows := teacher.Standings.Rows; rows[0].Status != contest.Away || rows[1].Status != contest.Away {
		t.Fatalf("%+v", rows)
	}
	back := w.visit(keyed("p0"), Visit{})
	players[1].Enter("den", false)
	w.wait(200 * ms)
	for _, p := range []*player{back, players[1]} {
		if own := p.Match.Own(w.now); own == nil || own.Stats.Pieces == 0 || p.Room.You == NoSeat {
			t.Fatalf("%s has %+v", p.Name, p.Client)
		}
		p.act(play.Drop)
	}
	w.checkRecord(w.finishContest())
}

func TestAContestThatEveryoneHasLeftIsStillKept(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(1, func(p *Plan) { p.Seconds = 10 })
	w.startContest(teacher)
	teacher.Leave()
	players[0].Leave()
	w.wait(11 * time.Second)
	if record := w.finishContest(); record.Ending != contest.Complete || len(teacher.Hall.Rooms) > 0 || w.hall.Deadline() != never {
		t.Errorf("%+v, and the hall has %+v", record.Results, teacher.Hall)
	}
}

func TestAGameThatIsStoppedCountsAsFarAsItWent(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(4, func(p *Plan) { p.Mode = "marathon" })
	w.startContest(teacher)
	for _, p := range players {
		p.act(play.Drop)
	}
	w.wait(time.Second)
	players[0].tamper = changing(func(s *MoveBatch) { s.Until *= 3 })
	teacher.do(Arrange{Unseat: teacher.numberOf("p1")})
	teacher.do(Arrange{Remove: teacher.numberOf("p2")})
	w.wait(time.Second)
	teacher.do(Arrange{Stop: true})
	record := w.finishContest()
	w.checkRecord(record)
	var got []contest.Status
	for _, row := range record.Standings {
		got = append(got, row.Status)
	}
	if want := []contest.Status{contest.Stopped, contest.Stopped, contest.Stopped, contest.TimeUp}; !slices.Equal(got, want) ||
		record.Ending != contest.EndedEarly || record.Standings[0].Score == 0 || record.Standings[3].Place != 1 {
		t.Errorf("%+v", record.Results)
	}
}

func TestAServerThatStopsKeepsItsContestWithTheReplays(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(2, func(p *Plan) { p.Mode = "marathon" })
	w.startContest(teacher)
	players[1].act(play.Drop)
	w.wait(time.Second)
	w.hall.EndContests(w.now)
	record := w.disk.records[len(w.disk.records)-1]
	if record.Ending != contest.EndedEarly || len(record.Games) != 2 || record.Standings[0].Name != "p1" {
		t.Errorf("%+v", record.Results)
	}
	w.checkRecord(w.finishContest())
}

func TestMovesAfterTheEndDoNotCount(t *testing.T) {
	w := newWorld(t, 1)
	teacher, players := w.class(1, func(p *Plan) { p.Mode, p.Seconds = "marathon", 2 })
	players[0].tamper = changing(func(s *MoveBatch) {
		if s.Until == 2000 {
			s.Moves, s.Until = []Move{{At: 2000, Action: play.Drop}, {At: 2400, Action: play.Drop}}, 2500
		}
	})
	w.startContest(teacher)
	if row := w.finishContest().Standings[0]; row.Score != 0 || row.PlayedMS != 2000 || row.Status != contest.TimeUp {
		t.Errorf("%+v", row)
	}
}

func TestFinalStandingsAreShownOnlyOnceTheyAreKept(t *testing.T) {
	for _, failure := range []error{nil, errors.New("the disk is full")} {
		w := newWorld(t, 1)
		var waiting []background.Work
		w.hall.options.Go, w.disk.failure = func(work background.Work) context.CancelFunc {
			waiting = append(waiting, work)
			return nil
		}, failure
		teacher, _ := w.class(1, func(p *Plan) { p.Seconds = 5 })
		w.startContest(teacher)
		w.wait(time.Minute)
		if teacher.Standings.Final || len(waiting) != 2 {
			t.Fatalf("%d saves wait for a slow disk, and the standings are %+v", len(waiting), teacher.Standings)
		}
		waiting[1](t.Context())()
		w.finishContest()
		if strings.Contains(teacher.Notice, "could not be saved") != (failure != nil) {
			t.Errorf("after %v, the teacher is told %q", failure, teacher.Notice)
		}
	}
}

func TestStandingsThatCannotBeEndTheVisit(t *testing.T) {
	row := []contest.Standing{{}}
	for _, s := range []Standings{
		{You: NoSeat},
		{Rows: row, You: 1},
		{Rows: row, You: -2},
		{Rows: row, Rank: 9},
		{Rows: row, Wells: []Well{{Row: 1, Cells: []string{"."}}}},
		{Rows: row, Wells: []Well{{}}},
		{Rows: row, Wells: []Well{{Cells: []string{"..", "."}}}},
		{Rows: row, Wells: []Well{{Cells: []string{strings.Repeat(".", 99)}}}},
	} {
		ada := newWorld(t, 1).connect("ada")
		ada.Receive(0, Message{Standings: &s})
		if !strings.Contains(ada.Bye, "no such standings") {
			t.Errorf("%+v gives %q", s, ada.Bye)
		}
	}
}

package netplay

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/bot"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
)

// changing returns what tampers with each batch.
func changing(change func(*MoveBatch)) func(Message) Message {
	return func(m Message) Message {
		if m.Moves != nil {
			m.Moves = &Moves{m.Moves.Lease, MoveBatch{slices.Clone(m.Moves.Moves), m.Moves.Until}}
			change(&m.Moves.MoveBatch)
		}
		return m
	}
}

func adding(a play.Action, rows, times int) func(*MoveBatch) {
	return func(s *MoveBatch) { s.Moves = append(s.Moves, slices.Repeat([]Move{{s.Until, a, rows}}, times)...) }
}

func TestAFoulForfeitsAndIsToldWhy(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*MoveBatch)
		why    string
	}{
		"a slow clock":       {func(s *MoveBatch) { s.Until = s.Until * 3 / 4 }, "behind the server's"},
		"a stopped clock":    {func(s *MoveBatch) { s.Until = 0 }, "behind the server's"},
		"a fast clock":       {func(s *MoveBatch) { s.Until *= 2 }, "ahead of the server's"},
		"a move in the past": {func(s *MoveBatch) { s.Moves = []Move{{At: s.Until - 500}} }, "back in time"},
		"an undo":            {adding(play.Undo, 0, 1), "impossible action"},
		"no such action":     {adding(99, 0, 1), "impossible action"},
		"garbage unasked":    {adding(play.Receive, 1, 1), "impossible action"},
		"too many keys":      {adding(play.Left, 0, 20), "actions in a second"},
		"garbage left out": {func(s *MoveBatch) {
			s.Moves = slices.DeleteFunc(s.Moves, func(m Move) bool { return m.Action == play.Receive })
		}, "garbage did not land"},
		"garbage made smaller": {func(s *MoveBatch) {
			for i := range s.Moves {
				s.Moves[i].Rows /= 2
			}
		}, "impossible action"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, 1)
			ada, bob := w.duel()
			bob.tamper = changing(c.change)
			if strings.HasPrefix(name, "garbage") {
				ada.playWell()
			}
			if ada.winner() != "ada" || bob.winner() != "ada" || !strings.Contains(bob.Notice, c.why) || ada.Notice != "" {
				t.Errorf("%s wins, and bob is told %q", ada.winner(), bob.Notice)
			}
			if outcome := ada.Match.State(w.now).Seats[1].Outcome; outcome != play.Forfeited {
				t.Errorf("bob's outcome is %v", outcome)
			}
		})
	}
}

func TestAClientCannotClaimAResult(t *testing.T) {
	for _, claim := range []Message{{Result: &Result{Winner: 1}}, {Attack: &Attack{20}}, {Progress: &Progress{}}} {
		w := newWorld(t, 1)
		ada, bob := w.duel()
		bob.transmit(claim)
		if ada.winner() != "ada" || !strings.Contains(bob.Bye, "may not send") {
			t.Errorf("after %+v, %s wins and bob is told %q", claim, ada.winner(), bob.Bye)
		}
	}
}

func TestAnHonestClientDropsKeysSoonerThanForfeit(t *testing.T) {
	w := newWorld(t, 1)
	ada, _ := w.duel()
	ada.keys = func(*play.Player) {
		for range 50 {
			ada.act(play.PressLeft)
			ada.act(play.ReleaseLeft)
			ada.act(play.Undo)
		}
	}
	w.wait(5 * time.Second)
	if own := ada.Match.Own(w.now); own == nil || own.Holds(play.Left) || ada.Notice != "" {
		t.Errorf("ada is told %q", ada.Notice)
	}
}

func TestAKeyActsAtOnceAndReachesOthersLate(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	ada.up.delay = 200 * ms
	pieces := func(p *player) int { return p.Match.State(w.now).Seats[0].Stats.Pieces }
	ada.act(play.Drop)
	if pieces(ada) != 1 || pieces(bob) != 0 {
		t.Errorf("at once, ada sees %d and bob %d", pieces(ada), pieces(bob))
	}
	w.wait(340 * ms)
	if pieces(bob) != 1 {
		t.Error("bob does not see it")
	}
}

func TestGarbageGoesToEachLivingOpponentInTurn(t *testing.T) {
	w := newWorld(t, 2)
	players := w.room("ada", "bob", "cy", "di")
	w.begin(players...)
	players[2].Leave()
	players[0].playWell()
	players[0].winner()
	r, err := replay.Parse("kept", players[0].replays[0])
	testkit.Must(t, err)
	var targets []uint8
	for _, e := range r.Events {
		if e.Action == play.Receive {
			targets = append(targets, e.Seat)
		}
	}
	if len(targets) < 4 || !slices.Equal(targets[:4], []uint8{1, 3, 1, 3}) {
		t.Errorf("it went to %v", targets)
	}
}

func TestTheOthersPlayOnWhileASeatIsKeptFor30Seconds(t *testing.T) {
	for _, noticed := range []bool{true, false} {
		w := newWorld(t, 1)
		ada, bob := w.duel()
		bob.act(play.PressDown) // which must not stay held
		w.wait(100 * ms)
		bob.cutOff(noticed)
		w.wait(29 * time.Second)
		if clock := ada.Match.State(w.now).Seats[1].Now(); clock < 29*play.Second || ada.hasResult() {
			t.Fatalf("bob's field is at %v", clock.Duration())
		}
		bob.reconnect()
		w.wait(200 * ms)
		if bob.Match.Seat != 1 || bob.Match.Own(w.now) == nil {
			t.Fatal("bob does not have the seat again")
		}
		bob.cutOff(noticed)
		left := w.now
		if ada.winner() != "ada" || w.now-left < ReconnectWindow || w.now-left > ReconnectWindow+4*time.Second {
			t.Errorf("%s wins after %v", ada.winner(), w.now-left)
		}
	}
}

func TestASlowReaderHoldsUpNobodyAndIsDismissed(t *testing.T) {
	w := newWorld(t, 1)
	ada, _ := w.duel()
	sam := w.connect("sam")
	sam.Enter("den", true)
	w.step(ms)
	sam.cut = true // and the hall is not told
	for range maxUnread + 10 {
		w.step(tick.Duration())
	}
	if unread := sam.peer.Inbox.Take(); len(unread) != 1 || !strings.Contains(unread[0].Bye, "too slow") || ada.Match.Stalled(w.now) {
		t.Errorf("%d messages wait", len(unread))
	}
}

func TestTheFirstTo40LinesWinsARaceHoweverLateTheNews(t *testing.T) {
	w := newWorld(t, 3)
	players := w.room("ada", "bob")
	ada, bob := players[0], players[1]
	ada.plan(func(p *Plan) { p.Game = Race })
	w.wait(100 * ms)
	w.begin(players...)
	// Both play the same keys, bob a moment sooner, but the server hears of ada's first.
	bob.up.delay = 800 * ms
	bob.playWell()
	w.wait(100 * ms)
	ada.playWell()
	if ada.winner() != "bob" || bob.winner() != "bob" {
		t.Errorf("%s wins", ada.winner())
	}
	if end := ada.Match.State(w.now); end.Seats[1].Game.Lines < 40 || end.Seats[0].Game.Lines >= 40 || end.Seats[0].Stats.Sent != 0 {
		t.Errorf("the lines are %d and %d", end.Seats[0].Game.Lines, end.Seats[1].Game.Lines)
	}
}

func TestALateSpectatorIsToldAMatchOfManyMessages(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	ada.keys = func(*play.Player) { ada.act(play.Action(w.random.IntN(2))) }
	w.wait(50 * time.Second)
	sam := w.connect("sam")
	sam.Enter("den", true)
	w.wait(time.Second)
	bob.topOut()
	if sam.winner() != "ada" || sam.Match.Seat != NoSeat || len(w.hall.rooms[0].referee.seats[0].moves) < 2000 {
		t.Errorf("sam sees %s win", sam.winner())
	}
}

func TestAMatchThatIsLeftIsKeptAsFarAsItWent(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.duel()
	ada.act(play.Drop)
	w.wait(time.Second)
	if soFar, err := replay.Parse("so far", bob.replaySoFar); err != nil || len(soFar.Events) != 1 {
		t.Errorf("a kill would leave %q: %v", bob.replaySoFar, err)
	}
	bob.Close()
	r, err := replay.Parse("kept", bob.replays[0])
	testkit.Must(t, err)
	if state, err := match.Verify(r); err != nil || r.Closed != replay.GivenUp || state.Locks() != 1 || r.Name != "bob" {
		t.Errorf("%v: %s", err, bob.replays[0])
	}
}

func TestAMatchHasNoWinnerAfter20Minutes(t *testing.T) {
	w := newWorld(t, 1)
	players := w.room("ada", "bob")
	players[0].plan(func(p *Plan) { p.Game = Race }) // where gravity stays low
	w.wait(100 * ms)
	w.begin(players...)
	for _, p := range players {
		// Each piece is put over its place, and left to fall.
		pilot, pieces, placed := bot.NewPilot(bot.Skill{Style: bot.OnePiece(), NoHold: true}), -1, false
		p.keys = func(own *play.Player) {
			if own.Stats.Pieces != pieces {
				pieces, placed = own.Stats.Pieces, false
				pilot.Begin(own)
				pilot.Think()
			}
			if placed {
				return
			}
			key := pilot.Next(own)
			placed = key == play.Drop || key == play.Down
			if !placed {
				p.act(key)
			}
		}
	}
	if players[0].winner() != "" || players[1].winner() != "" || players[0].Match.Clock(w.now) < maxMatchTime {
		t.Errorf("%q wins after %v", players[0].winner(), w.now)
	}
}

func TestAMatchUnderThePlusRulesWithASoftDropThatEndsIsTheSameEverywhere(t *testing.T) {
	w := newWorld(t, 1)
	ada, bob := w.connect("ada"), w.connect("bob")
	bob.up.parcels[0].Hello.Handling = handlingOf(play.Handling{SoftDropEnds: true})
	for _, p := range []*player{ada, bob} {
		p.Enter("den", false)
		p.SetStance(Seated)
	}
	w.wait(200 * ms)
	ada.plan(func(p *Plan) { p.Plus = true })
	onlooker := w.connect("eve")
	w.wait(100 * ms)
	if rooms := onlooker.Hall.Rooms; !rooms[0].Plus {
		t.Errorf("the hall lists %+v", rooms)
	}
	w.begin(ada, bob)
	bob.act(play.PressDown)
	w.wait(3 * time.Second)
	if pieces := ada.Match.State(w.now).Seats[1].Stats.Pieces; pieces != 1 {
		t.Errorf("the held key has dropped %d pieces", pieces)
	}
	ada.playWell()
	if ada.winner() != "ada" || bob.winner() != "ada" {
		t.Fatalf("%s wins, and bob is told %q", ada.winner(), bob.Notice)
	}
	for _, p := range []*player{ada, bob} {
		r, err := replay.Parse("room.replay", p.replays[0])
		testkit.Must(t, err)
		if _, err := match.Verify(r); err != nil || r.Game.Mode != mode.VersusPlus || !r.Game.Seats[1].Handling.SoftDropEnds {
			t.Errorf("%s has a replay of %+v: %v", p.Name, r.Game, err)
		}
	}
}

package netplay

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
)

// seen counts what a simulation must have come across to prove anything.
type seen map[string]int

func TestAThousandMatchesOverBadLinksEndTheSameForEveryone(t *testing.T) {
	counts := seen{}
	for seed := range uint64(1000) {
		simulate(newWorld(t, seed), counts)
		if t.Failed() {
			t.Fatalf("with seed %d", seed)
		}
	}
	t.Log(counts)
	for _, what := range []string{"attacks", "returns from a cut", "returns from a stall", "races", "bots", "crowds"} {
		if counts[what] < 50 {
			t.Errorf("there were only %d %s", counts[what], what)
		}
	}
}

// mishap is something that is to happen at a time.
type mishap struct {
	at time.Duration
	do func()
}

func simulate(w *world, counts seen) {
	seats := 2
	if w.random.IntN(8) == 0 {
		seats += 1 + w.random.IntN(4)
		counts["crowds"]++
	}
	players := w.room([]string{"ada", "bob", "cy", "di", "ed", "flo"}[:seats]...)
	if w.random.IntN(10) == 0 {
		players[0].plan(func(p *Plan) { p.Game = Race })
		counts["races"]++
	}
	if w.random.IntN(10) == 0 {
		players[0].Arrange(Arrange{AddBot: 2})
		counts["bots"]++
	}
	spectator := w.connect("sam")
	for _, p := range w.players {
		p.up, p.down = wire{delay: 100 * ms, jitter: 150 * ms, parcels: p.up.parcels}, wire{delay: 100 * ms, jitter: 150 * ms}
	}
	w.wait(400 * ms)
	w.begin(players...)

	mishaps := []mishap{{w.now + w.between(0, time.Second), func() { spectator.Enter("den", true) }}}
	for _, p := range players {
		p.playWell()
		stall, stalled := w.between(100*ms, 6*time.Second), [][]*wire{{&p.up}, {&p.down}, {&p.up, &p.down}}[w.random.IntN(3)]
		mishaps = append(mishaps, mishap{w.now + w.between(0, 2*time.Second), func() {
			for _, each := range stalled {
				each.stalledUntil = w.now + stall
			}
		}}, mishap{w.now + w.between(2*time.Second, 8*time.Second), p.topOut})
	}
	cut, cutAt := players[w.random.IntN(seats)], w.now+w.between(0, 3*time.Second)
	mishaps = append(mishaps,
		mishap{cutAt, func() { cut.cutOff(w.random.IntN(2) == 0) }},
		mishap{cutAt + w.between(100*ms, 4*time.Second), cut.reconnect})

	leases := map[*player]int{}
	for slices.ContainsFunc(w.players, func(p *player) bool { return !p.hasResult() }) {
		w.step(w.between(ms, 50*ms))
		mishaps = slices.DeleteFunc(mishaps, func(m mishap) bool {
			if m.at <= w.now {
				m.do()
			}
			return m.at <= w.now
		})
		for seat, p := range players {
			if p.Bye != "" || p.Notice != "" || p.Match != nil && p.Match.Seat != seat || w.now > 5*time.Minute {
				w.t.Errorf("at %v, %s in seat %d has %+v", w.now, p.Name, seat, p.Client)
				return
			}
			if p.Match == nil || p.Match.Lease() == 0 || p.Match.Lease() == leases[p] {
				continue
			}
			if leases[p] != 0 && p == cut {
				counts["returns from a cut"]++
			} else if leases[p] != 0 {
				counts["returns from a stall"]++
			}
			leases[p] = p.Match.Lease()
		}
	}
	compareEnds(w, counts)
}

func compareEnds(w *world, counts seen) {
	// Each keeps the replay under their own name, which is the third line.
	body := func(p *player) []byte { return bytes.SplitN(p.replays[0], []byte("\n"), 4)[3] }
	first := w.players[0]
	for _, p := range w.players {
		if len(p.replays) != 1 || *p.Match.Result != *first.Match.Result || !bytes.Equal(body(p), body(first)) {
			w.t.Fatalf("%s has %+v and %q, but %s has %+v and %q", p.Name, p.Match.Result, p.replays, first.Name, first.Match.Result, first.replays)
		}
	}
	r, err := replay.Parse("kept", first.replays[0])
	testkit.Must(w.t, err)
	state, err := match.Verify(r)
	if err != nil || !state.Ended() || state.Round.Winner != first.Match.Result.Winner {
		w.t.Errorf("the replay gives %+v and %v, not %+v", state.Round, err, first.Match.Result)
	}
	for _, e := range r.Events {
		if e.Action == play.Receive {
			counts["attacks"]++
		}
	}
}

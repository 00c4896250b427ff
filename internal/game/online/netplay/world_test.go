package netplay

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"testing"
	"time"

	"tetris/internal/game/bot"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const ms = time.Millisecond

// world is a hall and its clients, with a clock of its own and wires in place of a network.
type world struct {
	t       testing.TB
	random  *rand.Rand
	hall    *Hall
	now     time.Duration
	players []*player
	disk    disk
	// records is set to have the players note all that they say and hear.
	records bool
}

// disk implements Storage.
type disk struct {
	records []contest.Record
	// failure is what each save returns.
	failure error
}

func (*disk) CheckRoomForContest() error { return nil }

func (d *disk) SaveContest(r contest.Record) error {
	d.records = append(d.records, r)
	return d.failure
}

func (*disk) Board(context.Context) (scores.Board, error) {
	best := scores.Entry{Name: "ada", Score: 5100, Lines: 40, Played: 62007 * ms, Date: time.Date(2026, 1, 2, 8, 0, 0, 0, time.UTC)}
	return scores.Board{Tables: []scores.Table{{Name: "sprint", Ranking: scores.ByTime, Entries: []scores.Entry{best}}}}, nil
}

func newWorld(t testing.TB, seed uint64) *world {
	w := &world{t: t, random: rand.New(rand.NewPCG(seed, 1))}
	w.hall = NewHall(Options{
		Seed: w.random.Uint64, NewID: func() string { return fmt.Sprintf("%012x", w.random.Uint64()>>16) },
		Today: func() time.Time { return time.Date(2026, 3, 14, 15, 9, 0, 0, time.UTC) }, Log: slog.New(slog.DiscardHandler),
		Storage: &w.disk, Invitation: Invitation{Host: "example.org", Port: DefaultPort},
	})
	return w
}

func (w *world) between(least, most time.Duration) time.Duration {
	return least + time.Duration(w.random.Int64N(int64(most-least)+1))
}

// wire is one direction of a connection. As in TCP, what is late holds up what follows.
type wire struct {
	delay, jitter, stalledUntil time.Duration
	parcels                     []parcel
}

type parcel struct {
	Message
	at time.Duration
}

func (w *world) post(on *wire, m Message) {
	on.parcels = append(on.parcels, parcel{m, w.now + on.delay + w.between(0, on.jitter)})
}

func (w *world) deliver(on *wire, to func(Message)) {
	for len(on.parcels) > 0 && max(on.parcels[0].at, on.stalledUntil) <= w.now {
		m := on.parcels[0].Message
		on.parcels = on.parcels[1:]
		to(m)
	}
}

// player is a Client and whoever is at its keys.
type player struct {
	*Client
	w        *world
	peer     *Peer
	up, down wire
	hello    Message
	// cut is set while there is no connection.
	cut bool
	// tamper, unless nil, changes what is sent.
	tamper      func(Message) Message
	said, heard []Message
	// keys, unless nil, is called at each step while the field takes keys.
	keys    func(*play.Player)
	replays [][]byte
	// replaySoFar is what a kill would leave of the latest match.
	replaySoFar []byte
}

// keyed and guest are people at one address.
func keyed(name string) Person { return Person{ID: name, Name: name, Key: name, Origin: "lab"} }
func guest(name string) Person { return Person{ID: "guest " + name, Name: name, Origin: "lab"} }

// sender is the part of a Link that a Client uses.
type sender struct {
	Link
	send func(Message)
}

func (s sender) Send(m Message) { s.send(m) }

func (w *world) connect(name string) *player { return w.dial(keyed(name), Visit{}) }

// visit returns once the server has answered.
func (w *world) visit(person Person, v Visit) *player {
	defer w.wait(100 * ms)
	return w.dial(person, v)
}

func (w *world) dial(person Person, v Visit) *player {
	p := &player{w: w, peer: &Peer{Person: person}}
	v.Link, v.Window = sender{send: p.transmit}, fmt.Sprint("w", len(w.players))
	p.Client = NewClient(play.DefaultHandling, v, func(_ replay.Header, text []byte, over bool) {
		p.replaySoFar = text
		if over {
			p.replays = append(p.replays, text)
		}
	})
	w.players = append(w.players, p)
	return p
}

func (p *player) transmit(m Message) {
	if m.Hello != nil {
		p.hello = m
	}
	if p.tamper != nil {
		m = p.tamper(m)
	}
	if p.w.records {
		p.said = append(p.said, m)
	}
	p.w.post(&p.up, m)
}

// cutOff loses the connection. The server may or may not notice.
func (p *player) cutOff(noticed bool) {
	p.cut = true
	p.Receive(p.w.now, Message{Lost: true})
	if noticed {
		p.w.hall.Drop(p.w.now, p.peer)
	}
}

func (p *player) reconnect() {
	p.cut, p.peer, p.up.parcels, p.down.parcels = false, &Peer{Person: p.peer.Person}, nil, nil
	p.transmit(p.hello)
}

func (p *player) act(a play.Action) { p.Match.Act(p.w.now, a) }

// playWell has the bot press one key a step.
func (p *player) playWell() {
	pilot, planned := bot.NewPilot(bot.Skill{Style: bot.AttackStyle(mode.Versus.Config.Attack, 1, 1), NoHold: true}), [2]int{-1}
	p.keys = func(own *play.Player) {
		if piece := [2]int{own.Stats.Pieces, p.Match.Lease()}; piece != planned {
			planned = piece
			pilot.Begin(own)
			pilot.Think()
		}
		p.act(pilot.Next(own))
	}
}

func (p *player) topOut() { p.keys = func(*play.Player) { p.act(play.Drop) } }

func (w *world) step(d time.Duration) {
	w.now += d
	for _, p := range w.players {
		if !p.cut {
			w.deliver(&p.up, func(m Message) { w.hall.Receive(w.now, p.peer, m) })
		}
	}
	w.hall.Advance(w.now)
	for _, p := range w.players {
		if !p.cut {
			for _, m := range p.peer.Inbox.Take() {
				w.post(&p.down, m)
				if w.records {
					p.heard = append(p.heard, m)
				}
			}
			w.deliver(&p.down, func(m Message) { p.Receive(w.now, m) })
		}
		p.Advance(w.now)
		if p.Match != nil && p.keys != nil && p.Match.Own(w.now) != nil {
			p.keys(p.Match.Own(w.now))
		}
	}
}

func (w *world) wait(d time.Duration) {
	for end := w.now + d; w.now < end; {
		w.step(20 * ms)
	}
}

func (w *world) until(what string, met func() bool) {
	w.t.Helper()
	for end := w.now + 25*time.Minute; !met(); w.step(20 * ms) {
		if w.now > end {
			w.t.Fatalf("it never came about that %s. The first has %+v", what, w.players[0].Client)
		}
	}
}

// room has people enter one, and sit down.
func (w *world) room(names ...string) (players []*player) {
	for _, name := range names {
		players = append(players, w.connect(name))
		players[len(players)-1].Enter("den", false)
		players[len(players)-1].SetStance(Seated)
	}
	w.wait(200 * ms)
	return players
}

// begin has them say that they are ready, and returns once the countdown is over.
func (w *world) begin(players ...*player) {
	for _, p := range players {
		p.SetStance(Ready)
	}
	w.until("the match begins", func() bool { return players[0].Match != nil && players[0].Match.Own(w.now) != nil })
}

func (w *world) duel() (ada, bob *player) {
	players := w.room("ada", "bob")
	w.begin(players...)
	return players[0], players[1]
}

func (p *player) hasResult() bool { return p.Match != nil && p.Match.Result != nil }

func (p *player) winner() string {
	p.w.t.Helper()
	p.w.until(p.Name+" has a result", p.hasResult)
	if p.Match.Result.Winner == NoSeat {
		return ""
	}
	return p.Match.Header.Game.SeatName(p.Match.Result.Winner)
}

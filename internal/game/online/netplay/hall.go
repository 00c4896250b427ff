package netplay

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/online/contest"
	"tetris/scores"
)

// never is the deadline of something that waits only for messages.
const never time.Duration = math.MaxInt64

// Options are what a Hall needs from outside.
type Options struct {
	// Private makes the hall a single room, which everyone enters at once.
	Private    bool
	Invitation Invitation
	Seed       func() uint64
	NewID      func() string
	Today      func() time.Time
	// Go, unless nil, runs work in the background: the bots' thinking, and the methods of Storage.
	Go      func(background.Work) context.CancelFunc
	Storage Storage
	Log     *slog.Logger
}

// Storage is what a hall keeps on the disk, and reads from it.
type Storage interface {
	// Board returns the score tables.
	Board(context.Context) (scores.Board, error)
	// SaveContest is called while a contest goes on, and when it has ended.
	SaveContest(contest.Record) error
	// CheckRoomForContest says why no more contests can be kept. It does not wait for the disk.
	CheckRoomForContest() error
}

// Hall is rooms, and the people in and between them. It is not safe for concurrent use.
type Hall struct {
	options Options
	members []*member
	rooms   []*room
	// alone has those who play outside the hall, by their connections.
	alone   map[*Peer]Soloist
	numbers int
	// changed is set until a tick has sent everyone the new state. No tick runs before nextTick.
	changed  bool
	nextTick time.Duration
}

// NewHall returns an empty hall.
func NewHall(o Options) *Hall { return &Hall{options: o, alone: map[*Peer]Soloist{}} }

// newNumber gives a number never used before, for a member, a bot or a lease.
func (h *Hall) newNumber() int {
	h.numbers++
	return h.numbers
}

func (h *Hall) inBackground(work background.Work) {
	if h.options.Go != nil {
		h.options.Go(work)
	} else {
		work(context.Background())()
	}
}

// Receive handles a message from a peer.
func (h *Hall) Receive(now time.Duration, p *Peer, message Message) {
	refusal := ""
	switch m := p.member; {
	case p.ended:
	case m == nil && message.Hello != nil:
		h.greet(now, p, message.Hello)
	case m == nil || !message.isRequest():
		h.Dismiss(now, p, fmt.Sprintf("%v: a client may not send that", ErrProtocol))
	case message.AskTables != nil:
		h.sendTables(now, m)
	case message.Enter != nil:
		refusal = h.enter(now, m, message.Enter)
	case m.room == nil: // The message was on its way when the member left the room.
	case message.Leave != nil:
		h.leave(now, m)
	case message.Stance != "":
		refusal = m.room.setStance(now, m, message.Stance)
	case message.Arrange != nil:
		refusal = m.room.arrange(now, m, message.Arrange)
	case m.informed:
		m.room.acceptMoves(now, m, message.Moves)
	}
	if refusal != "" {
		p.Inbox.Put(Message{Notice: refusal})
	}
}

// first returns the first element for which is returns true, or nil.
func first[T any](all []*T, is func(*T) bool) *T {
	if i := slices.IndexFunc(all, is); i >= 0 {
		return all[i]
	}
	return nil
}

// HasSeatFor reports whether someone has a place to come back to.
func (h *Hall) HasSeatFor(id string) bool { return h.roomAwaiting(id) != nil }

func (h *Hall) roomAwaiting(id string) *room {
	return first(h.rooms, func(r *room) bool { return r.awaits(id) })
}

// CheckHello says why a client cannot be served.
func CheckHello(hello *Hello) error {
	if err := mismatch(hello.Version, Version); err != nil {
		return err
	}
	if _, allowed := hello.Handling.checked(); !allowed {
		return errBadHandling
	}
	return nil
}

func (h *Hall) greet(now time.Duration, p *Peer, hello *Hello) {
	if err := CheckHello(hello); err != nil {
		h.Dismiss(now, p, err.Error())
		return
	}
	if hello.Projector && p.isGuest() {
		p.ID = "projector" // Its name is unchecked, and may be that of a guest who plays.
	}
	isSameWindow := func(m *member) bool {
		return m.ID == p.ID && m.window == hello.Window && m.window != "" && m.projector == hello.Projector
	}
	if old := first(h.members, isSameWindow); old != nil && old.peer != nil {
		old.send(Message{Bye: "you have joined again from elsewhere"})
		h.Drop(now, old.peer)
	}
	m := first(h.members, isSameWindow)
	if m == nil {
		m = &member{Person: p.Person, number: h.newNumber(), window: hello.Window, projector: hello.Projector}
		m.Name = h.unusedName(m)
		h.members = append(h.members, m)
	}
	p.member, m.peer, h.changed = m, p, true
	m.handling, _ = hello.Handling.checked()
	m.send(Message{Hello: &Hello{Version: Version, Name: m.Name, Private: h.options.Private, Invitation: &h.options.Invitation}})
	if refusal := h.seeIn(now, m, hello.Enter); refusal != "" && h.options.Private {
		h.Dismiss(now, p, removedFromRoom)
	} else if refusal != "" {
		m.send(Message{Notice: refusal})
	}
}

// seeIn takes a window that has just connected to where it belongs.
func (h *Hall) seeIn(now time.Duration, m *member, asked *Enter) (refusal string) {
	switch awaiting := h.roomAwaiting(m.ID); {
	case m.room != nil:
		m.room.change()
	case h.options.Private:
		return h.open("").enter(now, m, false)
	case asked != nil:
		return h.enter(now, m, asked)
	case awaiting != nil && !m.projector:
		return awaiting.enter(now, m, false)
	}
	return ""
}

// unusedName numbers the second of two people with one name. The server asks for another name rather
// than let that happen, but the name of someone who has dropped is free meanwhile.
func (h *Hall) unusedName(m *member) string {
	if twin := first(h.members, func(other *member) bool { return other.ID == m.ID && !other.projector }); twin != nil {
		return twin.Name
	}
	unused := m.Name
	isTaken := func(other *member) bool { return !other.projector && strings.EqualFold(other.Name, unused) }
	for n := 2; slices.ContainsFunc(h.members, isTaken); n++ {
		unused = fmt.Sprintf("%.*s %d", scores.MaxNameLen-1-len(strconv.Itoa(n)), m.Name, n)
	}
	return unused
}

// CheckRoomName returns an error unless name can name a room. Letter case makes no difference.
func CheckRoomName(name string) error {
	if len(name) > MaxRoomName || scores.CheckTableName(name) != nil {
		return fmt.Errorf("a room's name has 1 to %d letters, digits, hyphens and underscores", MaxRoomName)
	}
	return nil
}

func (h *Hall) room(name string) *room {
	return first(h.rooms, func(r *room) bool { return r.name == name })
}

// open returns the room with a name, which it makes if there is none.
func (h *Hall) open(name string) *room {
	r := h.room(name)
	if r == nil {
		r = newRoom(h, name)
		h.rooms = append(h.rooms, r)
	}
	return r
}

func (h *Hall) enter(now time.Duration, m *member, e *Enter) (refusal string) {
	name := strings.ToLower(e.Room)
	for n := 1; name == ""; n++ {
		if h.room(strconv.Itoa(n)) == nil {
			name = strconv.Itoa(n)
		}
	}
	switch {
	case m.room != nil || h.options.Private: // The message was sent twice.
		return ""
	case CheckRoomName(name) != nil:
		return "There can be no room of that name."
	case len(h.rooms) == maxRooms && h.room(name) == nil:
		return fmt.Sprintf("The server has %d rooms, which is its limit.", maxRooms)
	}
	return h.open(name).enter(now, m, e.Watch)
}

func (h *Hall) leave(now time.Duration, m *member) {
	if r := m.room; r != nil {
		r.leave(now, m)
		h.closeEmptyRooms()
	}
}

// closeEmptyRooms leaves a room open while its contest goes on, so that the results are kept.
func (h *Hall) closeEmptyRooms() {
	h.rooms = slices.DeleteFunc(h.rooms, func(r *room) bool { return len(r.members) == 0 && !r.contest.goesOn() })
}

func (h *Hall) remove(now time.Duration, m *member) {
	h.leave(now, m)
	h.members = slices.DeleteFunc(h.members, func(other *member) bool { return other == m })
}

// Drop is told of a connection that has gone. A place in a room is kept for a while.
func (h *Hall) Drop(now time.Duration, p *Peer) {
	m := p.member
	p.member, p.ended = nil, true
	if m == nil {
		return
	}
	m.peer, m.awayAt = nil, now
	if m.room == nil {
		h.remove(now, m)
	} else {
		m.room.disconnect(now, m)
	}
}

// Dismiss ends a connection for good, and tells it why.
func (h *Hall) Dismiss(now time.Duration, p *Peer, why string) {
	p.Inbox.Put(Message{Bye: why})
	if p.member != nil {
		h.leave(now, p.member)
	}
	h.Drop(now, p)
}

// PlaysAlone notes the title of the mode that someone is playing outside the hall, or with "" that they have stopped.
func (h *Hall) PlaysAlone(p *Peer, mode string) {
	h.alone[p], h.changed = Soloist{p.Name, mode}, true
	if mode == "" {
		delete(h.alone, p)
	}
}

// sendTables ignores a member that asks more often than a person would.
func (h *Hall) sendTables(now time.Duration, m *member) {
	if now < m.tablesAt {
		return
	}
	m.tablesAt = never
	h.inBackground(func(ctx context.Context) func() {
		board, _ := h.options.Storage.Board(ctx) // which fails only when the server is stopping
		tables := tablesOf(board)
		return func() {
			m.tablesAt = now + time.Second
			m.send(Message{Tables: tables})
		}
	})
}

// EndContests ends every contest where it stands, and has its results kept. It is for a server that is stopping.
func (h *Hall) EndContests(now time.Duration) {
	for _, r := range slices.Clone(h.rooms) {
		r.countEnds = never
		if r.contest.goesOn() {
			r.contest.endEarly(now)
		}
	}
}

// Deadline is when Advance is next needed. A hall in which nothing happens has none.
func (h *Hall) Deadline() time.Duration {
	if h.changed || slices.ContainsFunc(h.rooms, (*room).playing) {
		return h.nextTick
	}
	deadline := never
	for _, r := range h.rooms {
		deadline = min(deadline, r.countEnds)
	}
	for _, m := range h.members {
		if m.peer == nil {
			deadline = min(deadline, m.awayAt+ReconnectWindow)
		}
	}
	return max(deadline, h.nextTick)
}

// Advance runs the matches and the contests, and tells everyone what has changed.
func (h *Hall) Advance(now time.Duration) {
	if now < h.Deadline() {
		return
	}
	h.nextTick = now + tick.Duration()
	for _, m := range slices.Clone(h.members) {
		if m.peer == nil && now >= m.awayAt+ReconnectWindow {
			h.remove(now, m)
		}
	}
	for _, r := range slices.Clone(h.rooms) {
		background.Catch(func() { r.advance(now) }, func(report string) { h.closeRoom(now, r, report) })
	}
	if h.changed {
		h.changed = false
		h.closeEmptyRooms()
		h.announce()
	}
}

// closeRoom closes a room that has panicked, so that the others go on.
func (h *Hall) closeRoom(now time.Duration, r *room, report string) {
	h.options.Log.Error("panic", "room", r.name, "report", report)
	r.contest, h.changed = nil, true
	for _, m := range slices.Clone(r.members) {
		m.seat = NoSeat // The room's referee may be in a bad state.
		if m.peer != nil {
			h.Dismiss(now, m.peer, "the room has closed, through a fault of the server's")
		}
		h.remove(now, m)
	}
}

func (h *Hall) announce() {
	if h.options.Private {
		return
	}
	var view *HallView
	for _, m := range h.members {
		if m.room == nil {
			if view == nil {
				view = h.view()
			}
			m.send(Message{Hall: view})
		}
	}
}

func (h *Hall) view() *HallView {
	alone := slices.SortedFunc(maps.Values(h.alone), func(a, b Soloist) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Mode, b.Mode)) })
	view := &HallView{Alone: alone[:min(len(alone), maxNamedAlone)], AloneCount: len(alone)}
	for _, r := range h.rooms {
		view.Rooms = append(view.Rooms, r.listing())
	}
	return view
}

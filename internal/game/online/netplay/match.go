package netplay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/scores"
)

// Match is a match, or a game of a contest, as a client has it: every field as the referee has accepted it, and
// the player's own ahead of that, where a key acts at once. Its methods take the
// terminal's time.
type Match struct {
	Header replay.Header
	// Seat is the player's seat, or NoSeat for a spectator.
	Seat int
	// Result is nil until the match is over.
	Result *Result

	*timelines
	send func(Message)
	// origin is when the match's clock was 0. It comes from the message with the least delay so far, so this clock
	// is never ahead of the server's. heard is the server's clock in the latest message.
	origin time.Duration
	heard  Millis

	// own is the player's field, while there is a lease. unsent has the moves that have not
	// been sent yet, and sent is the time up to which moves have been.
	own    match.State
	lease  int
	unsent MoveBatch
	sent   Millis
	keys   keyCount

	// tick is about how often the moves are sent.
	tick play.Time

	picture match.State
	// noReplay is set if no replay is to be kept, or no more of it.
	noReplay bool
}

func newMatch(now time.Duration, s *Start, send func(Message)) (*Match, error) {
	h, err := replay.ParseHeader("the match", s.Header)
	if err != nil {
		return nil, err
	}
	// The id goes into the name of a file.
	if !canStart(h.Game, s) || scores.CheckTableName(h.ID) != nil || s.Seat < NoSeat || s.Seat >= len(h.Game.Seats) || !s.Clock.isInMatch() {
		return nil, errors.New("there can be no such match")
	}
	if h.Game.Linked && s.Seat != NoSeat {
		h.Name = h.Game.SeatName(s.Seat)
	}
	m := &Match{
		Header: h, Seat: s.Seat, timelines: newTimelines(h), picture: match.Start(h.Game), noReplay: s.NoReplay,
		send: send, origin: now - s.Clock.Duration(), heard: s.Clock, tick: tick,
	}
	if m.isSolo() {
		m.limit, m.tick = s.Limit, contestTick
	}
	return m, nil
}

// canStart reports whether a game is one that a room plays.
func canStart(g mode.Game, s *Start) bool {
	if g.Linked {
		usual := cmp.Or(g.Mode.Usual, g.Mode)
		return usual == Game(usual.Name).matchMode()
	}
	return slices.Contains(ContestModes(), g.Mode) && s.Seat == 0 && s.Limit > 0
}

// InContest reports whether this is the player's own game of a contest.
func (m *Match) InContest() bool { return m.isSolo() }

// Clock returns the match's time, which is negative during the countdown. It stops before an Attack that is
// still on its way could be due, so a stalled link cannot make the player forfeit.
func (m *Match) Clock(now time.Duration) play.Time {
	return min(play.TimeOf(now-m.origin), m.heard.time()+maxGarbageDelay, m.limit.time()).Floor()
}

// WallTime returns when the clock will have reached a time, if it can yet.
func (m *Match) WallTime(t play.Time) time.Duration {
	if t > m.heard.time()+maxGarbageDelay || t > m.limit.time() {
		return never
	}
	return m.origin + t.Ceil().Duration()
}

// Stalled reports whether the clock stands still for want of news from the server.
func (m *Match) Stalled(now time.Duration) bool {
	return m.Result == nil && m.Clock(now) == m.heard.time()+maxGarbageDelay
}

func (m *Match) receive(now time.Duration, message Message) error {
	switch {
	case message.Progress != nil:
		return m.progress(now, message.Progress)
	case message.Result != nil:
		if *message.Result != m.result() {
			return errors.New("the server's result does not follow from the moves")
		}
		m.Result, m.lease = message.Result, 0
	case m.Seat == NoSeat:
	case message.Control != nil:
		f := &m.fields[m.Seat]
		m.own, m.lease, m.keys = f.Clone(), message.Control.Lease, keyCount{}
		m.unsent, m.sent = MoveBatch{Until: f.until}, f.until
	case message.Attack != nil && m.lease != 0:
		m.advance(now)
		m.play(Move{m.unsent.Until, play.Receive, message.Attack.Rows})
	}
	return nil
}

func (m *Match) progress(now time.Duration, p *Progress) error {
	if len(p.Seats) != len(m.fields) || !p.Clock.isInMatch() {
		return fmt.Errorf("%w: the seats or the clock are not the match's", ErrProtocol)
	}
	m.origin, m.heard = min(m.origin, now-p.Clock.time().Duration()), max(m.heard, p.Clock)
	for i, batch := range p.Seats {
		f := &m.fields[i]
		if !batch.follows(f.until) || !batch.Until.isInMatch() || slices.ContainsFunc(batch.Moves, func(m Move) bool { return !m.isKnown() }) {
			return fmt.Errorf("%w: a move is impossible", ErrProtocol)
		}
		for _, move := range batch.Moves {
			f.add(move)
		}
		f.reach(batch.Until)
	}
	m.merge()
	if m.Seat != NoSeat && m.fields[m.Seat].Ended() {
		m.lease = 0
	}
	return nil
}

func (m *Match) advance(now time.Duration) {
	if m.lease == 0 {
		return
	}
	m.unsent.Until = max(m.unsent.Until, millisOf(m.Clock(now)))
	m.own.Advance(m.unsent.Until.time())
	// A window that is awake anyway, for a key or the server's news, reports a little early. It then need
	// not wake for that alone, which on a server would cost a frame.
	if (m.unsent.Until-m.sent).time() >= m.tick*4/5 || m.unsent.Until == m.limit && m.sent < m.limit {
		m.report()
	}
}

func (m *Match) report() {
	m.send(Message{Moves: &Moves{m.lease, m.unsent}})
	m.unsent.Moves, m.sent = nil, m.unsent.Until
}

func (m *Match) deadline() time.Duration {
	if m.lease == 0 || m.sent >= m.limit {
		return never
	}
	return m.WallTime(min(m.sent.time()+m.tick*3/2, m.own.Deadline(), m.limit.time()))
}

// play reports even what comes after the field's end, since the referee counts every Attack.
func (m *Match) play(move Move) {
	const movesAtOnce = 64 // This many moves fit well within MaxFromClient.
	m.own.Apply(move.event(0))
	m.unsent.Moves = append(m.unsent.Moves, move)
	if len(m.unsent.Moves) == movesAtOnce {
		m.report()
	}
}

// Own returns the player's field while keys act on it, and otherwise nil.
func (m *Match) Own(now time.Duration) *play.Player {
	if clock := m.Clock(now); m.lease == 0 || clock < 0 || clock >= m.limit.time() || m.own.Ended() {
		return nil
	}
	return m.own.Player()
}

// IsOut reports whether the referee has seen a seat's field end.
func (m *Match) IsOut(seat int) bool { return m.fields[seat].Ended() }

// Lease changes whenever the referee hands the field over, with no key held.
func (m *Match) Lease() int { return m.lease }

// Act makes a move on the player's own field. It drops what the referee would not accept.
func (m *Match) Act(now time.Duration, a play.Action) {
	const spareForReleases = 3
	m.advance(now)
	move, p := Move{At: m.unsent.Until, Action: a}, m.Own(now)
	if p == nil || !move.isKey() {
		return
	}
	keys := m.keys.at(move.At)
	allowed := *keys < maxKeys-spareForReleases && !m.Stalled(now)
	if a >= play.ReleaseLeft {
		allowed = p.Holds(a - play.ReleaseLeft)
	}
	if allowed {
		*keys++
		m.play(move)
	}
}

// State returns the match to draw: as it ended, or else with each field as far as it is known.
func (m *Match) State(now time.Duration) *match.State {
	if m.Result != nil {
		return &m.merged
	}
	m.picture.Show(max(m.Clock(now), 0), func(seat int) *play.Player {
		if seat == m.Seat && m.lease != 0 {
			return m.own.Player()
		}
		return m.fields[seat].Player()
	})
	return &m.picture
}

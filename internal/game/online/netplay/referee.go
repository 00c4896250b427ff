package netplay

import (
	"context"
	"fmt"

	"tetris/internal/background"
	"tetris/internal/game/bot/autoplay"
	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// referee runs one match, or one game of a contest. It trusts a client for nothing but the keys that it pressed
// and when. Its methods take the match's clock.
type referee struct {
	*timelines
	header string
	seats  []seat
	// tell sends a message to whoever has a seat, and newLease gives a number never used before.
	tell     func(seat int, m Message)
	newLease func() int
	// outcome is nil until the match is over.
	outcome *Result
	// stopped is set if a game of a contest was ended for its player alone.
	stopped bool
}

// seat is what the referee knows about one field, apart from its timeline.
type seat struct {
	bot *autoplay.Bot
	// moves has every accepted move, and reported counts how many have been sent in a Progress.
	moves    []Move
	reported int
	// target is the seat that its latest attack went to, or at first its own.
	target int

	// lease identifies the period in which the seat's client controls the
	// field. While it is 0, the referee runs the field.
	lease int
	// back is set when the seat's client has reconnected, and is waiting for a new lease.
	back   bool
	awayAt play.Time
	// pending is the garbage that its client has been sent, and has not yet landed.
	pending []pendingAttack
	// heardAt is when its latest moves came, and late how long they have been coming late.
	heardAt, late play.Time
	keys          keyCount
}

type pendingAttack struct {
	rows int
	by   Millis
}

func newReferee(h replay.Header, think func(background.Work) context.CancelFunc) *referee {
	r := &referee{timelines: newTimelines(h), header: string(replay.NewWriter(h).Take()), seats: make([]seat, len(h.Game.Seats))}
	for i, bot := range autoplay.BotsOf(h.Game) {
		r.seats[i] = (seat{bot: bot, target: i})
		if bot != nil {
			bot.Go = think
		}
	}
	return r
}

// plays reports whether a seat is still in the match.
func (r *referee) plays(i int) bool {
	return r.outcome == nil && !r.fields[i].Ended() && r.fields[i].until < r.limit
}

// isAway reports whether the others are playing on without a person.
func (r *referee) isAway(i int) bool {
	return r.plays(i) && r.seats[i].bot == nil && r.seats[i].lease == 0
}

// accept takes a client's moves. Moves under an old lease are ignored, but show that the client is back.
func (r *referee) accept(now play.Time, i int, m *Moves) {
	switch s := &r.seats[i]; {
	case !r.plays(i):
	case s.lease == 0:
		s.back = true
	case m.Lease == s.lease:
		if foul := r.judge(now, i, m.MoveBatch); foul != "" {
			r.forfeit(i, foul)
		}
	}
}

// judge plays a batch of moves up to the first that breaks a rule, and returns the reason if one does.
func (r *referee) judge(now play.Time, i int, batch MoveBatch) (foul string) {
	s := &r.seats[i]
	switch lag := now - batch.Until.time(); {
	case !batch.follows(r.fields[i].until):
		return "your moves went back in time"
	case lag < -maxDrift:
		return fmt.Sprintf("your clock was more than %v ahead of the server's", maxDrift.Duration())
	case lag <= maxDrift:
		s.late = 0
	default:
		// Batches that a stall has held up arrive together, so they add almost nothing to the time spent late.
		s.late += min(now-s.heardAt, 4*tick)
	}
	s.heardAt = now
	if s.late > driftPatience {
		return fmt.Sprintf("your clock stayed more than %v behind the server's", maxDrift.Duration())
	}
	for _, m := range batch.Moves {
		if m.At >= r.limit {
			break
		}
		if foul := s.judgeMove(m); foul != "" {
			return foul
		}
		r.play(i, m)
	}
	if s.isOverdue(batch.Until) {
		return putOffGarbage
	}
	r.fields[i].reach(min(batch.Until, r.limit))
	return ""
}

const putOffGarbage = "your garbage did not land in time"

func (s *seat) isOverdue(at Millis) bool { return len(s.pending) > 0 && at > s.pending[0].by }

func (s *seat) judgeMove(m Move) (foul string) {
	switch keys := s.keys.at(m.At); {
	case s.isOverdue(m.At):
		return putOffGarbage
	case m.Action == play.Receive && len(s.pending) > 0 && m.Rows == s.pending[0].rows:
		s.pending = s.pending[1:]
	case !m.isKey():
		return "you sent an impossible action"
	case *keys == maxKeys:
		return fmt.Sprintf("you sent more than %d actions in a second", maxKeys)
	default:
		*keys++
	}
	return ""
}

func (r *referee) play(i int, m Move) {
	if r.fields[i].add(m) {
		r.seats[i].moves = append(r.seats[i].moves, m)
	}
}

// playNow has a field act at the time that it has got to.
func (r *referee) playNow(i int, a play.Action, rows int) {
	r.play(i, Move{r.fields[i].until, a, rows})
}

// forfeit loses a match. A game of a contest only ends, and counts as far as it went.
func (r *referee) forfeit(i int, why string) {
	switch {
	case !r.plays(i):
	case r.isSolo():
		r.cutShort()
		r.stopped = true
		r.tell(i, Message{Notice: fmt.Sprintf("Your game is stopped: %v.", why)})
	default:
		r.playNow(i, play.Forfeit, 0)
		r.tell(i, Message{Notice: fmt.Sprintf("You forfeit: %v.", why)})
	}
}

// cutShort ends a game of a contest just after its latest move.
func (r *referee) cutShort() {
	r.limit = r.fields[0].until + 1
	r.fields[0].reach(r.limit)
}

// takeOverField has the referee run a field from where its client left it, with no key held.
func (r *referee) takeOverField(now play.Time, i int) {
	s := &r.seats[i]
	s.back = false
	if s.lease == 0 || !r.plays(i) {
		return
	}
	for tap := play.Left; tap <= play.Down; tap++ {
		if release, _ := tap.Released(); r.fields[i].Player().Holds(tap) {
			r.playNow(i, release, 0)
		}
	}
	for _, attack := range s.pending {
		r.playNow(i, play.Receive, attack.rows)
	}
	s.lease, s.pending, s.awayAt = 0, nil, now
}

// advance runs the fields that no client controls, passes on the garbage, and returns what everyone must be told.
func (r *referee) advance(now play.Time) *Progress {
	for i := range r.seats {
		if now >= 0 && r.plays(i) {
			r.run(now, i)
		}
		r.attack(now, i)
	}
	r.merge()
	if r.merged.Ended() || r.isSolo() && !r.plays(0) || !r.isSolo() && now >= maxMatchTime {
		r.outcome = new(r.result())
	}
	p := &Progress{Clock: millisOf(now), Seats: make([]MoveBatch, len(r.seats))}
	for i := range r.seats {
		s := &r.seats[i]
		p.Seats[i], s.reported = MoveBatch{s.moves[s.reported:], r.fields[i].until}, len(s.moves)
	}
	return p
}

func (r *referee) run(now play.Time, i int) {
	s, f := &r.seats[i], &r.fields[i]
	if s.lease != 0 && now-f.until.time() > maxSilence {
		r.takeOverField(now, i)
	}
	gone := now-s.awayAt > play.TimeOf(ReconnectWindow)
	switch {
	case s.bot != nil:
		// While a bot thinks, only its own field waits.
		reached := match.Sources{s.bot}.Play(&f.State, now, func(e replay.Event) { r.play(i, Move{At: millisOf(e.At), Action: e.Action}) })
		r.fields[i].reach(millisOf(reached))
		gone = now-reached > play.TimeOf(ReconnectWindow)
	case s.lease != 0:
		return
	default:
		r.fields[i].reach(min(max(millisOf(now), f.until), r.limit))
	}
	if gone && !r.isSolo() {
		r.forfeit(i, fmt.Sprintf("you were away for more than %v", ReconnectWindow))
	}
}

// attack sends what a field has cleared to its next living opponent.
func (r *referee) attack(now play.Time, from int) {
	rows, s := r.fields[from].Player().Send(), &r.seats[from]
	for tries := 0; rows > 0 && tries < len(r.seats); tries++ {
		s.target = (s.target + 1) % len(r.seats)
		switch to := &r.seats[s.target]; {
		case s.target == from || !r.plays(s.target):
			continue
		case to.lease == 0:
			r.playNow(s.target, play.Receive, rows)
		default:
			to.pending = append(to.pending, pendingAttack{rows, millisOf(now + maxGarbageDelay)})
			r.tell(s.target, Message{Attack: &Attack{rows}})
		}
		return
	}
}

// grantLeases gives a new lease to each client that is back. All Progress must have been sent to them first.
func (r *referee) grantLeases(now play.Time) {
	for i := range r.seats {
		if s := &r.seats[i]; s.back && r.isAway(i) {
			s.lease, s.back, s.heardAt, s.late, s.keys = r.newLease(), false, now, 0, keyCount{}
			r.tell(i, Message{Control: &Control{s.lease}})
		}
	}
}

// report sends what advance has returned, and the outcome if there is one.
func (r *referee) report(progress *Progress, send func(Message)) {
	send(Message{Progress: progress})
	if r.outcome != nil {
		send(Message{Result: r.outcome})
	}
}

// catchUp gives someone who comes late the match up to the latest advance. It fills in the start's header
// and clock. Whoever has a seat is then due a lease.
func (r *referee) catchUp(now play.Time, start Start, send func(Message)) {
	const movesAtOnce = 1000
	start.Header, start.Clock = r.header, millisOf(now)
	send(Message{Start: &start})
	if start.Seat != NoSeat {
		r.seats[start.Seat].back = true
	}
	for from, more := 0, true; more; from += movesAtOnce {
		p := &Progress{Clock: millisOf(now), Seats: make([]MoveBatch, len(r.seats))}
		more = false
		for i, s := range r.seats {
			moves := s.moves[min(from, s.reported):s.reported]
			p.Seats[i] = (MoveBatch{moves, r.fields[i].until})
			if len(moves) > movesAtOnce {
				p.Seats[i], more = MoveBatch{moves[:movesAtOnce], moves[movesAtOnce].At}, true
			}
		}
		send(Message{Progress: p})
	}
	if r.outcome != nil {
		send(Message{Result: r.outcome})
	}
}

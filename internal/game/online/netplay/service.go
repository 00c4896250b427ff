package netplay

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"tetris/internal/background"
	"tetris/scores"
)

// Service is a Hall under the real clock. It is safe for concurrent use.
type Service struct {
	ctx   context.Context
	group *background.Group
	began time.Time
	// wake wakes the clock when the hall's deadline has come nearer than due.
	wake background.Signal
	// moves wait here for whoever next has the hall, which during a game is at most a tick away. A key
	// would otherwise wait for the lock, and so for every other player's.
	moves chan queuedMoves

	mu   sync.Mutex
	hall *Hall
	due  time.Duration
}

type queuedMoves struct {
	at      time.Duration
	from    *Peer
	message Message
}

// maxQueuedMoves is more than a full server sends in one tick. Past it, senders wait.
const maxQueuedMoves = 1024

// Serve runs a hall in a group, until ctx is cancelled. It fills in the options' clock, chance and Go.
func Serve(ctx context.Context, group *background.Group, o Options) *Service {
	s := &Service{ctx: ctx, group: group, began: time.Now(), wake: background.NewSignal(), moves: make(chan queuedMoves, maxQueuedMoves), due: never}
	o.Seed, o.NewID, o.Today, o.Go = rand.Uint64, scores.NewID, time.Now, s.inBackground
	s.hall = NewHall(o)
	group.Go(s.run)
	return s
}

func (s *Service) do(f func(now time.Duration)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for range len(s.moves) {
		queued := <-s.moves
		s.hall.Receive(queued.at, queued.from, queued.message)
	}
	f(time.Since(s.began))
	if s.due > s.hall.nextTick && s.hall.Deadline() < s.due {
		s.wake.Raise()
	}
}

func (s *Service) run() {
	timer := time.NewTimer(never)
	defer timer.Stop()
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-s.wake:
		case <-timer.C:
		}
		s.do(func(now time.Duration) {
			s.hall.Advance(now)
			s.due = s.hall.Deadline()
			timer.Reset(s.due - now)
		})
	}
}

func (s *Service) inBackground(work background.Work) context.CancelFunc {
	s.group.Go(func() {
		then := work(s.ctx)
		s.do(func(time.Duration) { then() })
	})
	return func() {} // A bot's thinking takes only milliseconds, and saving must not be cancelled.
}

// EndContests calls Hall.EndContests. The results are saved in the group.
func (s *Service) EndContests() { s.do(s.hall.EndContests) }

// HasSeatFor calls Hall.HasSeatFor.
func (s *Service) HasSeatFor(id string) (kept bool) {
	s.do(func(time.Duration) { kept = s.hall.HasSeatFor(id) })
	return kept
}

// Connect returns a person's link to the hall.
func (s *Service) Connect(p Person) *Local { return &Local{s, &Peer{Person: p}} }

// Local is a Link to a Service in this process.
type Local struct {
	service *Service
	peer    *Peer
}

// Send implements Link.
func (l *Local) Send(m Message) {
	if m.Moves != nil {
		select {
		case l.service.moves <- queuedMoves{time.Since(l.service.began), l.peer, m}:
			return
		default:
		}
	}
	l.service.do(func(now time.Duration) { l.service.hall.Receive(now, l.peer, m) })
}

// Inbox implements Link.
func (l *Local) Inbox() *Mailbox { return &l.peer.Inbox }

// Close implements Link.
func (l *Local) Close() { l.Dismiss("you have left") }

// Dismiss is Close with a reason to give.
func (l *Local) Dismiss(why string) {
	l.service.do(func(now time.Duration) { l.service.hall.Dismiss(now, l.peer, why) })
}

// PlaysAlone calls Hall.PlaysAlone.
func (l *Local) PlaysAlone(mode string) {
	l.service.do(func(time.Duration) { l.service.hall.PlaysAlone(l.peer, mode) })
}

// Drop is Close for a connection that was lost, whose place is kept.
func (l *Local) Drop() {
	l.service.do(func(now time.Duration) { l.service.hall.Drop(now, l.peer) })
}

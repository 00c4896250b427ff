package match

import (
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Match is a game being played and recorded. Its methods take the time on an
// outside clock, which goes on in a pause, and cut it to whole milliseconds.
type Match struct {
	State
	Header replay.Header
	// Past is what had been played when the game was resumed or taken over, or nil.
	Past *replay.Replay
	// Save, unless nil, is given each new part of the replay: when a piece locks,
	// and with durable set when the game is left or ends. It must not block.
	Save func(text []byte, durable bool)

	// origin is the outside time at which game time was 0, had there been no pause.
	origin play.Time
	paused bool

	writer *replay.Writer
	// begun is set once there is something worth a file.
	begun bool
	// savedLocks and claimed are what the replay last said.
	savedLocks int
	claimed    replay.Result
}

// New starts a game now.
func New(h replay.Header, now play.Time) *Match {
	return &Match{State: Start(h.Game), Header: h, origin: now, writer: replay.NewWriter(h)}
}

// Resume returns a recorded game, paused where its file ends. The first text that
// it gives to Save is the whole replay.
func Resume(r *replay.Replay) (*Match, error) {
	state, err := Verify(r)
	if err != nil {
		return nil, err
	}
	m := &Match{State: state, Header: r.Header, Past: r, paused: true, writer: replay.Rewrite(r), begun: true, savedLocks: state.Locks()}
	if !r.Cut {
		m.claimed = state.Result()
	}
	return m, nil
}

// TakeOver returns a new, unranked game that goes on from where p stands, paused.
func TakeOver(p *Playback, h replay.Header) *Match {
	h.Game = p.Game
	state := p.State
	state.Unranked = true
	past := &replay.Replay{Header: h, Events: p.Replay.Events[:p.next], End: state.Now(), Unranked: true}
	return &Match{State: state, Header: h, Past: past, paused: true, writer: replay.Rewrite(past), savedLocks: state.Locks()}
}

// GameTime is the time that the game is due to have reached.
func (m *Match) GameTime(now play.Time) play.Time {
	if m.paused {
		return m.Now()
	}
	return (now - m.origin).Floor()
}

// Paused reports whether game time stands still.
func (m *Match) Paused() bool { return m.paused }

// Pause stops game time, and has the replay saved. Held keys stay held.
func (m *Match) Pause(now play.Time) {
	m.Advance(now)
	m.paused = true
	m.claim()
}

// Continue ends a pause.
func (m *Match) Continue(now play.Time) {
	if m.paused {
		m.origin, m.paused = now-m.Now(), false
	}
}

// HoldAt sets the game's clock back to t, which the game has not yet passed.
func (m *Match) HoldAt(now, t play.Time) { m.origin = now - t }

// Advance runs what is due.
func (m *Match) Advance(now play.Time) {
	m.State.Advance(m.GameTime(now))
	m.record()
}

// Apply advances and then acts. In a pause it does nothing.
func (m *Match) Apply(now play.Time, seat uint8, a play.Action) {
	if !m.paused {
		m.apply(now, seat, a)
	}
}

func (m *Match) apply(now play.Time, seat uint8, a play.Action) {
	m.Do(replay.Event{At: m.GameTime(now), Seat: seat, Action: a})
}

// Do applies and records an event that has a game time of its own.
func (m *Match) Do(e replay.Event) {
	if m.State.Apply(e) {
		m.writer.Event(e)
		m.begun = true
	}
	m.record()
}

// Release lets go of the key whose tap is given, if it is held, even in a pause.
func (m *Match) Release(now play.Time, seat uint8, tap play.Action) {
	if release, ok := tap.Released(); ok && m.Players[seat].Holds(tap) {
		m.apply(now, seat, release)
	}
}

// Leave is Pause with every key let go.
func (m *Match) Leave(now play.Time) {
	for seat := range uint8(m.Game.Seats()) {
		for tap := play.Left; tap <= play.Down; tap++ {
			m.Release(now, seat, tap)
		}
	}
	m.Pause(now)
}

// Unrank marks the game as played with help, for good.
func (m *Match) Unrank() {
	if !m.Unranked && !m.Ended() {
		m.Unranked = true
		m.writer.Unranked()
		m.save(false)
	}
}

// Outside returns when the game will have reached a time, or play.Never in a pause.
func (m *Match) Outside(t play.Time) play.Time {
	if m.paused || t == play.Never {
		return play.Never
	}
	return m.origin + t.Ceil()
}

// record saves what a kill must not lose: every piece that has locked.
func (m *Match) record() {
	if m.Locks() != m.savedLocks {
		m.savedLocks, m.begun = m.Locks(), true
		m.writer.Reach(m.Millis())
		m.save(false)
	}
	if m.Ended() && !m.claimed.Finished {
		m.claim()
	}
}

func (m *Match) claim() {
	if result := m.Result(); m.begun && result != m.claimed {
		m.claimed = result
		m.writer.Claim(result)
		m.save(true)
	}
}

func (m *Match) save(durable bool) {
	if m.Save != nil && m.begun {
		m.Save(m.writer.Take(), durable)
	}
}

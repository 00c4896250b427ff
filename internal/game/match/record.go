package match

import "tetris/internal/game/replay"

// applyAndRecord is how every action gets into a live game and into its replay.
func (m *Match) applyAndRecord(e replay.Event) {
	if m.State.Apply(e) {
		m.writer.Event(e)
		m.begun = true
	}
	m.recordLocks()
}

// recordLocks saves what a kill must not lose: every piece that has locked.
func (m *Match) recordLocks() {
	if m.Locks() != m.savedLocks {
		m.savedLocks, m.begun = m.Locks(), true
		m.Record()
	}
	if m.Ended() && !m.claimed.Finished {
		m.claim()
	}
}

// Recorded reports whether the game has a replay, which takes a move or a lock.
func (m *Match) Recorded() bool { return m.begun && m.Save != nil }

// Record brings the saved replay up to this moment.
func (m *Match) Record() {
	if !m.claimed.Finished {
		m.writer.Reach(m.Millis())
		m.save(false)
	}
}

// claim has the replay state how the game stands.
func (m *Match) claim() {
	if result := m.Result(); m.begun && result != m.claimed {
		m.claimed = result
		m.writer.Claim(result)
		m.save(true)
	}
}

// Unrank marks the game as played with help, for good. The claim before the mark
// is what the game's score entry keeps.
func (m *Match) Unrank() {
	if !m.Unranked && !m.Over() {
		m.claim()
		m.Unranked = true
		m.writer.Unranked()
		m.save(false)
	}
}

func (m *Match) close(why replay.Closure) {
	if m.Over() {
		return
	}
	m.claim()
	m.Closed, m.paused = why, true
	m.writer.Close(why)
	m.save(true)
}

func (m *Match) save(durable bool) {
	if m.Save != nil && m.begun {
		if text := m.writer.Take(); len(text) > 0 {
			m.Save(text, durable)
		}
	}
}

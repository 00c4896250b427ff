package session

import "tetris/internal/game/replay"

// Keep saves the replay of a match that was refereed elsewhere.
func (m *Manager) Keep(h replay.Header, text []byte) {
	files := &gameFiles{recording: m.Folder.Replays.Record(h)}
	m.played = true
	m.saver.saveReplay(files, text, true)
	m.saver.close(files)
}

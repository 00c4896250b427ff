package match

import "tetris/internal/game/play"

// hash is 64-bit FNV-1a, as a value that can be copied with its State. Stored
// replays depend on all that goes into it; docs/formats.md lists that.
type hash uint64

func newHash() hash { return 0xCBF29CE484222325 }

func (h *hash) addByte(b byte) { *h = (*h ^ hash(b)) * 0x100000001B3 }

func (h *hash) addText(text string) {
	for i := range len(text) {
		h.addByte(text[i])
	}
}

// add takes each number as eight bytes, low byte first.
func (h *hash) add(numbers ...int64) {
	for _, n := range numbers {
		for shift := 0; shift < 64; shift += 8 {
			h.addByte(byte(n >> shift))
		}
	}
}

func (s *State) hash() uint64 {
	h := s.actions
	h.add(int64(s.Millis() / play.Millisecond))
	if s.Unranked {
		h.addText("unranked")
	}
	for seat := range s.Seats {
		g := &s.Seats[seat].Game
		h.addText(string(g.Position()))
		h.add(int64(g.Piece.Kind), int64(g.Piece.Form), int64(g.Piece.X), int64(g.Piece.Y),
			int64(g.Held), int64(g.Next(0).Kind), int64(g.Score), int64(g.Lines))
	}
	return uint64(h)
}

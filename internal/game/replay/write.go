package replay

import (
	"fmt"
	"strconv"
	"time"

	"tetris/internal/game/play"
)

// A move is two characters of alphabet: twelve bits, of which the first four are
// the action and the rest the milliseconds since the move before.
const (
	magic    = "tetris-replay"
	alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"
	maxDelay = 255
	// noAction only lets time pass.
	noAction play.Action = 15

	movesMark    = '>'
	waitOpen     = '('
	waitClose    = ')'
	seatMark     = '/'
	actionOpen   = '['
	actionValue  = ':'
	actionClose  = ']'
	movesColumns = 76
)

// Writer makes the text of a replay, piece by piece.
type Writer struct {
	text []byte
	// taken counts the bytes that Take has given out.
	taken int
	at    play.Time
	seat  uint8
	// column is 0 unless a line of moves is open.
	column int
}

// NewWriter starts a replay.
func NewWriter(h Header) *Writer {
	w, g := new(Writer), h.Game
	format := writtenFormat(g)
	w.line("%s %d", magic, format)
	w.line("id %s", h.ID)
	w.line("name %s", strconv.Quote(h.Name))
	w.line("date %s", h.Date.UTC().Format(time.RFC3339))
	w.text = append(w.text, choices(g, format, true)...)
	if g.ChosenSeed {
		w.line("%s %s", noteMark, chosenSeedNote)
	}
	return w
}

// Take returns the text made since the last call.
func (w *Writer) Take() []byte {
	text := w.text
	w.text, w.taken = nil, w.taken+len(text)
	return text
}

// Full reports whether the file is so near MaxSize that the game must end.
func (w *Writer) Full() bool {
	const reserve = 16 << 10
	return w.taken+len(w.text) > MaxSize-reserve
}

func (w *Writer) line(format string, args ...any) {
	w.endMoves()
	w.text = append(fmt.Appendf(w.text, format, args...), '\n')
}

func (w *Writer) endMoves() {
	if w.column > 0 {
		w.text, w.column = append(w.text, '\n'), 0
	}
}

func (w *Writer) token(text ...byte) {
	if w.column+len(text) > movesColumns {
		w.endMoves()
	}
	if w.column == 0 {
		w.text, w.column = append(w.text, movesMark, ' '), 2
	}
	w.text, w.column = append(w.text, text...), w.column+len(text)
}

// Event adds an action.
func (w *Writer) Event(e Event) {
	if e.Seat != w.seat {
		w.token(seatMark, '0'+e.Seat)
	}
	w.seat = e.Seat
	if e.Action > noAction {
		w.Reach(e.At)
		w.token(fmt.Appendf(nil, "%c%d%c%d%c", actionOpen, e.Action, actionValue, e.Value, actionClose)...)
		return
	}
	delay := int64((e.At - w.at) / play.Millisecond)
	w.at = e.At
	if delay > 2*maxDelay {
		w.token(append(strconv.AppendInt([]byte{waitOpen}, delay, 10), waitClose)...)
		delay = 0
	} else if delay > maxDelay {
		w.move(noAction, maxDelay)
		delay -= maxDelay
	}
	w.move(e.Action, delay)
}

func (w *Writer) move(a play.Action, delay int64) {
	if bits := int64(a)<<8 | delay; a != noAction || delay != 0 {
		w.token(alphabet[bits>>6], alphabet[bits&63])
	}
}

// Reach notes that the game got as far as a time.
func (w *Writer) Reach(t play.Time) { w.Event(Event{At: t, Seat: w.seat, Action: noAction}) }

// Unranked notes that the player has had help.
func (w *Writer) Unranked() { w.line("unranked") }

// Claim states how the game stands. The game may go on after it, unless it is finished.
func (w *Writer) Claim(r Result) {
	w.Reach(r.At)
	keyword := "stop"
	if r.Finished {
		keyword = "end"
	}
	w.line("%s time %d score %d lines %d pieces %d hash %016x",
		keyword, r.At/play.Millisecond, r.Score, r.Lines, r.Pieces, r.Hash)
}

// Rewrite returns a Writer that has made the text of r, and can go on from its end.
func Rewrite(r *Replay) *Writer {
	w := NewWriter(r.Header)
	done, unranked := 0, false
	catchUp := func(events int, nowUnranked bool) {
		for ; done < events; done++ {
			w.Event(r.Events[done])
		}
		if nowUnranked && !unranked {
			unranked = true
			w.Unranked()
		}
	}
	for _, c := range r.Claims {
		catchUp(c.Events, c.Unranked)
		w.Claim(c.Result)
	}
	catchUp(len(r.Events), r.Unranked)
	w.Reach(r.End)
	if r.Closed != Open {
		w.Close(r.Closed)
	}
	return w
}

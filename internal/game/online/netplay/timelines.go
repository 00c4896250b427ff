package netplay

import (
	"math"

	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// timelines is a match whose fields each run on their own clock. It merges them, as far as the slowest
// has got, into the one game that has a winner and a replay. The referee and every client keep one, and
// come to the same end however the moves were divided into batches.
type timelines struct {
	fields []field
	merged match.State
	writer *replay.Writer
	// text is all that has been taken from the writer.
	text []byte
	// limit is when a game of a contest ends, if it has not by itself. It is noLimit in a match.
	limit Millis
}

const noLimit Millis = math.MaxInt32

// field is one seat's timeline.
type field struct {
	match.State
	// until is the time before which no more moves can come.
	until Millis
	// unmerged are the moves that wait for the other fields to get as far.
	unmerged []Move
}

func newTimelines(h replay.Header) *timelines {
	t := &timelines{fields: make([]field, len(h.Game.Seats)), merged: match.Start(h.Game), writer: replay.NewWriter(h), limit: noLimit}
	for seat := range t.fields {
		t.fields[seat].State = match.StartAlone(h.Game, seat)
	}
	return t
}

// isSolo reports whether this is one player's game of a contest.
func (t *timelines) isSolo() bool { return !t.merged.Game.Linked }

func (m Move) event(seat int) replay.Event {
	return replay.Event{At: m.At.time(), Seat: uint8(seat), Action: m.Action, Value: uint16(m.Rows)}
}

// isKey reports whether a person could have made the move in a match.
func (m Move) isKey() bool { return m.Action < play.Actions && m.Action != play.Undo && m.Rows == 0 }

// isKnown reports whether a replay can hold the move.
func (m Move) isKnown() bool {
	return m.isKey() || m.Action == play.Forfeit && m.Rows == 0 || m.Action == play.Receive && m.Rows > 0 && m.Rows <= math.MaxUint16
}

// follows reports whether a batch's moves are in order, and begins no earlier than a time.
func (s MoveBatch) follows(at Millis) bool {
	for _, m := range s.Moves {
		if m.At < at {
			return false
		}
		at = m.At
	}
	return s.Until >= at
}

// add plays a move, and reports false if the field had ended.
func (f *field) add(m Move) bool {
	f.until = m.At
	played := f.Apply(m.event(0))
	if played {
		f.unmerged = append(f.unmerged, m)
	}
	return played
}

func (f *field) reach(until Millis) {
	f.until = until
	f.Advance(until.time())
}

// merge plays the moves that are earlier than any move still to come. The first seat wins a tie.
func (t *timelines) merge() {
	horizon := noLimit
	for i := range t.fields {
		if f := &t.fields[i]; !f.Ended() {
			horizon = min(horizon, f.until)
		}
	}
	for {
		first, at := NoSeat, horizon
		for i := range t.fields {
			if moves := t.fields[i].unmerged; len(moves) > 0 && moves[0].At < at {
				first, at = i, moves[0].At
			}
		}
		if first == NoSeat {
			break
		}
		f := &t.fields[first]
		if e := f.unmerged[0].event(first); t.merged.Apply(e) {
			t.writer.Event(e)
		}
		f.unmerged = f.unmerged[1:]
	}
	t.merged.Advance(horizon.time())
}

func (t *timelines) result() Result {
	r := Result{Winner: NoSeat, Hash: t.merged.Result().Hash}
	if t.merged.Ended() {
		r.Winner = t.merged.Round.Winner
	}
	return r
}

// finish returns the replay. One that has no winner is closed, so that nobody resumes it.
func (t *timelines) finish() []byte {
	t.writer.Claim(t.merged.Result())
	switch {
	case t.merged.Ended():
	case t.isSolo():
		t.writer.Close(replay.TimeUp)
	default:
		t.writer.Close(replay.GivenUp)
	}
	return t.replaySoFar()
}

func (t *timelines) replaySoFar() []byte {
	t.text = append(t.text, t.writer.Take()...)
	return t.text
}

package term

import (
	"time"

	"tetris/internal/tui"
)

const (
	cursorHome  = "\x1b[H"
	eraseLine   = "\x1b[2K"
	cursorQuery = "\x1b[6n"
	// modernQueries ask for the kitty keyboard flags, alternate scroll and the background.
	modernQueries = "\x1b[?u\x1b[?1007$p\x1b]11;?\x1b\\"
	// Every terminal answers attributesQuery, so it ends each round of queries.
	attributesQuery = "\x1b[c"

	// answerWait is how long to wait on the way out for answers under way, which
	// would otherwise be typed into the shell.
	answerWait = 300 * time.Millisecond
	// While frames are being sent, a remote terminal is queried once every heartbeat. If it then sends
	// nothing for silenceLimit, nobody is taken to be watching.
	heartbeat, silenceLimit = 2 * time.Second, 2 * time.Second
	// minProbeCols is the narrowest window in which the probes do not hit the edge.
	minProbeCols = 10
)

// probes are printed, to see how far each moves the cursor.
var probes = [...]string{"■", "▀▄█"}

// queries tracks the terminal's answers. Queries are sent in rounds, each of which ends with
// attributesQuery.
type queries struct {
	// unanswered counts the rounds that are still open, and probed counts the probes that have been
	// answered in the current round.
	unanswered, probed int
	// rounds counts the rounds that have been answered.
	rounds int
	// probeCols is the window's width at the latest probe.
	probeCols int
	// askedAt is when the oldest open round was sent, or the latest round if none is open. heardAt is
	// when the terminal last sent anything.
	askedAt, heardAt time.Duration
}

// sendQueries starts a round of queries. It prints on the top line, which must be blank.
func (t *terminal) sendQueries() {
	t.queries.probed, t.queries.probeCols = 0, t.display.Cols
	if console, isConsole := t.device.(Console); isConsole {
		t.askConsole(console)
		return
	}
	if !t.display.ASCII {
		for _, text := range probes {
			t.out.WriteString(cursorHome + text + cursorQuery)
		}
	}
	if t.hasInputModes() {
		t.out.WriteString(modernQueries)
	}
	t.sendGraphicsQueries()
	t.endRound()
	t.out.WriteString(cursorHome + eraseLine)
}

// endRound sends the query that every terminal answers, and returns the number of the round that it
// ends.
func (t *terminal) endRound() (round int) {
	t.out.WriteString(attributesQuery)
	if t.queries.unanswered == 0 {
		t.queries.askedAt = t.clock.now()
	}
	t.queries.unanswered++
	return t.queries.rounds + t.queries.unanswered
}

// sendHeartbeat queries a remote terminal if that is due. Buffers on the way can hold minutes of a
// game, so only the terminal's answers show that somebody can see the game.
func (t *terminal) sendHeartbeat() {
	if q := &t.queries; t.env.Remote && q.rounds > 0 && q.unanswered == 0 && t.clock.now()-q.askedAt >= heartbeat {
		t.endRound()
	}
}

// fellSilent reports, once, that a remote terminal that used to answer has stopped.
func (t *terminal) fellSilent(now time.Duration) bool {
	q := &t.queries
	if !t.env.Remote || q.rounds == 0 || q.unanswered == 0 || now-max(q.askedAt, q.heardAt) < silenceLimit {
		return false
	}
	q.unanswered = 0 // A lost answer must not pause the game for ever.
	return true
}

// finishQueries keeps late answers and releases from reaching the shell.
func (t *terminal) finishQueries() {
	releases := t.decoder.keyboard != tui.Taps
	if releases && t.hasInputModes() {
		// The release of the last key may be on its way. The answer to a new query arrives after it.
		t.endRound()
	}
	// A terminal that has been silent for this long is not going to answer.
	if releases || t.queries.rounds > 0 || t.clock.now() < sequenceWait {
		t.awaitAnswers(answerWait)
	}
	t.queries.unanswered = 0
}

// awaitAnswers reads the answers to the open rounds, and drops any keys that come among them.
func (t *terminal) awaitAnswers(patience time.Duration) {
	t.flush()
	for end := t.clock.now() + patience; t.queries.unanswered > 0 && t.clock.now() < end; {
		input, notices := t.device.Wait(end - t.clock.now())
		if notices&QuitAsked != 0 {
			t.quit = true
			return
		}
		t.takeAnswersIn(input)
	}
}

// takeAnswersIn records the answers in some input, and drops its keys.
func (t *terminal) takeAnswersIn(input []byte) {
	for _, e := range t.decoder.feed(t.clock.now(), input) {
		t.takeAnswer(e)
	}
}

// takeAnswer records the terminal's answer to a query.
func (t *terminal) takeAnswer(e event) {
	t.takeGraphicsAnswer(e)
	switch e.kind {
	case cursorReport:
		t.takeProbeWidth(e.value - 1)
	case backgroundReport:
		t.display.Light = e.value > 127
	case alternateScrollReport:
		const reset, permanentlyReset = 2, 4
		t.wheelWasOff = t.wheelWasOff || t.queries.rounds == 0 && (e.value == reset || e.value == permanentlyReset)
	case attributesReport:
		// A console's rounds are not counted, so that no frame is followed by a query. Its writes wait by themselves.
		if _, isConsole := t.device.(Console); !isConsole {
			t.queries.rounds++
			t.link.answered(t.queries.rounds, t.clock.now())
		}
		t.queries.unanswered = max(t.queries.unanswered-1, 0)
	}
}

// takeProbeWidth records how far the next probe moved the cursor.
func (t *terminal) takeProbeWidth(width int) {
	d, probe := &t.display, t.queries.probed
	t.queries.probed++
	if d.ASCII || t.queries.probeCols < minProbeCols {
		return
	}
	switch {
	case probe == 0 && width == len(probes[0]): // One column for each byte means that the terminal is not UTF-8.
		d.ASCII, d.HalfBlock = true, 0
	case probe == 0:
		d.Wide, d.Narrow = width == 2, width == 1
	case probe == 1 && width == 6:
		d.HalfBlock = 2
	case probe == 1 && width > 3: // The three blocks differ in width, so they cannot make a grid.
		d.HalfBlock = 0
	}
}

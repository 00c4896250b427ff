package replay

import "strings"

// A note is a comment that the game itself writes and reads. It never changes how a
// replay plays, so a reader that skips it, as all must skip comments, still verifies.
const (
	noteMark       = "#:"
	chosenSeedNote = "chosen seed"
)

// Closure says why a game that has not ended cannot be resumed.
type Closure uint8

const (
	// Open is a game that can go on, unless it has ended.
	Open Closure = iota
	// GivenUp is a game that the player restarted.
	GivenUp
	// Full is a game that reached a limit on replays, such as MaxTime or MaxSize.
	Full
	// TimeUp is a game of a contest, which ended before the game did.
	TimeUp
)

var closureNotes = [...]string{GivenUp: "given up", Full: "full", TimeUp: "time up"}

// String is the text of the closure's note.
func (c Closure) String() string { return closureNotes[c] }

// readComment heeds the notes that it knows, where they belong.
func (p *parser) readComment(line string) {
	text, isNote := strings.CutPrefix(line, noteMark)
	switch note := strings.ToLower(strings.Join(strings.Fields(text), " ")); {
	case !isNote:
	case note == chosenSeedNote:
		p.Game.ChosenSeed = true
	case p.Cut || p.Finished():
	case note == GivenUp.String():
		p.Closed = GivenUp
	case note == Full.String():
		p.Closed = Full
	case note == TimeUp.String():
		p.Closed = TimeUp
	}
}

// Close notes, after a claim, that the game will not go on.
func (w *Writer) Close(why Closure) { w.line("%s %s", noteMark, why) }

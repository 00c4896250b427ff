package scores

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"tetris/internal/textfile"
)

// MaxNameLen is the most characters (Unicode code points) in a player's name: 24.
const MaxNameLen = textfile.MaxName

const (
	defaultName = "player"

	idLen      = 12
	idAlphabet = "abcdefghijklmnopqrstuvwxyz0123456789"

	// Ids and table names are words, which are safe in a file name on any system.
	maxWordLen   = 64
	wordAlphabet = idAlphabet + "-_"

	maxYear = 9999 // RFC 3339 has four digits for it
)

// Entry is one game. Its numbers are never negative.
type Entry struct {
	ID     string // from NewID, or up to 64 of a-z, 0-9, - and _
	Name   string // kept as CleanName returns it
	Score  int
	Lines  int
	Played time.Duration // kept to the millisecond
	Date   time.Time     // kept to the second, in UTC
}

// NewID returns a random game id of lower-case letters and digits.
func NewID() string {
	var id [idLen]byte
	for i := range id {
		id[i] = idAlphabet[rand.IntN(len(idAlphabet))]
	}
	return string(id[:])
}

// CleanName returns name as a table keeps it: one line that is safe to print,
// with single spaces between words and at most [MaxNameLen] characters.
// A blank name becomes "player".
func CleanName(name string) string {
	name = strings.Join(strings.Fields(textfile.Printable(name)), " ")
	if runes := []rune(name); len(runes) > MaxNameLen {
		name = strings.TrimSpace(string(runes[:MaxNameLen]))
	}
	return cmp.Or(name, defaultName)
}

// CheckTableName returns an error unless name can name a table: up to 64 ASCII
// letters, digits, hyphens and underscores. Letter case makes no difference.
func CheckTableName(name string) error {
	return checkWord("table name", strings.ToLower(name))
}

func checkWord(what, word string) error {
	if word == "" || len(word) > maxWordLen || strings.Trim(word, wordAlphabet) != "" {
		return fmt.Errorf("the %s %.20q is not 1 to %d of a-z, 0-9, - and _", what, word, maxWordLen)
	}
	return nil
}

// newRow returns a game exactly as it will read back from the file.
func newRow(table string, ranking Ranking, e Entry) (row, error) {
	if err := cmp.Or(CheckTableName(table), checkWord("game id", e.ID)); err != nil {
		return row{}, err
	}
	switch year := e.Date.UTC().Year(); {
	case !ranking.known():
		return row{}, fmt.Errorf("unknown ranking %d", ranking)
	case e.Score < 0 || e.Lines < 0 || e.Played < 0:
		return row{}, errors.New("score, lines and time cannot be negative")
	case year < 0 || year > maxYear:
		return row{}, fmt.Errorf("the year %d is out of range", year)
	}
	e.Name = CleanName(e.Name)
	e.Played = e.Played.Truncate(time.Millisecond)
	e.Date = e.Date.UTC().Truncate(time.Second)
	return row{strings.ToLower(table), ranking, e}, nil
}

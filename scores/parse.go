package scores

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tetris/internal/textfile"
)

const digits = "0123456789"

// contents is what could be read from a score file.
type contents struct {
	rows   []row // every whole row, also in a damaged file
	damage error // the first thing that is wrong, if any
}

func (c *contents) noteDamage(line int, err error) {
	if c.damage == nil {
		c.damage = fmt.Errorf("line %d: %w", line, err)
	}
}

// parse reads a score file. Its only error is ErrNewerVersion.
func parse(data []byte) (contents, error) {
	var (
		c              contents
		number         int
		started, ended bool
	)
	for line := range strings.Lines(string(textfile.Decode(data))) {
		number++
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, commentMark) {
			continue
		}
		version, isHeader := parseHeader(line)
		if version > formatVersion {
			return contents{}, fmt.Errorf("%w (format %d, and this one knows %d): update the game",
				ErrNewerVersion, version, formatVersion)
		}
		if !started && !isHeader {
			c.noteDamage(number, fmt.Errorf(`"%s %d" should come first`, headerWord, formatVersion))
		}
		started, ended = true, strings.EqualFold(line, endMark)
		if isHeader || ended {
			continue
		}
		if r, err := parseRow(line); err != nil {
			c.noteDamage(number, err)
		} else {
			c.rows = append(c.rows, r)
		}
	}
	switch {
	case !started:
		c.damage = errors.New("it is empty")
	case !ended:
		c.noteDamage(number, fmt.Errorf("it stops without %s", endMark))
	}
	return c, nil
}

// parseHeader returns the version that line declares, and whether line is a
// header of this format. A later format may put anything after its number.
func parseHeader(line string) (version int, ok bool) {
	word, rest := cutField(line)
	if !strings.EqualFold(word, headerWord) {
		return 0, false
	}
	tail := strings.TrimLeft(rest, digits)
	// Atoi gives 0 for no digits and the largest int for too many: both serve.
	version, _ = strconv.Atoi(strings.TrimSuffix(rest, tail))
	return version, version == formatVersion && tail == ""
}

func parseRow(line string) (row, error) {
	if !utf8.ValidString(line) {
		return row{}, errors.New("the text is not UTF-8")
	}
	next := func() (field string) {
		field, line = cutField(line)
		return strings.ToLower(field)
	}
	table, rankedBy, score, lines, seconds, date, id := next(), next(), next(), next(), next(), next(), next()

	var (
		e  = Entry{ID: id}
		ok bool
	)
	if e.Name, ok = unquoteName(line); !ok {
		return row{}, errors.New("an entry needs seven fields and a quoted name")
	}
	ranking := Ranking(slices.Index(rankingWords[:], rankedBy))
	if !ranking.known() {
		return row{}, badField("ranking", rankedBy)
	}
	if e.Score, ok = parseCount(score); !ok {
		return row{}, badField("score", score)
	}
	if e.Lines, ok = parseCount(lines); !ok {
		return row{}, badField("number of lines", lines)
	}
	if e.Played, ok = parseSeconds(seconds); !ok {
		return row{}, badField("number of seconds", seconds)
	}
	var err error
	if e.Date, err = time.Parse(time.RFC3339, strings.ToUpper(date)); err != nil {
		return row{}, badField("date", date)
	}
	return newRow(table, ranking, e)
}

func badField(what, text string) error { return fmt.Errorf("%.30q is not a %s", text, what) }

// cutField splits s at its first run of white space.
func cutField(s string) (field, rest string) {
	i := strings.IndexFunc(s, unicode.IsSpace)
	if i < 0 {
		return s, ""
	}
	return s[:i], strings.TrimSpace(s[i:])
}

func parseCount(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	return n, err == nil && n >= 0
}

func parseSeconds(s string) (time.Duration, bool) {
	d, err := time.ParseDuration(s + "s")
	return d, err == nil && strings.Trim(s, digits+".") == ""
}

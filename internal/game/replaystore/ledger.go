package replaystore

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

const (
	ledgerMagic   = "tetris-totals"
	ledgerVersion = 1
	ledgerEnd     = "[end]"
)

// ledger is what is remembered of pruned replays. It does not grow with their
// number. docs/formats.md describes its file.
type ledger struct {
	tables tally
	// counted has the ids of games that are in the tables while their files may
	// still be there. It keeps a crash in mid-prune from counting them twice.
	counted map[string]bool
}

func newLedger() ledger { return ledger{tally{}, map[string]bool{}} }

func (a Archive) ledgerFile() safefile.File {
	return safefile.File{Path: filepath.Join(filepath.Dir(a.dir), "totals.txt"), Limit: 1 << 20}
}

func (l ledger) text() []byte {
	text := fmt.Appendf(nil, "%s %d\n", ledgerMagic, ledgerVersion)
	for _, t := range l.tables.settled() {
		text = fmt.Appendf(text, "total %s %d %d %d %d %d\n", t.Name, t.Games, t.Finished, t.Played.Milliseconds(), t.Lines, t.Pieces)
		for _, p := range t.Trend {
			text = fmt.Appendf(text, "trend %s %s %d\n", t.Name, p.Date.UTC().Format(time.RFC3339), p.Value)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(l.counted)) {
		text = fmt.Appendf(text, "counted %s\n", id)
	}
	return append(text, ledgerEnd+"\n"...)
}

// parseLedger takes the outcome of reading the file. With an error, the ledger is empty.
func (a Archive) parseLedger(data []byte, err error) (ledger, error) {
	if errors.Is(err, fs.ErrNotExist) {
		return newLedger(), nil
	} else if err != nil {
		return newLedger(), err
	}
	l, number, begun, ended := newLedger(), 0, false, false
	for line := range strings.Lines(strings.ToLower(string(textfile.Decode(data)))) {
		number++
		switch words := strings.Fields(line); {
		case len(words) == 0 || words[0][0] == '#':
		case !begun:
			begun, err = true, checkLedgerVersion(words)
		case ended:
			err = errors.New("nothing may follow " + ledgerEnd)
		case words[0] == ledgerEnd:
			ended = true
		default:
			err = l.readLine(words)
		}
		if err != nil {
			break
		}
	}
	if err == nil && !ended {
		err = errors.New("the file is cut short")
	}
	if err != nil {
		return newLedger(), fmt.Errorf("%s:%d: %w; no replay is pruned until it is mended or removed", a.ledgerFile().Path, max(number, 1), err)
	}
	return l, nil
}

func checkLedgerVersion(words []string) error {
	version, err := strconv.Atoi(words[len(words)-1])
	switch {
	case len(words) != 2 || words[0] != ledgerMagic || err != nil || version < 1:
		return errors.New("this is not a file of totals")
	case version > ledgerVersion:
		return fmt.Errorf("a newer tetris wrote it, in format %d", version)
	}
	return nil
}

func (l ledger) readLine(words []string) (err error) {
	number := func(i, bits int) int64 {
		n, bad := strconv.ParseUint(words[i], 10, bits)
		if bad != nil {
			err = fmt.Errorf("%.24q is not a number in range", words[i])
		}
		return int64(n)
	}
	const totalBits = 42 // so many milliseconds fit in a time.Duration
	switch {
	case len(words) > 1 && strings.Trim(words[1], "abcdefghijklmnopqrstuvwxyz0123456789-_") != "":
		return fmt.Errorf("%.24q is not a table or an id", words[1])
	case words[0] == "counted" && len(words) == 2:
		l.counted[words[1]] = true
	case words[0] == "total" && len(words) == 7:
		l.tables.table(words[1]).Totals = Totals{
			Games: number(2, totalBits), Finished: number(3, totalBits),
			Played: time.Duration(number(4, totalBits)) * time.Millisecond,
			Lines:  number(5, totalBits), Pieces: number(6, totalBits),
		}
	case words[0] == "trend" && len(words) == 4:
		date, bad := time.Parse("2006-01-02t15:04:05z", words[2])
		if bad != nil {
			return errors.New("want a date such as 2026-03-14T15:09:26Z")
		}
		t := l.tables.table(words[1])
		t.Trend = append(t.Trend, Point{date, number(3, 63)})
	default:
		return errors.New(`want a whole line of "total", "trend" or "counted"`)
	}
	return err
}

package analyser

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"time"

	"tetris/internal/led/sim"
	"tetris/internal/led/vcd"
	"tetris/internal/textfile"
)

// Limits on a CSV file.
const (
	maxLine = 16 << 10
	// maxTitleLines is how many lines may come before the header.
	maxTitleLines = 20
)

// csvHeader matches the start of a header, and captures its unit and its separator.
var csvHeader = regexp.MustCompile(`(?im)(?:^|\r)[\s",;]*time *(?:[\[(] *(s|ms|us|µs|ns) *[\])])?[ "]*([,;\t|])`)

var timeUnits = map[string]sim.Time{"": sim.Second, "s": sim.Second, "ms": sim.Millisecond, "us": sim.Microsecond, "µs": sim.Microsecond, "ns": sim.Nanosecond}

// table is Saleae's export of digital channels: a row for each change, with a time and every level.
type table struct {
	sampler
	name  string
	lines *bufio.Scanner
	line  int

	separator string
	unit      sim.Time
	// columns has the name of each after the time's, or nothing for one that is empty.
	columns []string
	// epoch is the first time in a file of dates, and shift what makes the first time zero in one that starts before.
	epoch time.Time
	shift sim.Time
	// ahead is the row that is to be added next, unless err is set.
	ahead row
	err   error
}

type row struct {
	at     sim.Time
	levels uint64
}

func openCSV(text io.Reader, name string) (*File, error) {
	t := &table{name: name, lines: bufio.NewScanner(text)}
	t.lines.Buffer(nil, maxLine)
	t.lines.Split(scanLines)
	f := &File{Changes: t}
	if err := t.readHeader(); err != nil {
		return nil, err
	}
	for i, column := range t.columns {
		if column != "" {
			f.Signals = append(f.Signals, vcd.Channel(column, i))
		}
	}
	t.ahead, t.err = t.readRow()
	if t.ahead.at < 0 {
		t.shift, t.ahead.at = -t.ahead.at, 0
		f.Notes = append(f.Notes, fmt.Sprintf("the capture begins %v before its trigger; times are counted from its beginning", t.shift))
	}
	return f, nil
}

// scanLines is bufio.ScanLines that also ends a line at a lone CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if i := bytes.IndexAny(data, "\r\n"); i >= 0 && i+1 < len(data) && data[i] == '\r' && data[i+1] != '\n' {
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (t *table) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", t.name, max(t.line, 1), fmt.Sprintf(format, args...))
}

// readLine gives the next line that holds anything, or io.EOF.
func (t *table) readLine() (string, error) {
	for t.lines.Scan() && t.lines.Err() == nil { // what comes with an error is only the start of a line
		t.line++
		if line := t.lines.Text(); strings.Trim(line, " \t,;|\"\x1A") != "" {
			return line, nil
		}
	}
	t.line++
	switch err := t.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return "", t.errorf("the line is longer than %d KiB", maxLine>>10)
	case err != nil:
		return "", t.errorf("%v", err)
	}
	return "", io.EOF
}

func (t *table) readHeader() error {
	for t.line <= maxTitleLines {
		line, err := t.readLine()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if match := csvHeader.FindStringSubmatch(line); match != nil {
			t.unit, t.separator = timeUnits[strings.ToLower(match[1])], match[2]
			return t.readColumns(line)
		}
	}
	t.line = 1
	return t.errorf(`this is not Saleae's export of digital channels, whose header starts with "Time [s],"`)
}

func (t *table) readColumns(header string) error {
	r := csv.NewReader(strings.NewReader(header))
	r.Comma, r.LazyQuotes, r.TrimLeadingSpace = rune(t.separator[0]), true, true
	names, err := r.Read()
	switch {
	case err != nil:
		return t.errorf("the header is not CSV: %v", errors.Unwrap(err))
	case len(names)-1 > MaxChannels:
		return t.errorf("there are more than %d channels", MaxChannels)
	}
	for _, name := range names[1:] {
		t.columns = append(t.columns, strings.TrimSpace(name))
	}
	return nil
}

// Read implements Changes.
func (t *table) Read(changes []vcd.Change, n int) ([]vcd.Change, error) {
	for len(changes) < n {
		if t.err != nil {
			return changes, t.err
		}
		changes = t.add(changes, t.ahead.at, t.ahead.levels)
		t.ahead, t.err = t.readRow()
		if t.err == nil && t.ahead.at < t.now {
			t.err = t.errorf("time runs backwards")
		}
	}
	return changes, nil
}

// readRow splits the line itself: numbers hold no separators, and encoding/csv has no limit on a record.
func (t *table) readRow() (r row, err error) {
	line, err := t.readLine()
	if err != nil {
		return row{}, err
	}
	next := func() (field string) {
		field, line, _ = strings.Cut(line, t.separator)
		return strings.Trim(field, " \t\"\u00A0")
	}
	if r.at, err = t.parseTime(next()); err != nil {
		return row{}, err
	}
	for i, column := range t.columns {
		switch field := next(); {
		case column == "" || field == "0":
		case field == "1":
			r.levels |= 1 << i
		case field == "":
			return row{}, t.errorf("the row has no level for %.40q", column)
		default:
			return row{}, t.errorf("%.40q is at %.40q, not 0 or 1; export the digital channels alone", column, field)
		}
	}
	if strings.Trim(line, " \t\""+t.separator) != "" {
		return row{}, t.errorf("the row has more fields than the header")
	}
	return r, nil
}

// parseTime reads a number, perhaps with a decimal comma, or one of Logic 2's ISO 8601 dates.
func (t *table) parseTime(field string) (sim.Time, error) {
	count, isNumber := textfile.ParseDecimal(strings.Replace(field, ",", ".", 1))
	nanoseconds := math.Round(count * float64(t.unit))
	if !isNumber {
		date, err := time.Parse(time.RFC3339Nano, field)
		if err != nil {
			return 0, t.errorf("the time %.40q is not a number", field)
		}
		if t.epoch.IsZero() {
			t.epoch = date
		}
		nanoseconds = float64(date.Sub(t.epoch))
	}
	if math.Abs(nanoseconds+float64(t.shift)) > float64(vcd.MaxTime) {
		return 0, t.errorf("the time %.40q is past the limit of 100 years", field)
	}
	return sim.Time(nanoseconds) + t.shift, nil
}

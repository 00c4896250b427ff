package circuit

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

// A list of pins may have ranges in it, which run either way: 9-2, A0-A5, Q7-Q0.
var (
	pinRange    = regexp.MustCompile(`^(\pL*)(\d{1,3})[-–](\pL*)(\d{1,3})$`)
	numberedPin = regexp.MustCompile(`^(\pL*)(\d{1,3})$`)
)

// expandRanges splits a list at its commas, and writes out each range. It stops soon after most names.
func expandRanges(list string, most int) (names []string) {
	for item := range strings.SplitSeq(list, ",") {
		m := pinRange.FindStringSubmatch(item)
		switch {
		case len(names) > most:
			return names
		case m == nil || !strings.EqualFold(m[1], cmp.Or(m[3], m[1])):
			names = append(names, item)
			continue
		}
		first, _ := strconv.Atoi(m[2]) // the pattern has checked both numbers
		last, _ := strconv.Atoi(m[4])
		for n := first; n != last; n += cmp.Compare(last, first) {
			names = append(names, m[1]+strconv.Itoa(n))
		}
		names = append(names, m[1]+strconv.Itoa(last))
	}
	return names
}

// contractRanges writes each run of three or more names as a range.
func contractRanges(names []string) (items []string) {
	for len(names) > 0 {
		n := max(runLength(names, 1), runLength(names, -1))
		if n < 3 {
			items, names = append(items, names[0]), names[1:]
		} else {
			items, names = append(items, names[0]+"-"+names[n-1]), names[n:]
		}
	}
	return items
}

// runLength counts the first names whose numbers go up by a step.
func runLength(names []string, step int) (n int) {
	m := numberedPin.FindStringSubmatch(names[0])
	if m == nil {
		return 0
	}
	first, _ := strconv.Atoi(m[2]) // the pattern has checked it
	for n < len(names) && names[n] == m[1]+strconv.Itoa(first+n*step) {
		n++
	}
	return n
}

package config

import (
	"bytes"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"
)

// entry is a table's heading or an assignment, whether or not it means anything.
type entry struct {
	// path is the full dotted name, as it was typed.
	path    string
	heading bool
	// inBraces marks the heading of an inline table.
	inBraces bool
	value    value
	// at is the offset of the name; the value runs from start to end.
	at, start, end int
}

// fault is a mistake at an offset of the text.
type fault struct {
	at    int
	cause error
}

// scan lists the entries of a TOML text, up to its first mistake of syntax. It
// uses the library's parser alone, as the decoder would add reflection to the
// program and lose the positions.
func scan(text []byte) ([]entry, *fault) {
	var (
		p       unstable.Parser
		entries []entry
		table   string
	)
	for p.Reset(text); p.NextExpression(); {
		switch n := p.Expression(); n.Kind {
		case unstable.KeyValue:
			entries = appendAssignment(entries, text, table, n)
		case unstable.Table:
			e := named("", n)
			table, e.heading = e.path, true
			entries = append(entries, e)
		default:
			return entries, &fault{named("", n).at, errors.New("a table's name takes single brackets")}
		}
	}
	if bad, ok := errors.AsType[*unstable.ParserError](p.Error()); ok {
		// The highlight is a slice of text, so both end their capacity at one place.
		at := min(max(cap(text)-cap(bad.Highlight), 0), len(text))
		return entries, &fault{at, explain(text, at, bad)}
	}
	return entries, nil
}

// named returns an entry with a node's name, which ends at the entry's end.
func named(table string, n *unstable.Node) entry {
	e := entry{path: table}
	for it := n.Key(); it.Next(); {
		part := it.Node()
		e.path = fmt.Sprintf("%.60s", join(e.path, string(part.Data)))
		e.at, e.end = int(part.Raw.Offset), int(part.Raw.Offset+part.Raw.Length)
	}
	return e
}

func appendAssignment(entries []entry, text []byte, table string, n *unstable.Node) []entry {
	e := named(table, n)
	if members := n.Value().Children(); table == "" && e.path != "" && n.Value().Kind == unstable.InlineTable {
		e.heading, e.inBraces = true, true
		entries = append(entries, e)
		for members.Next() {
			entries = appendAssignment(entries, text, e.path, members.Node())
		}
		return entries
	}
	e.start = len(text) - len(bytes.TrimLeft(text[e.end:], " \t="))
	e.end, e.value = int(n.Raw.Offset+n.Raw.Length), valueOf(n.Value())
	return append(entries, e)
}

// explain words a mistake of syntax for someone who may not know TOML.
func explain(text []byte, at int, bad *unstable.ParserError) error {
	line, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte("\n"))
	if !utf8.Valid(line) {
		return errors.New("this line is not UTF-8; save the file as UTF-8")
	}
	cause := bad.Message
	if r, size := utf8.DecodeRune(text[at:]); size > 1 { // the library would name its first byte
		cause = fmt.Sprintf("unexpected character %#U", r)
	}
	return fmt.Errorf(`%s; a line looks like theme = "course" or previews = 3`, cause)
}

// mend corrects a harmless slip at an offset, which TOML refuses: True or FALSE,
// or a no-break space from a web page. It reports whether there was one.
func mend(text []byte, at int) bool {
	if bytes.HasPrefix(text[at:], []byte("\u00a0")) {
		copy(text[at:], "  ")
		return true
	}
	for _, word := range []string{"true", "false"} {
		typed := text[at:min(at+len(word), len(text))]
		if string(typed) != word && bytes.EqualFold(typed, []byte(word)) {
			copy(typed, word)
			return true
		}
	}
	return false
}

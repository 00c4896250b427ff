package scores

import (
	"bytes"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"
)

// The format, which docs/formats.md sets out, is shaped by what damage can do.
// A file that lacks its end line was cut. A row ends in a quoted name, so a cut
// row never passes for a whole one. A row names its own table, so no lost line
// can move it to another.
const (
	formatVersion = 1

	headerWord  = "tetris-scores"
	endMark     = "[end]" // not a word, or a cut row of a table "endless" would pass for it
	commentMark = "#"

	columnTitles = "table\tranking\tscore\tlines\tseconds\tdate\tid\tname"
)

func encode(tables []Table) []byte {
	var buf bytes.Buffer
	fmt.Fprintf(&buf, "%s %d\n", headerWord, formatVersion)
	w := tabwriter.NewWriter(&buf, 0, 0, 2, ' ', 0)
	for _, t := range tables {
		fmt.Fprintf(w, "\n%s %s\n", commentMark, columnTitles)
		for _, e := range t.Entries {
			ms := e.Played.Milliseconds()
			fmt.Fprintf(w, "%s\t%s\t%d\t%d\t%d.%03d\t%s\t%s\t%s\n",
				t.Name, t.Ranking, e.Score, e.Lines, ms/1000, ms%1000,
				e.Date.Format(time.RFC3339), e.ID, quoteName(e.Name))
		}
	}
	_ = w.Flush() // A buffer takes every write.
	fmt.Fprintf(&buf, "\n%s\n", endMark)
	return buf.Bytes()
}

func quoteName(name string) string {
	name = strings.ReplaceAll(name, `\`, `\\`)
	return `"` + strings.ReplaceAll(name, `"`, `\"`) + `"`
}

// unquoteName undoes quoteName. It fails unless the closing quote ends s.
func unquoteName(s string) (string, bool) {
	s, ok := strings.CutPrefix(s, `"`)
	if !ok {
		return "", false
	}
	var name []byte
	for i := 0; i < len(s); i++ {
		if s[i] == '"' {
			return string(name), i == len(s)-1
		}
		if strings.HasPrefix(s[i:], `\"`) || strings.HasPrefix(s[i:], `\\`) {
			i++
		}
		name = append(name, s[i])
	}
	return "", false
}

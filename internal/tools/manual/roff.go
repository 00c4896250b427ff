package manual

import (
	"fmt"
	"strings"
	"unicode"
)

// roff is a page being written.
type roff struct{ strings.Builder }

func (r *roff) request(requests ...string) {
	for _, request := range requests {
		r.WriteString("." + request + "\n")
	}
}

func (r *roff) line(text string) {
	if strings.HasPrefix(text, ".") {
		r.WriteString(`\&`) // or it would be a request
	}
	r.WriteString(escape(text) + "\n")
}

// text writes paragraphs, leaving indented lines as they are.
func (r *roff) text(text string) {
	for paragraph := range strings.SplitSeq(strings.Trim(text, "\n"), "\n\n") {
		r.request("PP")
		filling := true
		for line := range strings.SplitSeq(paragraph, "\n") {
			indented := strings.HasPrefix(line, " ") || strings.HasPrefix(line, "\t")
			switch {
			case indented && filling:
				r.request("nf")
			case !indented && !filling:
				r.request("fi")
			}
			filling = !indented
			r.line(strings.ReplaceAll(line, "\t", "  "))
		}
		if !filling {
			r.request("fi")
		}
	}
}

// escape keeps roff from obeying text or prettifying it, so that a command can
// be copied from the page.
func escape(text string) string {
	const special = "\\-'`\"~^"
	names := [len(special)]string{`\e`, `\-`, `\(aq`, `\(ga`, `\(dq`, `\(ti`, `\(ha`}
	var out strings.Builder
	for _, c := range text {
		switch i := strings.IndexRune(special, c); {
		case i >= 0:
			out.WriteString(names[i])
		case c > unicode.MaxASCII:
			fmt.Fprintf(&out, `\[u%04X]`, c)
		default:
			out.WriteRune(c)
		}
	}
	return out.String()
}

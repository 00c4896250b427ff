package tui

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// Catalog translates English texts into another language. The nil Catalog is English.
//
// It takes finished texts rather than formats with their arguments, because much of what a player
// reads is an error or a server's notice, which is already English when it reaches a screen.
type Catalog struct {
	// exact and lowerCase hold the entries without verbs, and formats the others, the most specific first.
	exact, lowerCase map[string]string
	formats          []format
	byEnglish        map[string]format
}

// format is an entry with verbs.
type format struct {
	english, translation string
	verbs                []string
	// longestPart is the longest text between the verbs, in lower case. It rules out most formats
	// before their patterns have to be compiled.
	longestPart string
	pattern     func() *regexp.Regexp
}

var verbPattern = regexp.MustCompile(`%[+#-]?[0-9.]*[a-zU%]`)

// No message is longer than longestMessage, or has messages inside it deeper than deepestMessage. The
// bounds keep a server's text from costing more than a frame can spare.
const longestMessage, deepestMessage = 1000, 6

// NewCatalog returns a catalog of English texts and their translations. An English text matches in
// any case, unless that spelling has an entry of its own.
//
// An English text may be a format of package fmt, and then matches whatever that format can produce.
// Its translation receives each argument as a string, so it has %s, or %[2]s to change the order. An
// argument of %v or %w is translated in its turn. An argument of %s or %q is kept as it is, so that is
// the verb for a name or a path.
func NewCatalog(entries map[string]string) *Catalog {
	c := &Catalog{exact: map[string]string{}, lowerCase: map[string]string{}, byEnglish: map[string]format{}}
	for _, english := range slices.Sorted(maps.Keys(entries)) {
		if verbs := verbPattern.FindAllString(english, -1); verbs != nil {
			c.byEnglish[english] = newFormat(english, entries[english], verbs)
			c.formats = append(c.formats, c.byEnglish[english])
		} else {
			c.exact[english], c.lowerCase[strings.ToLower(english)] = entries[english], entries[english]
		}
	}
	slices.SortStableFunc(c.formats, func(a, b format) int { return cmp.Compare(b.specificity(), a.specificity()) })
	return c
}

func newFormat(english, translation string, verbs []string) format {
	parts := verbPattern.Split(english, -1)
	f := format{english: english, translation: translation, verbs: slices.DeleteFunc(slices.Clone(verbs), func(verb string) bool { return verb == "%%" })}
	f.longestPart = strings.ToLower(slices.MaxFunc(parts, func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
	f.pattern = sync.OnceValue(func() *regexp.Regexp {
		expression := []string{"(?is)^", regexp.QuoteMeta(parts[0])}
		for i, verb := range verbs {
			expression = append(expression, argumentPattern(verb), regexp.QuoteMeta(parts[i+1]))
		}
		return regexp.MustCompile(strings.Join(expression, "") + "$")
	})
	return f
}

// specificity ranks the formats that match one text. A format that supplies the text's first words is
// the outermost message, and otherwise the longer format is the better match.
func (f format) specificity() int {
	length := len(f.english) - len(strings.Join(f.verbs, ""))
	if opening, _, _ := strings.Cut(f.english, "%"); strings.Count(opening, " ") > 1 {
		return longestMessage + length
	}
	return length
}

func argumentPattern(verb string) string {
	switch verb[len(verb)-1] {
	case '%':
		return "%"
	case 'd', 'f':
		return `( *[+-]?[0-9][0-9.]* *)`
	case 'c':
		return "(.)"
	}
	return "(.*?)"
}

// Translate returns the translation of a text, or the text itself if the catalog has none.
func (c *Catalog) Translate(english string) string {
	if c == nil {
		return english
	}
	return c.translate(english, deepestMessage)
}

func (c *Catalog) translate(english string, depth int) string {
	lower := strings.ToLower(english)
	if translation := cmp.Or(c.exact[english], c.lowerCase[lower]); translation != "" || depth == 0 || len(english) > longestMessage {
		return cmp.Or(translation, english)
	}
	for _, f := range c.formats {
		if !strings.Contains(lower, f.longestPart) {
			continue
		}
		if found := f.pattern().FindStringSubmatch(english); found != nil {
			// Punctuation alone, as in "%s: %v", is translated only along with some words.
			if arguments, changed := c.arguments(f, found[1:], depth-1); changed || strings.ContainsFunc(f.longestPart, unicode.IsLetter) {
				return fmt.Sprintf(f.translation, arguments...)
			}
		}
	}
	return english
}

// arguments translates those of a format's arguments that are messages themselves.
func (c *Catalog) arguments(f format, found []string, depth int) (arguments []any, changed bool) {
	for i, argument := range found {
		if f.verbs[i] == "%v" || f.verbs[i] == "%w" {
			argument = c.translate(argument, depth)
		}
		arguments, changed = append(arguments, argument), changed || argument != found[i]
	}
	return arguments, changed
}

// Sprintf is fmt.Sprintf followed by Translate. If the format itself has an entry, that is the one used, whatever
// other format a name among the arguments would make the text match.
func (c *Catalog) Sprintf(format string, args ...any) string {
	english := fmt.Sprintf(format, args...)
	if c == nil {
		return english
	}
	f, hasEntry := c.byEnglish[format]
	if !hasEntry || len(f.verbs) != len(args) || c.exact[english] != "" {
		return c.Translate(english)
	}
	texts := make([]string, len(args))
	for i, verb := range f.verbs {
		texts[i] = fmt.Sprintf(verb, args[i])
	}
	arguments, _ := c.arguments(f, texts, deepestMessage)
	return fmt.Sprintf(f.translation, arguments...)
}

// T translates a text into the display's language. Users' own text must not be passed to it.
func (d *Display) T(english string) string { return d.Catalog.Translate(english) }

// Translated returns lines in the display's language.
func (d *Display) Translated(lines []Line) []Line {
	if d.Catalog == nil {
		return lines
	}
	lines = slices.Clone(lines)
	for i, line := range lines {
		if !line.Verbatim {
			lines[i] = Line{Key: d.T(line.Key), Text: d.T(line.Text), Style: line.Style, Verbatim: true}
		}
	}
	return lines
}

// For returns the display in the language of a scene. A display that has only ASCII stays in English.
func (d Display) For(scene Scene) Display {
	d.Catalog = nil
	if translator, ok := scene.(Translator); ok && !d.ASCII {
		d.Catalog = translator.Catalog()
	}
	return d
}

package rulefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/textfile"
	"tetris/internal/tomlfile"
)

// MaxSize is the most bytes in a rule file.
const MaxSize textfile.Limit = 64 << 10

const (
	// version is that of the file's format. A release that adds a setting raises it.
	version = 2
	// DefaultName is that of rules that give none.
	DefaultName = "custom"
)

// reference is what a file with no base starts from. A replay stores rules as their differences
// from this reference, so it must always be version 2 of marathon.
func reference() Rules {
	m, _ := mode.Builtin.Lookup("marathon", 2)
	r := Of(m)
	r.Name = DefaultName
	return r
}

// Load reads the mode in a file.
func Load(path string) (*mode.Mode, error) {
	data, err := MaxSize.ReadFile(path)
	if err != nil {
		return nil, err
	}
	m, err := Parse(textfile.Decode(data))
	if err != nil {
		return nil, fmt.Errorf("%s:%w", path, err)
	}
	return m, nil
}

// Parse reads decoded text. Any error is a *tomlfile.Error.
func Parse(text []byte) (*mode.Mode, error) {
	doc, err := parse(text)
	return doc.mode, err
}

// ParseRules is like Parse, but returns the settings for editing. That includes settings that have
// no effect at present, such as a look that the other rules do not allow.
func ParseRules(text []byte) (Rules, error) {
	doc, err := parse(text)
	return doc.rules, err
}

// document is a file that has loaded.
type document struct {
	rules Rules
	mode  *mode.Mode
	given tomlfile.Given
	// baseHidden is the base's hidden rows, if the file gives none of its own.
	baseHidden int
}

const hiddenRowsPath = "field.hidden_rows"

// fittingHiddenRows is the default number of hidden rows: the base's, or as many as fit above the field.
func fittingHiddenRows(ofBase, height int) int { return min(ofBase, engine.MaxHeight-height) }

func parse(text []byte) (document, error) {
	file, r := tomlfile.Scan(text, `base = "sprint" or width = 6`), reference()
	if e, found := file.Find("base"); found { // the base counts first, wherever it stands
		base, _ := readBase(e.Value) // Read reports a wrong name
		r = Of(base)
		r.Name = DefaultName
	}
	given, err := schema().Read(file, &r)
	if err != nil {
		return document{}, err
	}
	if len(given) == 0 {
		return document{}, file.ErrorAt(tomlfile.Entry{}, errors.New(`the file has no rules; "tetris rules marathon" prints some to start from`))
	}
	baseHidden := r.Hidden
	if _, chosen := given[hiddenRowsPath]; !chosen {
		r.Hidden = fittingHiddenRows(baseHidden, r.Height)
	}
	m, err := r.Mode()
	if c, clashes := errors.AsType[*conflict](err); clashes {
		var last tomlfile.Entry // which is the likeliest to be the mistake
		for _, path := range c.paths {
			last.At = max(last.At, given[path].At)
		}
		return document{}, file.ErrorAt(last, err)
	}
	return document{r, m, given, baseHidden}, err
}

func readBase(v tomlfile.Value) (*mode.Mode, error) {
	if m, found := mode.Builtin.Find(v.Text); found {
		return m, nil
	}
	i, err := v.OneOf(mode.Builtin.Names())
	return mode.Builtin.Current()[i], err
}

const fileComment = `# Rules for tetris. Play them with: tetris play --rules FILE
# Any line may be left out, and is then as in the mode that base names, or in marathon.
# Times are in milliseconds, with up to three decimals.
`

// written lists the settings that a file of r has.
func (r Rules) written() []setting {
	return slices.DeleteFunc(slices.Clone(schema()), func(s setting) bool {
		return s.Write == nil || s.Table == versusTable && r.Wins == 0
	})
}

// Format returns r as a commented file, which loads as r again.
func (r Rules) Format() []byte {
	var all []tomlfile.Change
	for _, s := range r.written() {
		all = append(all, tomlfile.Change{Key: s.Key, Value: wrapped(s.Write(&r)), About: s.About})
	}
	return tomlfile.Format(fileComment, all, nil)
}

// wrapped breaks a long list into lines, and a picture into its rows.
func wrapped(value string) string {
	const columns = 72
	items, isList := strings.CutPrefix(value, "[")
	isPicture := strings.HasPrefix(items, `"`) && items != `"never"]`
	if !isList || len(items) < columns*3/4 && !isPicture {
		return value
	}
	text, line := "[\n", ""
	for item := range strings.SplitSeq(strings.TrimSuffix(items, "]"), ", ") {
		if line != "" && (isPicture || len(line)+len(item) > columns) {
			text, line = text+" "+line+"\n", ""
		}
		line += " " + item + ","
	}
	return text + " " + line + "\n]"
}

// oldestVersion is the first version of the format that can say the rules.
func (r Rules) oldestVersion() int {
	if r.RotationSystem == engine.SRSPlus || r.Scoring.Spins != engine.TSpins || len(r.Scoring.ChainSteps) > 0 || r.Clutch {
		return 2
	}
	return 1
}

// differences lists the version, and the settings in which r is not the reference. The version is
// the oldest that will do, so that a new format changes no replay's hash and no table's name.
func (r Rules) differences() []string {
	usual := reference()
	lines := []string{fmt.Sprintf("%s = %d", tomlfile.VersionKey, r.oldestVersion())}
	for _, s := range r.written() {
		// A later versus may attack otherwise, so a match says all of its table.
		if text := s.Write(&r); text != s.Write(&usual) || s.Table == versusTable {
			lines = append(lines, s.Path()+" = "+text)
		}
	}
	return lines
}

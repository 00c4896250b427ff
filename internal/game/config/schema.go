package config

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/game/play"
	"tetris/internal/tomlfile"
)

// version is the version of the file's format. A release that adds a setting raises it.
const version = 3

// The tables of the file. Other settings come before both.
const (
	handlingTable = "handling"
	keysTable     = "keys"
)

const fileComment = "# Settings for tetris. Any line may be left out, which gives its default.\n"

var tableComments = map[string]string{
	handlingTable: "# These apply where the terminal reports the release of a key.\n",
	keysTable: `# Keys of the modern modes; the classic game keeps its own. A key is one
# character, or left, right, up, down, space, enter, tab, backspace, insert,
# delete, home, end, pageup, pagedown, shift or ctrl. Esc and ? cannot be bound.
`,
}

type setting = tomlfile.Setting[Settings]

// schema lists the settings in the order of the file.
func schema() tomlfile.Schema[Settings] {
	top := tomlfile.Table("",
		tomlfile.Version[Settings](version),
		tomlfile.Set("name", "Your name in the score tables. Empty means your login name.",
			tomlfile.Codec[string]{Read: tomlfile.Value.Name, Write: tomlfile.Quote}, func(s *Settings) *string { return &s.Name }),
		tomlfile.Set("theme", "One of "+tomlfile.QuotedList(themeNames[:])+".",
			tomlfile.OneOf[Theme](themeNames[:]...), func(s *Settings) *Theme { return &s.Theme }),
		boolean("ghost", "Whether to show where the piece will land", func(s *Settings) *bool { return &s.Ghost }),
		number("previews", "How many coming pieces to show", MaxPreviews, 1, func(s *Settings) *int { return &s.Previews }),
		tomlfile.Set("scale", `The size of a modern well: "auto" fills the window, or 1 to `+strconv.Itoa(MaxScale)+".",
			tomlfile.Codec[int]{Read: readScale, Write: writeScale}, func(s *Settings) *int { return &s.Scale }),
		boolean("effects", "Whether to show flashes, trails and sweeps", func(s *Settings) *bool { return &s.Effects }),
		boolean("legend", "Whether the keys are listed beside a modern game", func(s *Settings) *bool { return &s.Legend }),
		boolean("show_faults", "Whether to show each finesse fault, with the keys that would have done",
			func(s *Settings) *bool { return &s.ShowFaults }),
		boolean("show_das", "Whether the NES panel shows the DAS charge", func(s *Settings) *bool { return &s.ShowDAS }),
		number("countdown_ms", "Milliseconds that READY and GO take, where 0 leaves them out",
			MaxCountdown, play.Millisecond, func(s *Settings) *play.Time { return &s.Countdown }),
		number("drop_guard_ms", "Milliseconds without a hard drop after a piece locks by itself",
			MaxDropGuard, play.Millisecond, func(s *Settings) *play.Time { return &s.DropGuard }),
		tomlfile.Set("language", "One of "+tomlfile.QuotedList(languageNames[:])+".",
			tomlfile.Codec[Language]{
				Read:  func(v tomlfile.Value) (Language, error) { return ParseLanguage(v.Text) },
				Write: func(l Language) string { return tomlfile.Quote(l.String()) },
			}, func(s *Settings) *Language { return &s.Language }),
	)
	all := slices.Concat(top, tomlfile.Table(handlingTable,
		number("delay_ms", "Milliseconds before a held move repeats",
			play.MaxDAS, play.Millisecond, func(s *Settings) *play.Time { return &s.Handling.DAS }),
		number("repeat_ms", "Milliseconds between its steps, where 0 goes straight to the wall",
			play.MaxARR, play.Millisecond, func(s *Settings) *play.Time { return &s.Handling.ARR }),
		number("soft_drop_factor", "How many times faster a soft drop falls, where 0 is instant",
			play.MaxSoftDrop, 1, func(s *Settings) *int { return &s.Handling.SoftDrop }),
		number("cut_ms", "Milliseconds that a held move waits after a turn or a new piece",
			play.MaxCut, play.Millisecond, func(s *Settings) *play.Time { return &s.Handling.Cut }),
		boolean("keep_charge", "Whether a change of direction repeats at once", func(s *Settings) *bool { return &s.Handling.KeepCharge }),
		boolean("soft_drop_ends", "Whether a held soft drop ends with its piece, in any terminal",
			func(s *Settings) *bool { return &s.Handling.SoftDropEnds }),
	))
	for c := range Command(Commands) {
		all = append(all, binding(c))
	}
	return all
}

// number describes a setting that the file gives as a count of units.
func number[T ~int | ~int64](name, about string, most, unit T, field func(*Settings) *T) setting {
	return tomlfile.Set(name, fmt.Sprintf("%s: 0 to %d.", about, most/unit), tomlfile.Scaled(most, unit), field)
}

func boolean(name, about string, field func(*Settings) *bool) setting {
	return tomlfile.Set(name, about+": true or false.", tomlfile.Boolean(), field)
}

func binding(c Command) setting {
	return setting{
		Key:  tomlfile.Key{Table: keysTable, Name: c.String()},
		Read: func(s *Settings, v tomlfile.Value) (err error) { s.Keys[c], err = readKeys(v, s.Keys); return err },
		Write: func(s *Settings) string {
			quoted := make([]string, len(s.Keys[c]))
			for i, k := range s.Keys[c] {
				quoted[i] = tomlfile.Quote(string(k))
			}
			return "[" + strings.Join(quoted, ", ") + "]"
		},
	}
}

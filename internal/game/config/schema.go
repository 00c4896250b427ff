package config

import (
	"strconv"
	"strings"

	"tetris/internal/game/play"
)

// version is that of the file's format. A release that adds a setting raises it.
const version = 2

// The tables of the file. Other settings come before both.
const (
	handlingTable = "handling"
	keysTable     = "keys"
)

// setting is one line of the file.
type setting struct {
	table, name string
	about       string
	read        func(*Settings, value) error
	write       func(*Settings) string
}

func (s setting) path() string { return join(s.table, s.name) }

func join(table, name string) string {
	if table == "" {
		return name
	}
	return table + "." + name
}

// schema lists the settings in the order of the file.
func schema() []setting {
	all := []setting{
		{
			name: "version", about: "The format of this file. Leave it as it is.",
			read:  func(_ *Settings, v value) error { return v.checkVersion() },
			write: func(*Settings) string { return strconv.Itoa(version) },
		},
		{
			name: "name", about: "Your name in the score tables. Empty means your login name.",
			read:  func(s *Settings, v value) (err error) { s.Name, err = v.playerName(); return err },
			write: func(s *Settings) string { return quote(s.Name) },
		},
		{
			name: "theme", about: "One of " + quotedList(themeNames[:]) + ".",
			read:  func(s *Settings, v value) (err error) { s.Theme, err = v.theme(); return err },
			write: func(s *Settings) string { return quote(s.Theme.String()) },
		},
		{
			name: "ghost", about: "Whether to show where the piece will land: true or false.",
			read:  func(s *Settings, v value) (err error) { s.Ghost, err = v.boolean(); return err },
			write: func(s *Settings) string { return strconv.FormatBool(s.Ghost) },
		},
		number("", "previews", "How many coming pieces to show", MaxPreviews, 1,
			func(s *Settings) *int { return &s.Previews }),
		{
			name: "scale", about: `The size of a modern well: "auto" fills the window, or 1 to ` + strconv.Itoa(MaxScale) + ".",
			read: func(s *Settings, v value) (err error) { s.Scale, err = v.scale(); return err },
			write: func(s *Settings) string {
				if s.Scale == AutoScale {
					return quote("auto")
				}
				return strconv.Itoa(s.Scale)
			},
		},
		{
			name: "effects", about: "Whether to show flashes, trails and sweeps: true or false.",
			read:  func(s *Settings, v value) (err error) { s.Effects, err = v.boolean(); return err },
			write: func(s *Settings) string { return strconv.FormatBool(s.Effects) },
		},
		number("", "countdown_ms", "Milliseconds that READY and GO take, where 0 leaves them out",
			MaxCountdown, play.Millisecond, func(s *Settings) *play.Time { return &s.Countdown }),
		number("", "drop_guard_ms", "Milliseconds without a hard drop after a piece locks by itself",
			MaxDropGuard, play.Millisecond, func(s *Settings) *play.Time { return &s.DropGuard }),
		{
			name: "language", about: "That of the classic game: one of " + quotedList(languageNames[:]) + ".",
			read:  func(s *Settings, v value) (err error) { s.Language, err = ParseLanguage(v.text); return err },
			write: func(s *Settings) string { return quote(s.Language.String()) },
		},
		number(handlingTable, "delay_ms", "Milliseconds before a held move repeats",
			play.MaxDAS, play.Millisecond, func(s *Settings) *play.Time { return &s.Handling.DAS }),
		number(handlingTable, "repeat_ms", "Milliseconds between its steps, where 0 goes straight to the wall",
			play.MaxARR, play.Millisecond, func(s *Settings) *play.Time { return &s.Handling.ARR }),
		number(handlingTable, "soft_drop_factor", "How many times faster a soft drop falls, where 0 is instant",
			play.MaxSoftDrop, 1, func(s *Settings) *int { return &s.Handling.SoftDrop }),
	}
	for c := range Command(Commands) {
		all = append(all, binding(c))
	}
	return all
}

// number describes a setting that the file gives as a count of units.
func number[T ~int | ~int64](table, name, about string, most, unit T, field func(*Settings) *T) setting {
	return setting{
		table: table, name: name, about: about + ": 0 to " + strconv.Itoa(int(most/unit)) + ".",
		read: func(s *Settings, v value) error {
			n, err := v.number(int(most / unit))
			*field(s) = T(n) * unit
			return err
		},
		write: func(s *Settings) string { return strconv.Itoa(int(*field(s) / unit)) },
	}
}

func binding(c Command) setting {
	return setting{
		table: keysTable, name: c.String(),
		read: func(s *Settings, v value) (err error) { s.Keys[c], err = v.keys(s.Keys); return err },
		write: func(s *Settings) string {
			quoted := make([]string, len(s.Keys[c]))
			for i, k := range s.Keys[c] {
				quoted[i] = quote(string(k))
			}
			return "[" + strings.Join(quoted, ", ") + "]"
		},
	}
}

func quotedList(names []string) string { return `"` + strings.Join(names, `", "`) + `"` }

// quote writes printable text as a TOML string.
func quote(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(text, `\`, `\\`), `"`, `\"`) + `"`
}

package term

import (
	"cmp"
	"errors"
	"strings"

	"tetris/internal/tui"
)

// ErrDumb is the refusal of a terminal whose TERM is "dumb".
var ErrDumb = errors.New("this terminal cannot move its cursor (TERM=dumb); try TERM=xterm-256color")

// Env is what a terminal's environment variables say of it. The first frame is
// drawn from this, without waiting for the terminal's own answers.
type Env struct {
	// Term is the terminal's name, as in TERM.
	Term string
	// Locale is the locale that decides the character set, or "" if none is set.
	Locale string
	// These fields mean the same as in tui.Display.
	Colors                  int
	ASCII, Light, FewGlyphs bool
	// NoDim is set if the terminal ignores the dim attribute.
	NoDim bool
	// Remote is set if the terminal is at the far end of a network link, which may fail silently.
	Remote bool
	// Multiplexed is set inside tmux, GNU Screen or Zellij.
	Multiplexed bool
	// Pictures is the program's own choice, which no variable sets.
	Pictures Pictures
}

// ReadEnv reads the variables of one terminal.
func ReadEnv(getenv func(name string) string) Env {
	e := Env{Term: getenv("TERM"), Locale: cmp.Or(getenv("LC_ALL"), getenv("LC_CTYPE"), getenv("LANG"))}
	e.ASCII, e.FewGlyphs = !isUTF8(e.Locale), e.isPrimitive()
	e.Remote = getenv("SSH_TTY") != ""
	e.Multiplexed = getenv("TMUX")+getenv("STY")+getenv("ZELLIJ") != "" || strings.HasPrefix(e.Term, "tmux") || strings.HasPrefix(e.Term, "screen")
	// Some terminals set this to "foreground;background".
	colours := getenv("COLORFGBG")
	e.Light = strings.HasSuffix(colours, ";7") || strings.HasSuffix(colours, ";15")
	switch colorterm := getenv("COLORTERM"); {
	case getenv("NO_COLOR") != "":
	case colorterm == "truecolor" || colorterm == "24bit":
		e.Colors = tui.TrueColor
	default:
		e.Colors = colorsOf(e.Term)
	}
	return e
}

// Display is the terminal as far as it is known before it is opened.
func (e Env) Display() tui.Display {
	d := tui.Display{Colors: e.Colors, ASCII: e.ASCII, Light: e.Light, FewGlyphs: e.FewGlyphs}
	if !d.ASCII {
		d.HalfBlock, d.Narrow = 1, !isEastAsian(e.Locale)
	}
	return d
}

func isEastAsian(locale string) bool {
	return strings.HasPrefix(locale, "zh") || strings.HasPrefix(locale, "ja") || strings.HasPrefix(locale, "ko")
}

// isUTF8 takes a locale that names no character set to be UTF-8.
func isUTF8(locale string) bool {
	if locale == "C" || locale == "POSIX" {
		return false
	}
	locale, _, _ = strings.Cut(locale, "@")
	_, charset, named := strings.Cut(locale, ".")
	return !named || strings.EqualFold(charset, "UTF-8") || strings.EqualFold(charset, "UTF8")
}

// isPrimitive reports whether the terminal may print the sequences that it does not know.
func (e Env) isPrimitive() bool {
	return e.Term == "linux" || e.Term == "ansi" || strings.HasPrefix(e.Term, "vt1") || strings.HasPrefix(e.Term, "vt2")
}

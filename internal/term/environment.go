package term

import (
	"cmp"
	"os"
	"runtime"
	"strings"

	"github.com/gdamore/tcell/v2/terminfo"
)

// guessDisplay reads what the environment says of the terminal. The first frame
// is drawn from this, without waiting for the terminal's own answers.
func guessDisplay(ascii bool) Display {
	d := Display{Colors: colorCount(), ASCII: ascii || !isUTF8(Locale())}
	if !d.ASCII {
		d.HalfBlock = 1
	}
	// Some terminals set this to "foreground;background".
	colours := os.Getenv("COLORFGBG")
	d.Light = strings.HasSuffix(colours, ";7") || strings.HasSuffix(colours, ";15")
	return d
}

// Locale returns the locale that decides the character set, or "" if none does.
func Locale() string {
	if runtime.GOOS == "windows" {
		return "" // the console is written in UTF-16, whatever its code page
	}
	return cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_CTYPE"), os.Getenv("LANG"))
}

// isUTF8 agrees with tcell, for which a locale that names no character set is UTF-8.
func isUTF8(locale string) bool {
	if locale == "C" || locale == "POSIX" {
		return false
	}
	locale, _, _ = strings.Cut(locale, "@")
	_, charset, named := strings.Cut(locale, ".")
	return !named || strings.EqualFold(charset, "UTF-8") || strings.EqualFold(charset, "UTF8")
}

func colorCount() int {
	switch colorterm := os.Getenv("COLORTERM"); {
	case os.Getenv("NO_COLOR") != "":
		return 0
	case colorterm == "truecolor" || colorterm == "24bit" || runtime.GOOS == "windows":
		return TrueColor
	}
	name := os.Getenv("TERM")
	info, err := terminfo.LookupTerminfo(name)
	switch {
	case strings.HasSuffix(name, "-16color"):
		return 16
	case err != nil:
		return 256 // as xterm-256color
	case info.TrueColor:
		return TrueColor
	case info.Colors >= 256:
		return 256
	}
	return min(info.Colors, 16)
}

package debuginfo

import (
	"regexp"
	"strconv"
	"strings"

	"tetris/internal/textfile"
)

// Demangle undoes as much of the compiler's naming as leaves a function or a variable recognisable.
func Demangle(symbol string) string {
	symbol, _, _ = strings.Cut(textfile.Printable(symbol), ".") // as in draw.constprop.3
	mangled, isMangled := strings.CutPrefix(symbol, "_Z")
	if !isMangled {
		return symbol
	}
	function, isStaticLocal := strings.CutPrefix(mangled, "Z")
	parts := mangledNames(function)
	if parts == nil {
		return symbol
	}
	if local := staticLocalName.FindStringSubmatch(function); isStaticLocal && local != nil {
		parts = append(parts, mangledNames(local[1])...)
	}
	return strings.Join(parts, "::")
}

var (
	lengthPrefix    = regexp.MustCompile(`^[1-9][0-9]{0,2}`)
	staticLocalName = regexp.MustCompile(`^.*E([1-9].*)$`)
)

// mangledNames returns the name at the start of a mangled text, after those of its namespaces and classes.
func mangledNames(mangled string) (parts []string) {
	rest, nested := strings.TrimLeft(mangled, "NKL"), strings.HasPrefix(mangled, "N")
	for nested || len(parts) == 0 {
		digits := lengthPrefix.FindString(rest)
		n, err := strconv.Atoi(digits)
		if err != nil || len(digits)+n > len(rest) {
			break
		}
		parts, rest = append(parts, rest[len(digits):][:n]), strings.TrimPrefix(rest[len(digits)+n:], "L")
	}
	return parts
}

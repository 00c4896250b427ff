package textfile

import (
	"strconv"
	"strings"
)

// ParseDecimal reads a finite decimal number, such as 010, -1.5 or 2e3. It refuses
// what else strconv.ParseFloat takes: hexadecimal, underscores, NaN and Inf.
func ParseDecimal(text string) (n float64, ok bool) {
	n, err := strconv.ParseFloat(text, 64)
	if err != nil || strings.Trim(text, "0123456789+-.eE") != "" {
		return 0, false
	}
	return n, true
}

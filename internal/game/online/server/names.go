package server

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"tetris/scores"
)

// cleanName is a login name as others are shown it.
func cleanName(name string) string { return scores.CleanName(norm.NFC.String(name)) }

// comparableName is the same for names that differ only in letter case, in how Unicode spells
// their characters, or in what cannot be seen.
func comparableName(name string) string {
	name = cases.Fold().String(norm.NFKC.String(withoutBlanks(name)))
	return norm.NFKC.String(withoutBlanks(name))
}

func withoutBlanks(name string) string {
	const brailleBlank = '\u2800'
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == brailleBlank || unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, name)
}

// isVisible is false for a name of blanks, or of accents with no letter to stand on.
func isVisible(name string) bool {
	return strings.ContainsFunc(comparableName(name), func(r rune) bool { return !unicode.IsMark(r) })
}

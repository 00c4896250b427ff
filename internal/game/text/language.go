package text

import (
	"maps"
	"sync"

	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// CatalogOf returns the translations into a language, or nil for English.
func CatalogOf(l config.Language) *tui.Catalog {
	if l == config.Chinese {
		return chinese()
	}
	return nil
}

// chinese is built on first use, so that it costs an English game nothing.
var chinese = sync.OnceValue(func() *tui.Catalog {
	all := map[string]string{}
	for _, part := range chineseParts {
		maps.Copy(all, part())
	}
	return tui.NewCatalog(all)
})

var chineseParts = [...]func() map[string]string{chineseGames, chinesePages, chinesePractice, chinesePuzzles, chineseReview, chineseOnline, chineseClass, chineseRules, chineseMessages, chineseComposed}

// WindowTitle names the game in the language of a catalogue.
func WindowTitle(c *tui.Catalog) string {
	if c == nil {
		return "Tetris"
	}
	return "俄罗斯方块"
}

// LanguageLabel heads the choice of language, for a reader of either.
const LanguageLabel = "Language 语言"

// LanguageName names a language in that language itself, if the display's font is likely to have it.
func LanguageName(d *tui.Display, l config.Language) string {
	switch {
	case l == config.AutoLanguage:
		return d.T("auto")
	case l == config.English:
		return "English"
	case !HasChinese(d):
		return "Chinese"
	}
	return "中文"
}

// HasChinese reports whether a display is likely to have Chinese characters.
func HasChinese(d *tui.Display) bool { return !d.ASCII && (d.Catalog != nil || d.Wide || !d.FewGlyphs) }

// OtherLanguage names the language that a display is not in.
func OtherLanguage(d *tui.Display) string {
	if d.Catalog == nil {
		return LanguageName(d, config.Chinese)
	}
	return LanguageName(d, config.English)
}

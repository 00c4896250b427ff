package screentest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"tetris/internal/game/config"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// inLanguage is a scene that is shown in a given language.
type inLanguage struct {
	tui.Scene
	language config.Language
}

func (s inLanguage) Catalog() *tui.Catalog { return text.CatalogOf(s.language) }

// InChinese returns a scene that is shown in Chinese, whatever its own language.
func InChinese(s tui.Scene) tui.Scene { return inLanguage{s, config.Chinese} }

var (
	latinWord  = regexp.MustCompile(`[A-Za-z][a-z]{2,}|[A-Z]{4,}`)
	replayFile = regexp.MustCompile(`\S+\.replay`)
	// wordsInChinese are the names on keys, the commands, and the names that the tests' players have.
	wordsInChinese = strings.Fields(`Enter Esc Tab Del Backspace Shift Ctrl Home End WASD vim kitty Windows Language English
		tetris TETRIS TETR join ssh NAME class example org ada bob bot player`)
)

// CheckChinese fails if a scene in Chinese at 80×24 shows an English word,
// or has to cut more of its lines short than it does in English.
func CheckChinese(t testing.TB, s tui.Scene) {
	t.Helper()
	d := Display(80, 24)
	english, chinese := Canvas(inLanguage{s, config.English}, d).String(), Canvas(InChinese(s), d).String()
	for _, word := range latinWord.FindAllString(replayFile.ReplaceAllString(chinese, ""), -1) {
		if !slices.Contains(wordsInChinese, word) {
			t.Errorf("%q is not translated in:\n%s", word, chinese)
		}
	}
	if strings.Count(chinese, "…") > strings.Count(english, "…") {
		t.Errorf("a translation does not fit in:\n%s", chinese)
	}
}

package text

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/practice/opener"
	"tetris/internal/game/practice/puzzle"
	"tetris/internal/tui"
)

// untranslated are the literals that have no entry, and why.
var untranslated = slices.Concat(
	// Names on keys, and names of keys in the settings.
	[]string{"Enter", "Esc", "Tab", "Del", "Backspace", "Ctrl-C", "Ctrl-U", "Esc Ctrl-C", "Home End", "T Enter", "WASD Q E ", " . / Enter"},
	strings.Fields("up down enter ctrl shift home end insert delete pageup pagedown"),
	// Names that Chinese players use as they are.
	strings.Fields("APM PPS GIF SRS SRS+ DAS TKI English Chinese"), []string{LanguageLabel},
	// Texts for a terminal that has only ASCII.
	[]string{"Move: Left", "Move: Right", "Faster: Down", "Up drop M menu ?", "Chinese needs a UTF-8 locale, such as LANG=zh_CN.UTF-8, and no --ascii"},
	// Commands, names of files, and layouts.
	[]string{"tetris resume", "tetris join %s%s/%s", "ssh -t -p %s %s%s join %s", "custom.toml", ".gif", "2 January", "Lines ", "iotszjl", "the match", "the new settings"},
	// Parts of the texts in chineseComposed.
	[]string{
		"day", "Bot ", "cannot %s %s: %w", "make the folder", "did you mean ", "the settings here are ", ", above the first [table]?",
		"cannot be part of an address; give the key to tetris join --identity", "cannot be part of an address; of ssh's options, -p PORT and -l NAME can",
	},
	// Texts that only cobra, a file or the person who runs a server gets.
	[]string{
		"Play a mode.", "exit status ", "want a whole number up to 18446744073709551615", "The format of this file. Leave it as it is.",
		"%.24q is not a table or an id", "want a date such as 2026-03-14T15:09:26Z", `want a whole line of "total", "ranked", "against", "trend" or "counted"`,
		"the ranking or the name of the file is not one that a game can have", "want a table, a ranking, score, lines, time, date, id, size and file",
		`want "name NAME" or "key KEY"`, "%s:%d: options such as %.20q are not supported", "%s:%d: want a public key, as in a file that ends in .pub",
		"the name is not this key's", "another server is using this data folder", "it does not read its output",
		"the games of %d of the sessions could not be saved; the log says why", "cannot serve from %s: %w",
		`want "address ADDRESS" or "name NAME"`, "the results of a contest could not be saved: %w", "--public-address: %.60q is not HOST or HOST:PORT",
		"no server has kept anything in %s; name its folder with --data-dir",
		"--max-sessions and --max-per-address must be at least 1", "--authorized-keys needs a file",
		"there is no home folder to keep the server's data in; name one with --data-dir",
	},
)

// cells matches a picture or a field that is drawn with the letters of pieces.
var cells = regexp.MustCompile(`^[IOTSZJLXt ./]+$`)

func chineseEntries() map[string]string {
	all := map[string]string{}
	for _, part := range chineseParts {
		maps.Copy(all, part())
	}
	return all
}

// builtinTexts returns the words of the modes, the packs and the openers.
func builtinTexts() (texts []string) {
	for _, m := range mode.Builtin.Current() {
		texts = append(texts, m.Title(), m.About)
	}
	for _, o := range opener.Builtin() {
		texts = append(texts, o.Title, o.About)
	}
	for _, pack := range puzzle.Packs() {
		texts = append(texts, pack.Title, pack.About)
		for _, p := range pack.Puzzles {
			texts = append(texts, p.Name, p.Tip, p.Goal.String())
		}
	}
	return texts
}

var hasEnglishWord = regexp.MustCompile(`[a-z]{3}`).MatchString

func TestEveryTextHasATranslation(t *testing.T) {
	known := map[string]bool{}
	for _, english := range slices.AppendSeq(slices.Clone(untranslated), maps.Keys(chineseEntries())) {
		known[strings.ToLower(english)] = true
	}
	for english, place := range sourceTexts(t) {
		translation := chinese().Translate(english)
		fitsAFormat := translation != english && !hasEnglishWord(translation)
		if !known[strings.ToLower(english)] && !fitsAFormat && !cells.MatchString(english) {
			t.Errorf("%s: %q has no translation", place, english)
		}
	}
	for _, english := range builtinTexts() {
		if translation := chinese().Translate(english); hasEnglishWord(translation) {
			t.Errorf("%q becomes %q", english, translation)
		}
	}
}

// sample returns a text that a format can produce, and the arguments in it.
func sample(format string) (text string, arguments []any) {
	text = verb.ReplaceAllStringFunc(format, func(verb string) string {
		if verb == "%%" {
			return "%"
		}
		argument := fmt.Sprint(len(arguments) + 2)
		if verb == "%c" {
			argument = "T"
		}
		arguments = append(arguments, argument)
		return argument
	})
	return text, arguments
}

func TestEveryEntryIsReachedAndTakesItsArguments(t *testing.T) {
	seen := map[string]bool{}
	for _, part := range chineseParts {
		for english, translation := range part() {
			text, arguments := sample(english)
			if len(arguments) > 0 {
				translation = fmt.Sprintf(translation, arguments...)
			}
			if got := chinese().Translate(text); seen[english] || strings.Contains(translation, "%!") || got != translation && word.MatchString(text) {
				t.Errorf("%q becomes %q, want %q; listed twice: %v", text, got, translation, seen[english])
			}
			seen[english] = true
		}
	}
}

// boxCols gives the room for each text that is wider in Chinese than in English. Any other text fits
// wherever the English does.
var boxCols = map[string]int{
	// The classic panel has 16 columns, its dialogs 18, and the note under it 40.
	"Next block:": 16, "Restart: R": 16, "Record: ": 10, "Score: ": 10, "Score %d": 18, "Move": 18, "Restart": 18, "Hint (unranked)": 18,
	"60 columns show the full size.": 40,
	// A well has 20, the panel beside it as many, and a legend 12.
	"GO": 20, "By": 4, "%.2f s": 8, "Now": 9, "next": 12,
	// The rows of pages leave at least 12 for a value, and hints wrap.
	"Dig": 12, "new": 12, "bag": 12, "%d ms": 12, "%d min": 12, "add": 12, "Record: %v": 12, "%d May": 12, "1 hint": 12,
	// These are printed on exit.
	"Score: %d": 80, "Score: %d (unranked)": 80,
}

func TestNoTranslationOverflowsItsBox(t *testing.T) {
	d := tui.Display{Wide: true}
	for english := range chineseEntries() {
		text, _ := sample(english)
		if got, room := chinese().Translate(text), max(d.Width(text), boxCols[english]); d.Width(got) > room {
			t.Errorf("%q takes %d columns, and %q has %d", got, d.Width(got), english, room)
		}
	}
}

func TestComposedTexts(t *testing.T) {
	for english, want := range map[string]string{
		"Scores are not being saved: cannot write /home/Exit/scores.txt: permission denied": "成绩无法保存：无法写入 /home/Exit/scores.txt：没有权限",
		`config.toml:3: unknown setting "ghots"; did you mean "ghost"?`:                     `config.toml:3：未知的设置 "ghots"；是想写 "ghost" 吗？`,
		"Cannot reach a:1: dial tcp 10.0.0.1:1: connect: connection refused.":               "无法连接 a:1：dial tcp 10.0.0.1:1：connect：连接被拒绝。",
		`config.toml:1: theme: "x" is not one of "standard"`:                                `config.toml:1: theme: "x" 应为 "standard" 之一`,
		"The host has closed the room.":                                                     "房主关闭了房间。",
		"Hold wins, 2 to 1":                                                                 "Hold 获胜，2 比 1",
		"something else: entirely.":                                                         "something else: entirely.",
		time.Date(2026, 3, 14, 0, 0, 0, 0, time.UTC).Format("Monday 2 January"):             "3月14日 周六",
	} {
		if got := chinese().Translate(english); got != want {
			t.Errorf("%q becomes %q, want %q", english, got, want)
		}
	}
}

// An entry that nothing uses most often means that its English was reworded.
func TestNoEntryIsLeftOver(t *testing.T) {
	used := map[string]bool{}
	for _, pattern := range slices.Concat(screenFiles, otherFiles, wordFiles) {
		eachLiteralIn(t, pattern, func(text, _ string) { used[strings.ToLower(text)] = true })
	}
	for _, text := range builtinTexts() {
		used[strings.ToLower(text)] = true
	}
	composed := chineseComposed()
	for english := range chineseEntries() {
		if !used[strings.ToLower(english)] && composed[english] == "" {
			t.Errorf("%q is nowhere in the source", english)
		}
	}
}

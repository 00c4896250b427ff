package tui

import (
	"slices"
	"strings"
	"testing"
)

var testCatalog = NewCatalog(map[string]string{
	"Hold": "暂存", "Left": "剩余", "left": "左移", "%d lines": "%s 行", "%s wins": "%s 获胜",
	"Record: %v": "纪录：%s", "%d of %s": "%[2]s 的 %[1]s", "%v: %v": "%s：%s", "%v.": "%s。", "%d%% done": "完成 %s%%",
})

func TestTranslate(t *testing.T) {
	for english, want := range map[string]string{
		"Hold": "暂存", "HOLD": "暂存", "Left": "剩余", "left": "左移", "": "",
		"40 lines": "40 行", "no lines": "no lines", "Hold wins": "Hold 获胜", "Record: 40 lines": "纪录：40 行",
		"3 of Hold": "Hold 的 3", "file: hold.": "file：暂存。", "file: other.": "file: other.", "50% done": "完成 50%",
	} {
		if got := testCatalog.Translate(english); got != want {
			t.Errorf("%q becomes %q, want %q", english, got, want)
		}
	}
	if got := (*Catalog)(nil).Translate("Hold"); got != "Hold" {
		t.Errorf("English has %q", got)
	}
}

func FuzzTranslate(f *testing.F) {
	f.Add("file: Record: 40 lines.")
	f.Add(strings.Repeat("a: b.", 190))
	f.Fuzz(func(t *testing.T, english string) {
		if got := testCatalog.Translate(english); strings.Count(got, "%!") > strings.Count(english, "%!") {
			t.Errorf("%q becomes %q", english, got)
		}
	})
}

func TestChineseWrapsBetweenCharactersButNotBeforePunctuationOrInsideAWord(t *testing.T) {
	got := new(Display).Wrap("准备好了，就按 Enter 开始（或 Esc）。", 8)
	if want := []string{"准备好", "了，就按", "Enter 开", "始（或", "Esc）。"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANameCannotMakeAnotherFormatWin(t *testing.T) {
	c := NewCatalog(map[string]string{"%s wins": "%s gewinnt", "Your best game %s wins": "wrong %s", "%d days": "%s Tage", "1 days": "ein Tag"})
	if got := c.Sprintf("%s wins", "Your best game x") + ", " + c.Sprintf("%d days", 1); got != "Your best game x gewinnt, ein Tag" {
		t.Error(got)
	}
}

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

func ruleFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "mine.toml")
	testkit.Must(t, os.WriteFile(path, []byte(text), 0o644))
	return path
}

func TestPrintedRulesPlayAsTheirModeAndPrintAgain(t *testing.T) {
	t.Parallel()
	printed := runProgram(t, "rules", "NES").Stdout
	path := ruleFile(t, printed)
	series := func(args ...string) string {
		r := runProgram(t, append(args, "--games", "2", "--max-pieces", "100", "--level", "18", "--json")...)
		return regexp.MustCompile(`"pieces_per_second".*`).ReplaceAllString(r.Stdout, "")
	}
	if want, got := series("bot", "nes"), series("bot", "--rules", path); got != want || !strings.Contains(got, `"mean_pieces": 100`) {
		t.Errorf("the mode gives %s, and its file %s", want, got)
	}
	if again := runProgram(t, "rules", path).Stdout; again != printed {
		t.Errorf("the file prints as:\n%s", again)
	}
}

func TestTheBotPlaysUnderThePlusRulesByEitherName(t *testing.T) {
	t.Parallel()
	for name, want := range map[string]string{"sprint+": "sprint-plus", "versus-plus": "versus-plus"} {
		if r := runProgram(t, "bot", name, "--games", "1", "--max-pieces", "20"); r.Code != 0 || !strings.Contains(r.Stdout, want) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestChoicesThatAModeDoesNotOfferAreRefused(t *testing.T) {
	t.Parallel()
	bad := ruleFile(t, "[field]\nwidth = 2")
	for _, c := range []struct {
		args, want string
		code       int
	}{
		{"play nes --level 30", "from 0 to 29, not 30", 2},
		{"play nes --endless", "nes is endless already", 2},
		{"play marathon --level 0", "from 1 to 20, not 0", 2},
		{"play sprint --lines 30", "20, 40, 100 or 1000, not 30", 2},
		{"play sprint --lines 0", "--lines takes 1 or more", 2},
		{"play marathon --lines 20", "marathon has one length", 2},
		{"play versus --bots 8", "--bots takes 1 to 7", 2},
		{"play versus --bots 2 --two", "not both", 2},
		{"play sprint --bots 2", "--bots is for versus", 2},
		{"play sprint --rules FILE", "a mode or --rules, not both", 2},
		{"rules", "name a mode", 2},
		{"rules tetris", "there is no mode", 2},
		{"play --rules FILE", "mine.toml:2: field.width: 2 is not", 1},
		{"rules FILE", "mine.toml:2: field.width: 2 is not", 1},
		{"rules missing.toml", "missing.toml", 1},
	} {
		args := strings.Fields(c.args)
		if last := &args[len(args)-1]; *last == "FILE" {
			*last = bad
		}
		if r := runProgram(t, args...); r.Code != c.code || !strings.Contains(r.Stderr, c.want) {
			t.Errorf("%s: %+v", c.args, r)
		}
	}
}

func TestRulesNeverWritesOverAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.toml")
	first, second := runProgram(t, "rules", "nes", "-o", path), runProgram(t, "rules", "sprint", "-o", path)
	if got, _ := os.ReadFile(path); first.Code != 0 || second.Code != 1 || string(got) != runProgram(t, "rules", "nes").Stdout {
		t.Errorf("%+v, then %+v, leave:\n%s", first, second, got)
	}
}

package rulefile

import (
	"bytes"
	"strings"
	"testing"

	"tetris/internal/game/mode"
	"tetris/internal/testkit"
)

func TestEditChangesOnlyWhatDiffers(t *testing.T) {
	const text = "# mine\nbase = 'sprint'\n[field] # small\nWidth = 6 # narrow"
	before, err := ParseRules([]byte(text))
	testkit.Must(t, err)
	after := before
	after.Width, after.Height, after.Hidden, after.Ghost = 7, 25, 15, false
	got, err := Edit([]byte(text+"\n[scoring]\ncombo = 1 # since"), before, after)
	const want = "# mine\nbase = 'sprint'\n[field] # small\nheight = 25\nWidth = 7 # narrow\n[scoring]\ncombo = 1 # since\n\n[pieces]\nghost = false\n"
	if err != nil || string(got) != want {
		t.Errorf("%v:\n%s", err, got)
	}
}

func TestAnyFileCanBeEditedIntoAnyMode(t *testing.T) {
	texts := []string{"# mine\nfield = {height = 36}", "field.height = 30 # mine\nbase = 'versus'", string(Of(mode.NES).Format()) + "# mine"}
	for _, text := range texts {
		before, err := ParseRules([]byte(text))
		testkit.Must(t, err)
		for _, m := range mode.Builtin.Current() {
			edited, err := Edit([]byte(text), before, Of(m))
			testkit.Must(t, err)
			got, err := ParseRules(edited)
			if err != nil || !bytes.Equal(got.Format(), Of(m).Format()) || !strings.Contains(string(edited), "# mine") {
				t.Errorf("%s: %v:\n%s", m.Name, err, edited)
			}
		}
	}
}

func TestEditRaisesTheVersionOnlyForANewerRule(t *testing.T) {
	const text = "version = 1\n[top_out]\nforgiving = false\n"
	before, err := ParseRules([]byte(text))
	testkit.Must(t, err)
	old, newer := before, before
	old.Forgiving, newer.Clutch = true, true
	for want, after := range map[string]Rules{"version = 1\n": old, "version = 2\n": newer} {
		if got, err := Edit([]byte(text), before, after); err != nil || !strings.HasPrefix(string(got), want) {
			t.Errorf("%v:\n%s", err, got)
		}
	}
}

package report

import (
	"strings"
	"testing"
)

func TestOnlyWezTermUsersAreToldOfWezTerm(t *testing.T) {
	for program, told := range map[string]bool{"WezTerm": true, "Apple_Terminal": false} {
		text := Checkup{Getenv: func(name string) string { return map[string]string{"TERM_PROGRAM": program}[name] }}.String()
		if _, advice, _ := strings.Cut(text, "What to change"); strings.Contains(advice, "enable_kitty_keyboard = true") != told || strings.Contains(advice, "WezTerm") {
			t.Errorf("in %s:\n%s", program, text)
		}
	}
}

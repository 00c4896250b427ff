package textfile_test

import (
	"testing"

	"tetris/internal/textfile"
)

func TestParseDecimal(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, "08": 8, "-1.5": -1.5, ".5": 0.5, "2e3": 2000} {
		if got, ok := textfile.ParseDecimal(text); !ok || got != want {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "0x10", "0x1p4", "1_0", "NaN", "-inf", "Infinity", "1e999", "1,5"} {
		if got, ok := textfile.ParseDecimal(text); ok {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

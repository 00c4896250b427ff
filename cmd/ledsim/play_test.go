package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestPlayRefusesWhatItCannotDoAndLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		cause string
		args  []string
	}{
		{"must be a terminal", nil},
		{"must be a terminal", []string{"play", "TFT", "--record", filepath.Join(dir, "a.scn")}},
		{"cannot write", []string{"play", "tft", "--record", filepath.Join(dir, "no", "a.scn")}},
		{"the boards are matrix", []string{"play", "pong"}},
		{"whole number", []string{"play", "tft", "--seed", "one"}},
		{"'Q' is not a piece", []string{"play", "tft", "--pieces", "IQ"}},
		{"needs 1 to", []string{"play", "tft", "--pieces", ""}},
		{"give one of them", []string{"play", "tft", "--pieces", "I", "--seed", "1"}},
		{"deals no pieces", []string{"play", "uttt", "--seed", "1"}},
	} {
		if r := runProgram(t, c.args...); r.Code != 2 || !strings.Contains(r.Stderr, c.cause) {
			t.Errorf("%q: %+v", c.args, r)
		}
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v (%v)", left, err)
	}
}

package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tetris/internal/led/sketch"
	"tetris/internal/tui"
)

// newAdjustableScene plays a sketch that seems to be in a folder of its own.
func newAdjustableScene(t *testing.T, parts ...string) *testScene {
	t.Helper()
	s := newSnakeScene(t, parts...)
	s.options.Sketch.Path = filepath.Join(t.TempDir(), "snake.hex")
	s.smallScreen()
	return s
}

// wantSaved checks the parts that the next start finds.
func (s *testScene) wantSaved(t *testing.T, want ...string) {
	t.Helper()
	next := sketch.New(s.options.Sketch.Path)
	if err := next.AddSavedWiring(); err != nil || next.Text() != "part "+strings.Join(want, "\npart ")+"\n" {
		t.Errorf("the next start finds (%v)\n%swant %q", err, next.Text(), want)
	}
}

func TestATurnedAndMirroredDisplayIsSavedWithArrowsThatStillPointTheRightWay(t *testing.T) {
	s := newAdjustableScene(t, snakeParts...)
	s.typeText("os")
	s.wantSaved(t, modules+"chain=4 layout=fc16 rotate=90", "stick x=A0 y=A1 keys=left,right,up,down")
	s.typeText("ms")
	s.wantSaved(t, modules+"chain=4 layout=fc16 rotate=90 mirror=yes", "stick x=A0 y=A1 keys=right,left,up,down")
}

func TestAControlTakesAnotherKeyAndItsOwnerGetsTheOldOne(t *testing.T) {
	s := newAdjustableScene(t, "button pin=2 key=a", "button pin=3 key=b")
	s.typeText("k")
	s.tap(tui.Enter, 'p')
	s.see(t, "Not that key")
	s.tap('b')
	s.see(t, "d2 is now B, and d3 is A")
	s.tap('s', tui.Esc, 'a')
	s.wantInputs(t, "1700 d3 1")
	s.wantSaved(t, "button name=d2 pin=2 key=b", "button name=d3 pin=3 key=a")
}

func TestSavingNeverReplacesWhatTheUserWrote(t *testing.T) {
	s := newAdjustableScene(t, snakeParts...)
	path := s.options.Sketch.SavedWiringPath()
	s.typeText("os")
	saved, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for _, own := range []string{string(saved) + "part buzzer pin=8\n", "part led pin=13\n", ""} {
		if err := os.WriteFile(path, []byte(own), 0o600); err != nil {
			t.Fatal(err)
		}
		s.typeText("os")
		s.see(t, "Not saved")
		if kept, _ := os.ReadFile(path); string(kept) != own {
			t.Errorf("%q has become %q", own, kept)
		}
	}
}

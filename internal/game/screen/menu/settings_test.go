package menu

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/tui"
	"tetris/scores"
)

// editing is a settings screen and what it has applied.
type editing struct {
	*Settings
	saved config.Settings
	saves int
	err   error
}

// edit opens the screen with a row selected, counting from the top.
func edit(row int) *editing {
	e := &editing{saved: config.Default()}
	e.Settings = NewSettings(e.saved, "ann", func(s config.Settings) error {
		e.saved, e.saves = s, e.saves+1
		return e.err
	})
	tap(e, slices.Repeat([]tui.Code{tui.Down}, row)...)
	return e
}

const (
	nameRow = iota
	themeRow
	ghostRow
	previewsRow
	delayRow
	repeatRow
	softDropRow
	presetRow
	moveLeftRow
)

func TestTypingAName(t *testing.T) {
	e := edit(nameRow)
	tap(e, tui.Enter, 'j', ' ', '李', 'x', tui.Backspace, tui.Enter)
	tap(e, tui.Enter, 'z', tui.Esc)
	if e.saved.Name != "j 李" || e.saves != 1 || e.Done() {
		t.Errorf("name %q after %d saves, done: %v", e.saved.Name, e.saves, e.Done())
	}
	tap(e, tui.Delete)
	see(t, e, "ann (login)")
	tap(e, tui.Enter)
	tap(e, slices.Repeat([]tui.Code{'龍'}, 30)...)
	see(t, e, "龍_", "no room")
	if tap(e, tui.Enter); e.saved.Name != strings.Repeat("龍", scores.MaxNameLen) {
		t.Errorf("name %q", e.saved.Name)
	}
}

func TestHandlingValues(t *testing.T) {
	const ms = play.Millisecond
	for _, c := range []struct {
		row  int
		keys []tui.Code
		want play.Handling
	}{
		{delayRow, []tui.Code{tui.Left, tui.Left}, play.Handling{DAS: 150 * ms, ARR: 33 * ms, SoftDrop: 20}},
		{delayRow, []tui.Code{tui.Right, tui.Delete}, play.DefaultHandling},
		{repeatRow, []tui.Code{tui.Enter, '0', tui.Enter, tui.Left}, play.Handling{DAS: 167 * ms, SoftDrop: 20}},
		{repeatRow, []tui.Code{tui.Enter, '5', '0', '1', tui.Enter}, play.DefaultHandling},
		{softDropRow, slices.Repeat([]tui.Code{'h'}, 9), play.Handling{DAS: 167 * ms, ARR: 33 * ms, SoftDrop: 1}},
		{softDropRow, slices.Repeat([]tui.Code{'l'}, 30), play.Handling{DAS: 167 * ms, ARR: 33 * ms}},
	} {
		e := edit(c.row)
		if tap(e, c.keys...); e.saved.Handling != c.want {
			t.Errorf("row %d, keys %v: got %v, want %v", c.row, c.keys, e.saved.Handling, c.want)
		}
	}
}

func TestTheSampleIsLive(t *testing.T) {
	for row, gone := range map[int]string{themeRow: "█", ghostRow: "░", previewsRow: "████████"} {
		e := edit(row)
		see(t, e, gone)
		if tap(e, tui.Right); e.saves != 1 || strings.Contains(screen(e, usual), gone) {
			t.Errorf("%d saves, showing:\n%s", e.saves, screen(e, usual))
		}
	}
}

func TestBinding(t *testing.T) {
	e := edit(moveLeftRow)
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Press})
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Repeat})
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Release})
	tap(e, '?')
	see(t, e, "cannot be bound", "press a key")
	tap(e, 'a')
	see(t, e, "A was taken from Half turn, which now has no key.")
	tap(e, '+', tui.Up, '+', 'q', tui.Backspace, '+', tui.Esc)

	want := config.Default().Keys
	want[config.Left], want[config.TurnHalf], want[config.TurnClockwise] = []config.Key{"a", "up"}, nil, []config.Key{"x"}
	if !e.saved.Keys.Equal(want) || e.Done() {
		t.Errorf("got %v, want %v; done: %v", e.saved.Keys, want, e.Done())
	}
	tap(e, tui.Up)
	for _, next := range []config.Keys{config.Arrows.Keys(), config.WASD.Keys(), config.Vim.Keys(), want} {
		if tap(e, tui.Right); !e.saved.Keys.Equal(next) {
			t.Errorf("the presets give %v, want %v", e.saved.Keys, next)
		}
	}
}

func TestAFailedSaveShowsUntilOneSucceeds(t *testing.T) {
	e := edit(ghostRow)
	e.err = errors.New("disk full")
	tap(e, tui.Enter, tui.Down)
	see(t, e, "Not saved: disk full")
	e.err = nil
	if tap(e, tui.Left); e.saved.Ghost || strings.Contains(screen(e, usual), "Not saved") {
		t.Errorf("saved %+v, showing:\n%s", e.saved, screen(e, usual))
	}
}

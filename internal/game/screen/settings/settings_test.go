package settings

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// editing is a settings screen and its host.
type editing struct {
	*Screen
	saved config.Settings
	saves int
	err   error
}

func (e *editing) Settings() config.Settings { return e.saved }
func (*editing) KeysDown() []tui.Key         { return nil }
func (*editing) OnServer() bool              { return false }
func (*editing) LoginName() string           { return "ann" }

func (e *editing) ChangeSettings(s config.Settings, done func(error)) {
	e.saved, e.saves = s, e.saves+1
	done(e.err)
}

// edit opens the screen with a row selected, counting from the top.
func edit(row int) *editing {
	e := &editing{saved: config.Default()}
	e.Screen = New(e)
	screentest.Tap(e, slices.Repeat([]tui.Code{tui.Down}, row)...)
	return e
}

const (
	nameRow = iota
	languageRow
	themeRow
	ghostRow
	previewsRow
	scaleRow
	effectsRow
	legendRow
	faultsRow
	dasMeterRow
	countdownRow
	guardRow
	delayRow
	repeatRow
	softDropRow
	cutRow
	keepChargeRow
	softDropEndsRow
	trialRow
	presetRow
	moveLeftRow
)

func TestPage(t *testing.T) {
	screentest.CheckPage(t, "settings.txt", func() tui.Scene { return edit(delayRow) })
}

func TestTypingAName(t *testing.T) {
	e := edit(nameRow)
	screentest.Tap(e, tui.Enter, 'j', ' ', '李', 'x', tui.Backspace, tui.Enter)
	screentest.Tap(e, tui.Enter, 'z', tui.Esc)
	if e.saved.Name != "j 李" || e.saves != 1 || e.Done() {
		t.Errorf("name %q after %d saves, done: %v", e.saved.Name, e.saves, e.Done())
	}
	screentest.Tap(e, tui.Delete)
	screentest.See(t, e, "ann (login)")
	screentest.Tap(e, tui.Enter)
	screentest.Tap(e, slices.Repeat([]tui.Code{'龍'}, 30)...)
	screentest.See(t, e, "龍_", "no room")
	screentest.Tap(e, tui.Enter)
	if e.saved.Name != strings.Repeat("龍", scores.MaxNameLen) {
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
		{cutRow, []tui.Code{'l', 'l'}, play.Handling{DAS: 167 * ms, ARR: 33 * ms, SoftDrop: 20, Cut: 2 * ms}},
		{keepChargeRow, []tui.Code{'l'}, play.Handling{DAS: 167 * ms, ARR: 33 * ms, SoftDrop: 20, KeepCharge: true}},
		{softDropEndsRow, []tui.Code{'l'}, play.Handling{DAS: 167 * ms, ARR: 33 * ms, SoftDrop: 20, SoftDropEnds: true}},
		{softDropRow, slices.Repeat([]tui.Code{'h'}, 9), play.Handling{DAS: 167 * ms, ARR: 33 * ms, SoftDrop: 1}},
		{softDropRow, slices.Repeat([]tui.Code{'l'}, 30), play.Handling{DAS: 167 * ms, ARR: 33 * ms}},
	} {
		e := edit(c.row)
		screentest.Tap(e, c.keys...)
		if e.saved.Handling != c.want {
			t.Errorf("row %d, keys %v: got %v, want %v", c.row, c.keys, e.saved.Handling, c.want)
		}
	}
}

func TestTheSampleIsLive(t *testing.T) {
	for row, gone := range map[int]string{themeRow: "_▕", ghostRow: "░░", previewsRow: "▌  ▀▀▀▀"} {
		e := edit(row)
		screentest.See(t, e, gone)
		screentest.Tap(e, tui.Right)
		if e.saves != 1 || strings.Contains(screentest.Text(e), gone) {
			t.Errorf("%d saves, showing:\n%s", e.saves, screentest.Text(e))
		}
	}
}

func TestBinding(t *testing.T) {
	e := edit(moveLeftRow)
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Press})
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Repeat})
	e.Key(0, tui.Key{Code: tui.Enter, Phase: tui.Release})
	screentest.Tap(e, '?')
	screentest.See(t, e, "cannot be bound", "press a key")
	screentest.Tap(e, 'a')
	screentest.See(t, e, "A was taken from Half turn, which now has no key.")
	screentest.Tap(e, '+', tui.Up, '+', 'q', tui.Backspace, '+', tui.Esc)

	want := config.Default().Keys
	want[config.Left], want[config.TurnHalf], want[config.TurnClockwise] = []config.Key{"a", "up"}, nil, []config.Key{"x"}
	if !e.saved.Keys.Equal(want) || e.Done() {
		t.Errorf("got %v, want %v; done: %v", e.saved.Keys, want, e.Done())
	}
	screentest.Tap(e, tui.Up)
	for _, next := range []config.Keys{config.Arrows.Keys(), config.WASD.Keys(), config.Vim.Keys(), config.Guideline.Keys(), config.ClassicKeys.Keys(), want} {
		screentest.Tap(e, tui.Right)
		if !e.saved.Keys.Equal(next) {
			t.Errorf("the presets give %v, want %v", e.saved.Keys, next)
		}
	}
}

func TestAFailedSaveShowsUntilOneSucceeds(t *testing.T) {
	e := edit(ghostRow)
	e.err = errors.New("disk full")
	screentest.Tap(e, tui.Enter, tui.Down)
	screentest.See(t, e, "Not saved: disk full")
	e.err = nil
	screentest.Tap(e, tui.Left)
	if e.saved.Ghost || strings.Contains(screentest.Text(e), "Not saved") {
		t.Errorf("saved %+v, showing:\n%s", e.saved, screentest.Text(e))
	}
}

func TestTheOptionsOfTheLookAndTheStart(t *testing.T) {
	e := edit(nameRow)
	for row := range guardRow + 1 {
		if row == languageRow || row >= scaleRow {
			screentest.Tap(e, tui.Left)
		}
		screentest.Tap(e, tui.Down)
	}
	want := config.Default()
	want.Language, want.Scale, want.Effects = config.Chinese, config.MaxScale, false
	want.Countdown, want.DropGuard, want.ShowFaults = 1100*play.Millisecond, 90*play.Millisecond, true
	want.ShowDAS, want.Legend = true, false
	if got := e.saved.Format(); string(got) != string(want.Format()) {
		t.Errorf("%s", got)
	}
}

func TestShiftIsBoundOnlyWhenTappedAlone(t *testing.T) {
	e := edit(moveLeftRow)
	screentest.Tap(e, tui.Enter)
	screentest.See(t, e, "does not report Shift or Ctrl")
	for _, k := range []tui.Key{{Code: tui.Shift, Phase: tui.Press}, {Code: '<', Phase: tui.Press}, {Code: tui.Shift, Phase: tui.Release}} {
		e.Key(0, k)
	}
	screentest.Tap(e, '+')
	e.Key(0, tui.Key{Code: tui.Shift, Phase: tui.Press})
	e.Key(0, tui.Key{Code: tui.Shift, Phase: tui.Release})
	if got := e.saved.Keys[config.Left]; !slices.Equal(got, []config.Key{"<", "shift"}) {
		t.Error(got)
	}
}

func TestTheTrialPlaysWithTheHandlingJustChosen(t *testing.T) {
	e := edit(delayRow)
	screentest.Tap(e, tui.Enter, '5', '0', tui.Enter, tui.Tab, tui.Up, tui.Enter)
	e.Key(0, tui.Key{Code: tui.Left, Phase: tui.Press})
	due := e.Deadline()
	e.Advance(time.Second)
	if x := e.trial.player.Game.Piece.X; due != 50*time.Millisecond || x != 0 {
		t.Errorf("the key repeats at %v, and takes the piece to column %d", due, x)
	}
	screentest.Tap(e, tui.Esc)
	if e.Done() || e.Deadline() != tui.Never {
		t.Error("Esc does not just end the trial")
	}
}

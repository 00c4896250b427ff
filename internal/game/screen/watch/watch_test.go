package watch

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/bot/review"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/game/store/records"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

type host struct {
	screentest.Host
	t *testing.T
}

func (h host) TakeOver(*match.Playback, func(error)) { h.t.Error("the game was taken over") }

func (host) Reveal(_ records.Sight, then func(error)) { then(nil) }

func TestTheKeysOfWatch(t *testing.T) {
	r, err := replay.Load("../../match/testdata/sprint-1.replay")
	if err != nil {
		t.Fatal(err)
	}
	s := New(host{t: t}, Prepare(r), false)
	p, now := s.playback, time.Duration(0)
	for i, step := range []struct {
		keys []tui.Code
		wait time.Duration
		want play.Time
	}{
		{nil, time.Second, play.Second},
		{[]tui.Code{tui.Space}, time.Minute, play.Second},
		{[]tui.Code{tui.Space, '+'}, time.Second, 3 * play.Second},
		{[]tui.Code{'-', tui.Down}, 2 * time.Second, 4 * play.Second},
		{[]tui.Code{tui.Right, tui.Right, tui.Left}, 0, 9 * play.Second},
		{[]tui.Code{tui.Left, tui.Left}, 0, 0},
		{[]tui.Code{'.', '.', '.'}, time.Second, p.LockTimes[2]},
		{[]tui.Code{','}, 0, p.LockTimes[1]},
		{[]tui.Code{'?', tui.End}, time.Second, p.LockTimes[1]},
		{[]tui.Code{'5'}, 0, p.End / 2 / play.Millisecond * play.Millisecond},
		{[]tui.Code{tui.End, 't', '.'}, 0, p.End},
		{[]tui.Code{tui.Space}, 2 * time.Second, play.Second},
		{[]tui.Code{tui.Home}, 0, 0},
	} {
		for _, code := range step.keys {
			s.Key(now, screentest.Key(code))
		}
		now += step.wait
		s.Advance(now)
		if p.Millis() != step.want {
			t.Fatalf("step %d: at %d µs, want %d", i, p.Millis(), step.want)
		}
	}
	s.Key(now, screentest.Key(tui.Space))
	if s.Deadline() != tui.Never {
		t.Error("a paused replay wants to wake")
	}
}

func TestEveryLayoutExplainsAMistake(t *testing.T) {
	compact, plain := screentest.Display(80, 24), screentest.Display(80, 24)
	plain.Colors = 0
	var screens strings.Builder
	for _, tt := range []struct {
		mode    *mode.Mode
		display tui.Display
	}{
		{mode.Sprint, compact},
		{mode.Versus, compact},
		{mode.Classic, compact},
		{mode.Classic, plain},
		{mode.Classic, screentest.Display(60, 29)},
	} {
		// Each piece is dropped where it arrives.
		r := &replay.Replay{Header: replay.Header{Name: "ada", Game: modetest.Game(tt.mode, engine.Setup{Pieces: "TSOL"})}}
		r.Events = slices.Repeat([]replay.Event{{Action: play.Drop}}, 4)
		s := New(host{t: t}, Prepare(r), false)
		s.review = &verdict{ready: true, mistakes: review.Mistakes(t.Context(), r, func(play.Time) {})}
		s.showMistake(0)
		screens.WriteString(screentest.Canvas(s, tt.display).String())
		if tt.mode == mode.Sprint {
			s.Key(0, screentest.Key(tui.Right))
			s.Key(0, screentest.Key(tui.Right))
			screens.WriteString(screentest.Canvas(s, tt.display).String())
		}
	}
	testkit.Golden(t, "review.txt", screens.String())
}

package play_test

import (
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestSlicingTimeNeverChangesAGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := mode.Game{Mode: mode.Classic, Setup: engine.Setup{Seed: rapid.Uint64().Draw(t, "seed")}}
		whole := play.New(game.Config())
		sliced, onDeadlines := whole, whole
		var now play.Time
		for range rapid.IntRange(1, 200).Draw(t, "actions") {
			next := now + play.Time(rapid.IntRange(0, 1500).Draw(t, "gap"))*ms
			action := play.Action(rapid.IntRange(0, int(play.TurnClockwise)).Draw(t, "action"))
			for range 3 {
				now += play.Time(rapid.Int64Range(0, int64(next-now)).Draw(t, "slice"))
				sliced.Advance(now)
			}
			for onDeadlines.Deadline() <= next {
				onDeadlines.Advance(onDeadlines.Deadline())
			}
			now = next
			for _, p := range []*play.Player{&whole, &sliced, &onDeadlines} {
				p.Apply(now, action)
			}
			if sliced != whole || onDeadlines != whole {
				t.Fatalf("the games differ at %d µs", now)
			}
		}
	})
}

func BenchmarkApply(b *testing.B) {
	fresh := play.New(mode.Game{Mode: mode.Classic}.Config())
	p, random := fresh, engine.Random(1)
	b.ReportAllocs()
	for b.Loop() {
		if p.Ended() {
			p = fresh
		}
		p.Apply(p.Now()+100*ms, play.Action(random.Below(5)))
	}
}

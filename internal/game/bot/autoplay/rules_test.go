package autoplay_test

import (
	"math/bits"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/bot/autoplay"
	"tetris/internal/game/bot/review"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/mode/rulefile/rulefiletest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
)

func TestAPrintedRuleFilePlaysASeriesAsItsModeDoes(t *testing.T) {
	for _, m := range mode.Builtin.Current() {
		printed, err := rulefile.Parse(rulefile.Of(m).Format())
		testkit.Must(t, err)
		outcomes := func(m *mode.Mode) []autoplay.Outcome {
			game := modetest.Game(m, engine.Setup{})
			return series(autoplay.Timed(game, slices.Repeat([]bot.Skill{quick(m)}, len(game.Seats))...), 3, 120)
		}
		if want, got := outcomes(m), outcomes(printed); !slices.Equal(got, want) || want[0].Lines == 0 {
			t.Errorf("%s gives %+v, and its file %+v", m.Name, want, got)
		}
	}
}

func cells(g *engine.Game) (n int) {
	for _, row := range g.Field {
		n += bits.OnesCount32(row)
	}
	return n
}

// checkCells fails unless a field holds what was put in, less the lines that went.
func checkCells(t *rapid.T, first, p *play.Player) {
	c, g := p.Config(), &p.Game
	if c.Forgiving || c.Attack != nil || g.Over { // which sweep cells away, send them, or push them out at the top
		return
	}
	risen := (first.GarbageLeft - first.GarbageShown()) - (p.GarbageLeft - p.GarbageShown())
	if want := cells(&first.Game) + 4*(g.Placed-first.Game.Placed) + risen*(g.Rules.Width-1) - (g.Lines-first.Game.Lines)*g.Rules.Width; cells(g) != want {
		t.Fatalf("%d cells, want %d, in %s", cells(g), want, g.Position())
	}
}

// watchdog is a bot that fails the test if it acts without end.
type watchdog struct {
	match.Source
	t       *rapid.T
	actions int
}

func (w *watchdog) Next(s *match.State, seat int) replay.Event {
	w.actions++
	if w.actions > 200*(1+s.Seats[seat].Total().Pieces) {
		w.t.Fatalf("the bot has made %d moves for %d pieces", w.actions, s.Seats[seat].Total().Pieces)
	}
	return w.Source.Next(s, seat)
}

// playAnyhow has random keys play a while, and then the bot.
func playAnyhow(t *rapid.T, m *match.Match) {
	first, now := *m.Player(), play.Time(0)
	for range rapid.IntRange(0, 40).Draw(t, "keys") {
		now += play.Time(rapid.SampledFrom([]int{0, 16, 120, 700}).Draw(t, "gap")) * play.Millisecond
		m.Apply(now, 0, play.Action(rapid.IntRange(0, play.Actions-1).Draw(t, "action")))
		checkCells(t, &first, m.Player())
	}
	for tap := play.Left; tap <= play.Down; tap++ {
		m.Release(now, 0, tap)
	}
	for seat := range m.Sources {
		m.Sources[seat] = &watchdog{Source: autoplay.NewBot(quick(m.Game.Mode)), t: t}
	}
	for goal := m.Locks() + 40; m.Locks() < goal && !m.Ended(); checkCells(t, &first, m.Player()) {
		now = m.Sources.Deadline(&m.State)
		if now == play.Never {
			t.Fatalf("the bot has stopped at %+v", m.Player().Game.Piece)
		}
		m.Advance(now.Ceil())
	}
	m.Leave(m.Now())
}

func TestAnyValidRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		game := modetest.Game(rulefiletest.AnyMode(t), engine.Setup{Seed: rapid.Uint64().Draw(t, "seed")})
		t.Log(game.Mode.Custom.Lines)
		m, text := match.New(replay.Header{ID: "a", Game: game}, 0), []byte(nil)
		m.Save = func(more []byte, _ bool) { text = append(text, more...) }
		playAnyhow(t, m)

		r, err := replay.Parse("game.replay", text)
		if err != nil {
			t.Fatal(err)
		}
		whole, err := match.Verify(r)
		if err != nil || whole.Result() != m.Result() {
			t.Fatalf("%v: played %+v, verified %+v", err, m.Result(), whole.Result())
		}
		sliced, random := match.Start(r.Game), engine.Random(game.Setup.Seed)
		for _, e := range r.Events {
			sliced.Advance(sliced.Now() + play.Time(random.Below(int(e.At-sliced.Now())+1)))
			sliced.Apply(e)
		}
		sliced.Advance(r.End)
		if !reflect.DeepEqual(sliced, whole) {
			t.Fatalf("whole %+v, sliced %+v", whole.Result(), sliced.Result())
		}
		for _, mistake := range review.Mistakes(t.Context(), r, func(play.Time) {}) {
			for _, step := range slices.Concat(mistake.Played, mistake.Better) {
				if g := &step.Game; !g.Rules.Fits(&g.Field, step.Piece) {
					t.Fatalf("the review would put %+v in %s", step.Choice, g.Position())
				}
			}
		}
	})
}

package autoplay_test

import (
	"context"
	"reflect"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"tetris/internal/background"
	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/bot/autoplay"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func series(contest autoplay.Contest, games, maxPieces int) []autoplay.Outcome {
	return (&autoplay.Series{Contest: contest, Seed: 1, Games: games, MaxPieces: maxPieces}).Run()
}

// quick is the bot's best with a narrow beam, so that the tests stay short.
func quick(m *mode.Mode) bot.Skill {
	skill := autoplay.Best(m)
	skill.Beam = min(skill.Beam, 4)
	return skill
}

func TestItPlaysEveryMode(t *testing.T) {
	for _, m := range mode.Builtin.Current() {
		skills := []bot.Skill{quick(m), autoplay.Level(m, 2)}[:len(modetest.Game(m, engine.Setup{}).Seats)]
		o := series(autoplay.Timed(mode.Game{Mode: m}, skills...), 1, 1000)[0]
		endless := !m.IsMatch() && m.Config.Goal == play.Goal{}
		if o.ToppedOut || o.Finished == endless || endless && o.Pieces != 1000 {
			t.Errorf("%s: %+v", m.Name, o)
		}
	}
}

func TestLookingAheadPays(t *testing.T) {
	// The gain grows with the field's height, and below seven rows is lost in the spread.
	// Looking at all pairs of pieces is left out here only because it is slow.
	careful := bot.SurvivalStyle()
	careful.ExpectimaxHeights = careful.ExpectimaxHeights[:1]
	lines := func(style bot.Style, previews int) float64 {
		outcomes := series(autoplay.Research(engine.Research(10, 7, previews), style), 40, 3000)
		return autoplay.SpreadOf(outcomes, func(o autoplay.Outcome) float64 { return float64(o.Lines) }).Mean
	}
	onePiece, cautious, preview := lines(bot.OnePiece(), 0), lines(careful, 0), lines(careful, 1)
	if onePiece < 20 || cautious < 1.5*onePiece || preview < 1.5*cautious {
		t.Errorf("one piece %.0f, cautious %.0f, with a preview %.0f", onePiece, cautious, preview)
	}
}

func TestTheLowerLevelsAreInOrder(t *testing.T) {
	for level := 2; level <= 4; level++ {
		for _, o := range series(autoplay.Timed(mode.Game{Mode: mode.Versus}, autoplay.Level(mode.Versus, level), autoplay.Level(mode.Versus, level-1)), 3, 10_000) {
			if !o.Finished {
				t.Errorf("level %d lost: %+v", level, o)
			}
		}
	}
}

// duel plays level 3 against level 2 for a minute, in slices of time.
func duel(run func(background.Work) context.CancelFunc, slice play.Time, between func()) (match.State, []replay.Event) {
	game := modetest.Game(mode.Versus, engine.Setup{Seed: 7}, 2)
	game.Seats[0].Bot = 3
	s := match.Start(game)
	sources := match.Queues(&s)
	autoplay.BotsOf(game).Seat(sources, run)
	var events []replay.Event
	for s.Now() < 60*play.Second && !s.Ended() {
		sources.Play(&s, min(s.Now()+slice, 60*play.Second), func(e replay.Event) {
			s.Apply(e)
			events = append(events, e)
		})
		between()
	}
	return s, events
}

func TestASlowMachinePlaysTheSameGame(t *testing.T) {
	want, wantEvents := duel(nil, 60*play.Second, func() {})
	// This one finishes a thought only after 50 slices, long after its key is due.
	var thoughts []background.Work
	slow, calls := func(think background.Work) context.CancelFunc {
		thoughts = append(thoughts, think)
		return func() {}
	}, 0
	got, events := duel(slow, 37*play.Millisecond, func() {
		for calls++; calls%50 == 0 && len(thoughts) > 0; thoughts = thoughts[1:] {
			thoughts[0](t.Context())()
		}
	})
	if len(events) < 200 || !reflect.DeepEqual(events, wantEvents) || got.Result() != want.Result() {
		t.Errorf("%d events and %+v, want %d and %+v", len(events), got.Result(), len(wantEvents), want.Result())
	}
	again, err := match.Verify(&replay.Replay{Header: replay.Header{Game: want.Game}, Events: events, End: want.Millis()})
	if err != nil || again.Result() != want.Result() {
		t.Errorf("played again without the bots: %+v, %v", again.Result(), err)
	}
}

func TestAMatchCutAtAnyMomentGoesOnAsIfUncut(t *testing.T) {
	const end = 20 * play.Second
	game := modetest.Game(mode.Versus, engine.Setup{Seed: 5}, 3)
	// playOn has the person drop a piece every 700 ms, which loses a round in time.
	playOn := func(m *match.Match, bots autoplay.Bots, until play.Time) {
		bots.Seat(m.Sources, nil)
		for now := m.Now() + play.Millisecond; now <= until; now += play.Millisecond {
			m.Advance(now)
			if now%(700*play.Millisecond) == 0 {
				m.Apply(now, 0, play.Drop)
			}
		}
	}
	whole := match.New(replay.Header{ID: "a", Game: game}, 0)
	playOn(whole, autoplay.BotsOf(game), end)
	for cut := 900 * play.Millisecond; cut < end; cut += 613 * play.Millisecond {
		var text []byte
		first := match.New(whole.Header, 0)
		first.Save = func(more []byte, _ bool) { text = append(text, more...) }
		playOn(first, autoplay.BotsOf(game), cut)
		first.Pause(cut)
		r, err := replay.Parse("cut", text)
		if err != nil {
			t.Fatal(err)
		}
		rest, err := match.Resume(r)
		if err != nil {
			t.Fatal(err)
		}
		bots := autoplay.BotsOf(game)
		bots.Rejoin(rest.Past)
		rest.Continue(cut)
		playOn(rest, bots, end)
		if rest.Result() != whole.Result() {
			t.Errorf("cut at %d µs: %+v, want %+v", cut, rest.Result(), whole.Result())
		}
	}
}

// BenchmarkCores has the one-piece player go on one core and on two, in turn.
func BenchmarkCores(b *testing.B) {
	const pieces = 100_000
	contest := autoplay.Research(engine.Research(10, 20, 0), bot.OnePiece())
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var took [3]time.Duration
	for b.Loop() {
		for range 5 {
			for cores := 1; cores <= 2; cores++ {
				runtime.GOMAXPROCS(cores)
				began := time.Now()
				autoplay.Each(4, func(int) { contest(1, pieces, new(atomic.Int64)) })
				took[cores] += time.Since(began)
			}
		}
	}
	b.ReportMetric(float64(b.N)*5*4*pieces/took[1].Seconds(), "pieces/s-on-one")
	b.ReportMetric(took[1].Seconds()/took[2].Seconds(), "×on-two")
}

func TestTheBestOfThreeBotsWinsTheirMatch(t *testing.T) {
	skills := []bot.Skill{autoplay.Level(mode.Versus, 4), autoplay.Level(mode.Versus, 1), autoplay.Level(mode.Versus, 2)}
	if o := series(autoplay.Timed(mode.Game{Mode: mode.Versus}, skills...), 1, 10_000)[0]; !o.Finished || o.Sent == 0 {
		t.Errorf("%+v", o)
	}
}

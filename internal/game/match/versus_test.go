package match_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

func dropUntilOut(s *match.State, seat uint8) {
	for !s.Rounds.Decided {
		s.Apply(replay.Event{At: s.Millis(), Seat: seat, Action: play.Drop})
	}
}

func TestFirstToTwoRoundsWithTheSamePiecesForBoth(t *testing.T) {
	s := match.Start(mode.Game{Mode: mode.Versus, Setup: engine.Setup{Seed: 3}})
	deals := map[engine.Game]bool{}
	for round, loser := range []uint8{1, 0, 1} {
		if s.Ended() || s.Players[0].Game != s.Players[1].Game || deals[s.Players[0].Game] {
			t.Fatalf("round %d does not start afresh and alike for both", round+1)
		}
		deals[s.Players[0].Game] = true
		dropUntilOut(&s, loser)
		locks := s.Locks()
		if s.Apply(replay.Event{At: s.Millis(), Seat: 1 - loser, Action: play.Drop}); s.Locks() != locks {
			t.Error("the winner played on between rounds")
		}
		s.Advance(s.Now() + 2500*play.Millisecond)
	}
	if !s.Ended() || s.Rounds.Wins != [2]int{2, 1} || s.Now() != 5*play.Second || s.Deadline() != play.Never {
		t.Errorf("%+v at %d", s.Rounds, s.Now())
	}
}

func TestAClearSendsGarbageAcross(t *testing.T) {
	s := match.Start(mode.Game{Mode: mode.Versus, Setup: engine.Setup{Pieces: "I"}})
	enginetest.Fill(&s.Players[1].Game, "#......... "+strings.Repeat("#####.#### ", 4))
	s.Apply(replay.Event{Seat: 1, Action: play.TurnClockwise})
	s.Apply(replay.Event{Seat: 1, Action: play.Drop})
	if s.Players[0].Incoming() != 4 || s.Players[1].Incoming() != 0 || s.Total(1).Sent != 4 {
		t.Errorf("%d and %d rows wait", s.Players[0].Incoming(), s.Players[1].Incoming())
	}
}

func TestOfTwoWhoTopOutTogetherTheFirstSeatLoses(t *testing.T) {
	s := match.Start(mode.Game{Mode: mode.Versus})
	if s.Advance(play.Never - 1); s.Rounds.Wins != [2]int{0, 2} {
		t.Errorf("wins %v", s.Rounds.Wins)
	}
}

// The golden match supplies garbage and new rounds, which random keys seldom reach.
func TestSlicingTimeNeverChangesAMatch(t *testing.T) {
	golden := parse(t, goldenText(t, "versus-1"))
	rapid.Check(t, func(t *rapid.T) {
		events := slices.Clone(golden.Events[:rapid.IntRange(1, len(golden.Events)).Draw(t, "recorded")])
		from := events[len(events)-1].At
		for _, e := range anyEvents(t, 2) {
			e.At += from
			events = append(events, e)
		}
		whole, random := match.Start(golden.Game), engine.Random(rapid.Uint64().Draw(t, "slices"))
		sliced, onDeadlines := whole, whole
		var now play.Time
		for _, e := range events {
			sliced.Advance(now + play.Time(random.Below(int(e.At-now)+1)))
			for onDeadlines.Deadline() <= e.At {
				onDeadlines.Advance(onDeadlines.Deadline())
			}
			now = e.At
			for _, s := range []*match.State{&whole, &sliced, &onDeadlines} {
				s.Apply(e)
			}
		}
		if !reflect.DeepEqual(sliced, whole) || !reflect.DeepEqual(onDeadlines, whole) {
			t.Fatalf("whole %+v, sliced %+v, by deadlines %+v", whole.Result(), sliced.Result(), onDeadlines.Result())
		}
	})
}

func TestStatisticsCoverEveryRound(t *testing.T) {
	s := must(match.Verify(parse(t, goldenText(t, "versus-1"))))(t)
	stats, total, lines := s.Stats(), s.Total(0), 0
	for size, count := range stats.Clears {
		lines += size * count
	}
	if lines != total.Lines || stats.Pieces != total.Pieces || stats.Sent != total.Sent || total.Pieces <= s.Player().Stats.Pieces {
		t.Errorf("%+v, with totals of %+v", stats, total)
	}
}

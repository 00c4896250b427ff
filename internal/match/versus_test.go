package match_test

import (
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/match"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/replay"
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

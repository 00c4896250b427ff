package text

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/replay"
	"tetris/internal/game/store/records"
	"tetris/internal/game/store/replaystore"
	"tetris/internal/tui"
	"tetris/scores"
)

// Status says in a word or two how a recorded game stands.
func Status(s replaystore.Summary) string {
	switch {
	case s.Err != nil:
		return "unreadable"
	case s.Closed != replay.Open:
		return s.Closed.String()
	case !s.Result.Finished:
		return "unfinished"
	case s.Unranked:
		return "unranked"
	}
	return "finished"
}

// Ranking says in full what decides a recorded game: its score, its time or its lines,
// or who played and won a match.
func Ranking(c *tui.Catalog, s replaystore.Summary) string {
	r, game := s.Result, s.Header.Game
	name := func(seat int) string { return SeatName(c, game, seat) }
	switch {
	case s.Err != nil:
		return "-"
	case len(game.Seats) > mode.MinMatchSeats && r.Finished:
		return c.Sprintf("%s won among %d", name(s.Winner), len(game.Seats))
	case len(game.Seats) > mode.MinMatchSeats:
		return c.Sprintf("among %d", len(game.Seats))
	case game.Linked && r.Finished:
		return c.Sprintf("%s beat %s", name(s.Winner), name(opponentOf(s.Winner, game)))
	case game.Linked:
		return c.Sprintf("%s against %s", name(0), name(1))
	case game.Mode.IsMatch() && r.Finished:
		loser := opponentOf(s.Winner, game)
		return c.Sprintf("%s beat %s, %d-%d", name(s.Winner), name(loser), s.Wins[s.Winner], s.Wins[loser])
	case game.Mode.IsMatch():
		rival := opponentOf(0, game)
		return c.Sprintf("%d-%d against %s", s.Wins[0], s.Wins[rival], name(rival))
	case game.Mode.Config.Rules.Scoring.LongestCombo:
		return c.Sprintf("a combo of %d", r.Score)
	case s.Rank() == mode.ByScore:
		return c.Sprintf("%d points", r.Score)
	case s.Rank() == mode.ByTime && s.ReachedGoal:
		return Clock(r.At.Duration(), 3)
	}
	return c.Sprintf("%d lines", r.Lines)
}

// SeatName names whoever has a seat. A name that a person has chosen is never translated.
func SeatName(c *tui.Catalog, game mode.Game, seat int) string {
	if s := game.Seats[seat]; s.Name != "" && s.Bot == 0 {
		return s.Name
	}
	return c.Translate(game.SeatName(seat))
}

// Table translates the name of a built-in mode's score table, part by part. The tables of rule files
// keep their names.
func Table(c *tui.Catalog, name string) string {
	parts := strings.Split(name, "-")
	if c == nil || !slices.ContainsFunc(mode.Builtin, func(m *mode.Mode) bool { return string(m.Name) == parts[0] }) {
		return name
	}
	for i, part := range parts {
		parts[i] = c.Translate(part)
	}
	return strings.Join(parts, "-")
}

// opponentOf is the next seat round the table.
func opponentOf(seat int, game mode.Game) int { return (seat + 1) % len(game.Seats) }

// Verified says what playing a replay gave, once its claims have been found to hold.
func Verified(r *replay.Replay, got replay.Result) string {
	verdict := "verified"
	switch {
	case r.Cut:
		verdict = "cut short, and checked only as far as it goes"
	case !got.Finished && r.Closed != replay.TimeUp:
		verdict = "unfinished, and verified as far as it goes"
	}
	game := r.Game.Table()
	if r.Unranked {
		game = fmt.Sprintf("%s (unranked)", game)
	}
	return fmt.Sprintf("%v: %v, score %d, lines %d, pieces %d, time %s",
		verdict, game, got.Score, got.Lines, got.Pieces, Clock(got.At.Duration(), 3))
}

// Achievement writes the figure by which an entry is ranked.
func Achievement(rank mode.Rank, e scores.Entry) string {
	if rank == mode.ByLines {
		return fmt.Sprintf("%d lines", e.Lines)
	}
	return Value(rank, records.Figure(rank, e))
}

// Measure names what the values of a trend are, or is "" if nothing ranks its games.
func Measure(rank mode.Rank) string {
	if rank == mode.Unranked {
		return ""
	}
	return rank.String()
}

// Opponents names some bots.
func Opponents(o replaystore.Opponents) string {
	if o.Bots == 1 {
		return fmt.Sprintf("bot %d", o.Level)
	}
	return fmt.Sprintf("%d bots of level %d", o.Bots, o.Level)
}

// WonAndLost writes the wins and losses against some bots.
func WonAndLost(r replaystore.Record) string { return fmt.Sprintf("%d won, %d lost", r.Won, r.Lost) }

// Value writes one value of a trend.
func Value(rank mode.Rank, value int64) string {
	if rank == mode.ByTime {
		return Clock(time.Duration(value)*time.Millisecond, 3)
	}
	return strconv.FormatInt(value, 10)
}

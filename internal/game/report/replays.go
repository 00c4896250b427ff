package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/internal/textfile"
)

// DateAndTime is the layout of a moment in a list.
const DateAndTime = "2006-01-02 15:04"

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
func Ranking(s replaystore.Summary) string {
	r, game := s.Result, s.Header.Game
	switch {
	case s.Err != nil:
		return "-"
	case len(game.Seats) > mode.MinMatchSeats && r.Finished:
		return fmt.Sprintf("%s won among %d", game.SeatName(s.Winner), len(game.Seats))
	case len(game.Seats) > mode.MinMatchSeats:
		return fmt.Sprintf("among %d", len(game.Seats))
	case game.Linked && r.Finished:
		return game.SeatName(s.Winner) + " beat " + game.SeatName(opponentOf(s.Winner, game))
	case game.Linked:
		return game.SeatName(0) + " against " + game.SeatName(1)
	case game.Mode.IsMatch() && r.Finished:
		loser := opponentOf(s.Winner, game)
		return fmt.Sprintf("%s beat %s, %d-%d", game.SeatName(s.Winner), game.SeatName(loser), s.Wins[s.Winner], s.Wins[loser])
	case game.Mode.IsMatch():
		rival := opponentOf(0, game)
		return fmt.Sprintf("%d-%d against %s", s.Wins[0], s.Wins[rival], game.SeatName(rival))
	case game.Mode.Config.Rules.Scoring.LongestCombo:
		return fmt.Sprintf("a combo of %d", r.Score)
	case s.Rank() == mode.ByScore:
		return fmt.Sprintf("%d points", r.Score)
	case s.Rank() == mode.ByTime && s.ReachedGoal:
		return draw.Clock(r.At.Duration(), 3)
	}
	return fmt.Sprintf("%d lines", r.Lines)
}

// opponentOf is the next seat round the table.
func opponentOf(seat int, game mode.Game) int { return (seat + 1) % len(game.Seats) }

// Replays writes a list for a person to read, with times in the given zone.
func Replays(w io.Writer, all []replaystore.Summary, zone *time.Location) error {
	if len(all) == 0 {
		_, err := fmt.Fprintln(w, "No replays yet.")
		return err
	}
	rows := [][]string{{"Played", "Mode", "Score", "Lines", "Time", "State", "Game", "Result"}}
	for _, s := range all {
		figures, name := []string{"-", "-", "-", "-"}, s.ID
		if r := s.Result; s.Err == nil {
			figures = []string{s.Header.Game.Table(), strconv.Itoa(r.Score), strconv.Itoa(r.Lines), draw.Clock(r.At.Duration(), 0)}
		}
		if name == "" {
			name = s.Path
		}
		row := append([]string{s.Modified.In(zone).Format(DateAndTime)}, figures...)
		rows = append(rows, append(row, Status(s), textfile.Printable(name), textfile.Printable(Ranking(s))))
	}
	_, err := fmt.Fprintf(w, "%s\nThe files are in %s\n\"tetris watch GAME\" plays one.\n",
		columns(rows, []alignment{left, left, right, right, right, left, left, left}), textfile.Printable(filepath.Dir(all[0].Path)))
	return err
}

type replayJSON struct {
	Path     string    `json:"path"`
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	Date     time.Time `json:"date,omitzero"`
	Mode     string    `json:"mode"`
	Table    string    `json:"table"`
	Score    int       `json:"score"`
	Lines    int       `json:"lines"`
	Pieces   int       `json:"pieces"`
	TimeMS   int64     `json:"time_ms"`
	Finished bool      `json:"finished"`
	Unranked bool      `json:"unranked"`
	Cut      bool      `json:"cut_short"`
	Closed   string    `json:"closed,omitempty"`
	Opponent string    `json:"opponent,omitempty"`
	Winner   string    `json:"winner,omitempty"`
	Error    string    `json:"error,omitempty"`
}

// ReplaysJSON writes a list as one JSON array.
func ReplaysJSON(w io.Writer, all []replaystore.Summary) error {
	entries := make([]replayJSON, len(all))
	for i, s := range all {
		if s.Err != nil {
			entries[i] = replayJSON{Path: s.Path, ID: s.ID, Error: textfile.Printable(s.Err.Error())}
			continue
		}
		h, r := s.Header, s.Result
		entries[i] = replayJSON{
			Path: s.Path, ID: h.ID, Name: h.Name, Date: h.Date.UTC(), Mode: string(h.Game.Mode.Name), Table: h.Game.Table(),
			Score: r.Score, Lines: r.Lines, Pieces: r.Pieces, TimeMS: r.At.Duration().Milliseconds(),
			Finished: r.Finished, Unranked: s.Unranked, Cut: s.Cut, Closed: s.Closed.String(),
		}
		if h.Game.Mode.IsMatch() {
			entries[i].Opponent = h.Game.SeatName(opponentOf(0, h.Game))
			if r.Finished {
				entries[i].Winner = h.Game.SeatName(s.Winner)
			}
		}
	}
	return writeJSON(w, entries)
}

// writeJSON indents, and escapes what a terminal could obey.
func writeJSON(w io.Writer, value any) error {
	enc := textfile.NewJSONEncoder(w)
	enc.SetIndent("", "  ")
	return enc.Encode(value)
}

// Verified says what playing a replay gave, once its claims have been found to hold.
func Verified(r *replay.Replay, got replay.Result) string {
	verdict := "verified"
	switch {
	case r.Cut:
		verdict = "cut short, and checked only as far as it goes"
	case !got.Finished:
		verdict = "unfinished, and verified as far as it goes"
	}
	game := r.Game.Table()
	if r.Unranked {
		game += " (unranked)"
	}
	return fmt.Sprintf("%s: %s, score %d, lines %d, pieces %d, time %s",
		verdict, game, got.Score, got.Lines, got.Pieces, draw.Clock(got.At.Duration(), 3))
}

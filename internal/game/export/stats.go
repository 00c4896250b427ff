package export

import (
	"bytes"
	"math"
	"time"

	"tetris/internal/game/play"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

// statistics is the content of the JSON file. Scripts rely on its field names, so fields may be added
// but never renamed.
type statistics struct {
	ID              string    `json:"id"`
	Mode            string    `json:"mode"`
	Table           string    `json:"table"`
	Seed            uint64    `json:"seed"`
	Name            string    `json:"name"`
	Date            time.Time `json:"date"`
	Finished        bool      `json:"finished"`
	ToppedOut       bool      `json:"topped_out"`
	Unranked        bool      `json:"unranked"`
	Score           int       `json:"score"`
	Lines           int       `json:"lines"`
	Level           int       `json:"level"`
	Pieces          int       `json:"pieces"`
	TimeMS          int64     `json:"time_ms"`
	PiecesPerSecond float64   `json:"pieces_per_second"`
	Keys            int       `json:"keys"`
	FinesseFaults   int       `json:"finesse_faults"`
	Singles         int       `json:"singles"`
	Doubles         int       `json:"doubles"`
	Triples         int       `json:"triples"`
	Tetrises        int       `json:"tetrises"`
	TSpins          int       `json:"t_spins"`
	BackToBacks     int       `json:"back_to_backs"`
	PerfectClears   int       `json:"perfect_clears"`
	LongestCombo    int       `json:"longest_combo"`
}

// JSON writes the statistics of the replay's own player for the whole game, with all its rounds.
func (e *Export) JSON(path string) error {
	e.playback.Seek(e.playback.End)
	r, p := e.playback.Replay, &e.playback.Seats[e.ownSeat()]
	s, total := p.TotalStats(), p.Total()
	var file bytes.Buffer
	out := textfile.NewJSONEncoder(&file)
	out.SetIndent("", "  ")
	if err := out.Encode(statistics{
		ID: r.ID, Mode: string(r.Game.Mode.Name), Table: r.Game.Table(), Seed: r.Game.Setup.Seed,
		Name: r.Name, Date: r.Date,
		Finished: e.playback.Ended(), ToppedOut: e.playback.Ended() && p.Outcome == play.ToppedOut, Unranked: r.Unranked,
		Score: total.Score, Lines: total.Lines, Level: p.Game.ShownLevel(), Pieces: s.Pieces,
		TimeMS: int64(e.playback.End / play.Millisecond), PiecesPerSecond: math.Round(p.TotalPiecesPerSecond()*1000) / 1000,
		Keys: s.Keys, FinesseFaults: s.Faults,
		Singles: s.Clears[1], Doubles: s.Clears[2], Triples: s.Clears[3], Tetrises: s.Clears[4],
		TSpins: s.Spins, BackToBacks: s.BackToBacks, PerfectClears: s.Perfect, LongestCombo: s.LongestCombo,
	}); err != nil {
		return err
	}
	return safefile.WriteFile(path, file.Bytes())
}

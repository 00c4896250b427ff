package replaystore

import (
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Summary is what a list says of one replay. Its figures are those that the file
// claims, which only match.Verify proves.
type Summary struct {
	File
	// Err is why the file cannot be read. The fields below are then empty.
	Err    error
	Header replay.Header
	Result replay.Result
	// Cut is set if the file does not end with a claim, and Unranked if the player had help.
	Cut, Unranked bool

	// reachedGoal is known only in modes that are ranked by time.
	reachedGoal bool
}

// Summaries reads every replay, the most recently played first.
func (a Archive) Summaries() ([]Summary, error) {
	files, err := a.List()
	all := make([]Summary, len(files))
	for i, f := range files {
		all[i] = summarize(f)
	}
	return all, err
}

// summarize plays the game only where its last claim does not tell enough.
func summarize(f File) Summary {
	r, err := replay.Load(f.Path)
	if err != nil {
		return Summary{File: f, Err: err}
	}
	s := Summary{File: f, Header: r.Header, Cut: r.Cut, Unranked: r.Unranked}
	if !r.Cut && (!r.Finished() || r.Game.Mode.Rank != mode.ByTime) {
		s.Result = r.Claims[len(r.Claims)-1].Result
		return s
	}
	state, err := match.Verify(r)
	if err != nil {
		return Summary{File: f, Err: err}
	}
	s.Result, s.reachedGoal = state.Result(), state.Player().Outcome == play.Finished
	return s
}

// Resumable reports whether the game is the player's own, and has not ended.
func (s Summary) Resumable() bool { return s.Err == nil && s.ID != "" && !s.Result.Finished }

// figure is what ranks the game, and whether it can be compared with others.
func (s Summary) figure() (int64, bool) {
	fair := s.Result.Finished && !s.Unranked
	switch s.Header.Game.Mode.Rank {
	case mode.ByScore:
		return int64(s.Result.Score), fair
	case mode.ByLines:
		return int64(s.Result.Lines), fair
	case mode.ByTime:
		return int64(s.Result.At / play.Millisecond), fair && s.reachedGoal
	}
	return 0, false
}

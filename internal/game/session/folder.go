package session

import (
	"errors"

	"tetris/internal/game/autoplay"
	"tetris/internal/game/match"
	"tetris/internal/game/replay"
	"tetris/internal/game/replaystore"
	"tetris/scores"
)

// Folder is one player's data folder. Its methods wait for the disk.
type Folder struct {
	// Path is "" for a user with no home.
	Path    string
	Scores  *scores.Store
	Replays replaystore.Store
}

// In returns the folder at a path.
func In(path string) Folder { return Folder{path, scores.NewStore(path), replaystore.In(path)} }

// Recover brings the score tables into line with games that were killed, and reports
// whether that changed them. What it cannot do now waits for its next call.
func (f Folder) Recover() bool {
	changed, _ := f.Replays.Recover(f.Scores) // loading the scores tells of the same trouble
	return changed
}

// Loaded is a game from the disk that is ready to go on.
type Loaded struct {
	replaystore.Resumed
	bots autoplay.Bots
}

func rejoin(r replaystore.Resumed, err error) (*Loaded, error) {
	if err != nil {
		return nil, err
	}
	bots := autoplay.BotsOf(r.Match.Game)
	bots.Rejoin(r.Match.Past)
	return &Loaded{r, bots}, nil
}

// Resume takes the latest unfinished game.
func (f Folder) Resume() (*Loaded, error) {
	f.Recover()
	return rejoin(f.Replays.Resume())
}

// ResumeFile takes the game in one file.
func (f Folder) ResumeFile(file replaystore.File) (*Loaded, error) {
	f.Recover()
	return rejoin(f.Replays.ResumeFile(file))
}

// TakeOver takes m, which goes on from some moment of another game. That shows the
// other's coming pieces, so if it can still be resumed, it is unranked too.
func (f Folder) TakeOver(m *match.Match, other replay.Header) (*Loaded, error) {
	f.Recover()
	return rejoin(replaystore.Resumed{Match: m, Recording: f.Replays.Record(m.Header)}, f.Replays.Unrank(other))
}

// Prune removes old replays, unless the score file is damaged: they are kept on its word.
func (f Folder) Prune() error {
	f.Recover()
	return f.Replays.Prune(func() (map[string]bool, error) {
		board, err := f.Scores.Load()
		if err == nil && board.Notice != "" {
			err = errors.New(board.Notice)
		}
		ids := map[string]bool{}
		for _, table := range board.Tables {
			for _, e := range table.Entries {
				ids[e.ID] = true
			}
		}
		return ids, err
	})
}

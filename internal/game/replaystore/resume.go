package replaystore

import (
	"cmp"
	"errors"

	"tetris/internal/game/match"
	"tetris/internal/game/replay"
)

// ErrNothingToResume means that every recorded game has ended.
var ErrNothingToResume = errors.New("there is no unfinished game to resume")

// Resume takes the latest unfinished game that nobody is playing, and records on
// into its file. Games that cannot be resumed are passed over; if no other can be,
// the first such trouble is the error.
func (a Archive) Resume() (*match.Match, *Recording, error) {
	files, trouble := a.List()
	for _, f := range files {
		m, rec, err := ResumeFile(f)
		if err == nil {
			return m, rec, nil
		}
		if !errors.Is(err, ErrNothingToResume) {
			trouble = cmp.Or(trouble, err)
		}
	}
	return nil, nil, cmp.Or(trouble, ErrNothingToResume)
}

// LatestUnfinished returns the game that Resume would take, without taking it.
func (a Archive) LatestUnfinished() (*match.Match, bool) {
	files, _ := a.List() // Resume tells the reason, if the player asks
	for _, f := range files {
		if m, err := unfinished(f); err == nil {
			return m, true
		}
	}
	return nil, false
}

// ResumeFile is Resume for one file.
func ResumeFile(f File) (*match.Match, *Recording, error) {
	if _, err := unfinished(f); err != nil {
		return nil, nil, err
	}
	// In a read-only folder there is no lock to be had, and the game plays unsaved.
	held, err := claim(f.Path)
	if errors.Is(err, ErrBusy) {
		return nil, nil, err
	}
	// Read again: its last player may have added to it before letting go.
	m, err := unfinished(f)
	if err != nil {
		if held != nil {
			held.release(false)
		}
		return nil, nil, err
	}
	return m, record(m, f.Path, held), nil
}

func unfinished(f File) (*match.Match, error) {
	if f.ID == "" { // someone else's game can be taken over, but not continued
		return nil, ErrNothingToResume
	}
	r, err := replay.Load(f.Path)
	if err != nil {
		return nil, err
	}
	if r.Finished() {
		return nil, ErrNothingToResume
	}
	m, err := match.Resume(r)
	if err == nil && m.Ended() {
		err = ErrNothingToResume
	}
	return m, err
}

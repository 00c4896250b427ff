package watch

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"tetris/internal/game/bot/review"
	"tetris/internal/game/play"
	"tetris/internal/game/store/records"
	"tetris/internal/tui"
)

// progressEvery is how often the screen shows how far a review has come.
const progressEvery = 200 * time.Millisecond

// verdict is the bot's review of the replay being watched.
type verdict struct {
	ready    bool
	mistakes []review.Mistake
	// shown is the mistake that the replay has stopped at, if any, and step is the piece of its two lines that is shown.
	shown *review.Mistake
	step  int

	// reached is the game time that the bot has reviewed so far. The bot's goroutine writes it.
	reached atomic.Int64
	cancel  context.CancelFunc
}

// askForReview starts a review. If the game is unfinished and ranked, the player must first agree to
// unrank it.
func (s *Screen) askForReview() {
	s.host.Reveal(records.Sight{Of: s.playback.Replay.Header, Shows: records.Advice}, func(err error) {
		if err != nil {
			s.clock.Paused, s.refusal = true, err
		} else if !s.done {
			s.startReview()
		}
	})
}

// startReview has the bot go through the game, and then shows the first mistake.
func (s *Screen) startReview() {
	if s.review != nil {
		return
	}
	r, recorded := new(verdict), s.playback.Replay
	s.review, s.clock.Paused = r, true
	r.cancel = s.host.Go(func(ctx context.Context) func() {
		mistakes := review.Mistakes(ctx, recorded, func(at play.Time) { r.reached.Store(int64(at)) })
		return func() {
			r.ready, r.mistakes = true, mistakes
			if len(mistakes) > 0 && s.clock.Paused {
				s.showMistake(0)
			}
		}
	})
}

func (s *Screen) showMistake(i int) {
	m := &s.review.mistakes[i]
	s.seek(m.At)
	s.clock.Paused, s.review.shown, s.review.step = true, m, 0
}

// stepMistake goes to the next or the previous mistake.
func (s *Screen) stepMistake(forward bool) {
	r, now := s.review, s.playback.Millis()
	if r == nil || len(r.mistakes) == 0 {
		return
	}
	i, _ := slices.BinarySearchFunc(r.mistakes, now, func(m review.Mistake, t play.Time) int { return cmp.Compare(m.At, t) })
	if r.shown != nil {
		i = r.index()
		if forward {
			i++
		}
	}
	if !forward {
		i--
	}
	s.showMistake((i + len(r.mistakes)) % len(r.mistakes))
}

func (r *verdict) stepCount() int { return max(len(r.shown.Played), len(r.shown.Better)) }

// stepLines moves both lines of the mistake that is shown by one piece.
func (r *verdict) stepLines(by int) { r.step = min(max(r.step+by, 0), r.stepCount()-1) }

func (r *verdict) index() int {
	return slices.IndexFunc(r.mistakes, func(m review.Mistake) bool { return m.Number == r.shown.Number })
}

// addNote adds the review's progress, or its count of mistakes, to the notes beside the game.
func (r *verdict) addNote(notes []tui.Line, end play.Time) []tui.Line {
	count := tui.Line{Key: "Mistakes", Text: fmt.Sprint(len(r.mistakes))}
	switch {
	case !r.ready:
		return []tui.Line{{Key: "Review", Text: fmt.Sprint(100*r.reached.Load()/int64(max(end, 1)), "%")}}
	case len(r.mistakes) == 0: // The count goes first, because the classic game shows only one note.
		return slices.Insert(notes, 0, count)
	}
	return append(notes, count)
}

func (r *verdict) times() (times []time.Duration) {
	for _, m := range r.mistakes {
		times = append(times, m.At.Duration())
	}
	return times
}

package watch

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"tetris/internal/game/autoplay"
	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// progressEvery is how often the screen shows how far a review has come.
const progressEvery = 200 * time.Millisecond

// review is the bot's verdict on the replay being watched.
type review struct {
	ready    bool
	mistakes []autoplay.Mistake
	// shown is the mistake that the replay has stopped at, if any.
	shown *autoplay.Mistake

	// reached is the game time that the bot has come to, on its own goroutine.
	reached atomic.Int64
	cancel  context.CancelFunc
}

// startReview has the bot go through the game, and then shows the first mistake.
func (s *Screen) startReview() {
	if s.review != nil {
		return
	}
	r, recorded := new(review), s.playback.Replay
	s.review, s.clock.Paused = r, true
	r.cancel = s.host.Go(func(ctx context.Context) func() {
		mistakes := autoplay.Review(ctx, recorded, func(at play.Time) { r.reached.Store(int64(at)) })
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
	s.clock.Paused, s.review.shown = true, m
}

// stepMistake goes to the next mistake, or to the one before.
func (s *Screen) stepMistake(forward bool) {
	r, now := s.review, s.playback.Millis()
	if r == nil || len(r.mistakes) == 0 {
		return
	}
	i, _ := slices.BinarySearchFunc(r.mistakes, now, func(m autoplay.Mistake, t play.Time) int { return int(min(max(m.At-t, -1), 1)) })
	if r.shown != nil {
		if i = r.index(); forward {
			i++
		}
	}
	if !forward {
		i--
	}
	s.showMistake((i + len(r.mistakes)) % len(r.mistakes))
}

func (r *review) index() int {
	return slices.IndexFunc(r.mistakes, func(m autoplay.Mistake) bool { return m.Number == r.shown.Number })
}

// decorate adds the review to a board.
func (r *review) decorate(b *draw.Board, d tui.Display, end play.Time) {
	count := tui.Line{Key: "Mistakes", Text: fmt.Sprint(len(r.mistakes))}
	switch m := r.shown; {
	case !r.ready:
		b.Notes = []tui.Line{{Key: "Review", Text: fmt.Sprint(100*r.reached.Load()/int64(max(end, 1)), "%")}}
	case len(r.mistakes) == 0: // first, because the classic game shows no other
		b.Notes = slices.Insert(b.Notes, 0, count)
	case m == nil:
		b.Notes = append(b.Notes, count)
	default:
		// Several pieces can share a millisecond, so the field is the mistake's own.
		state := b.State.Clone()
		state.Seats[0].Player, b.State = m.Before, &state
		b.Look.Ghost = false
		b.Marks = []draw.Mark{{Piece: m.Played}, {Piece: m.Better.Piece, Good: true}}
		r.explain(b, d)
	}
}

// explain says what the marks mean, wherever the board has room.
func (r *review) explain(b *draw.Board, d tui.Display) {
	number := tui.Line{Key: "Mistake", Text: fmt.Sprintf("%d/%d", r.index()+1, len(r.mistakes)), Style: tui.Strong}
	played := tui.Line{Key: "Played", Text: draw.BadSign, Style: tui.Style{Fg: tui.Red}}
	better := tui.Line{Key: "Better", Text: draw.GoodSign, Style: tui.Strong}
	hold := r.shown.Better.Hold
	switch b.State.Game.Mode.Layout {
	case mode.CourseLayout:
		played.Text, better.Text = draw.ClassicMarkNames(d, b.Look.Theme)
		b.Legend = slices.DeleteFunc(b.Legend, func(l tui.Line) bool {
			return slices.Contains([]string{"seek", "speed", "piece", "all keys"}, l.Text)
		})
		b.Legend, b.Notes = append(b.Legend, tui.Line{}, played, better), []tui.Line{number}
	case mode.VersusLayout:
		if hold {
			better.Text += " hold"
		}
		b.Notes = []tui.Line{number, played, better}
	case mode.ModernLayout:
		if hold {
			better.Key += ", with hold"
		}
		b.Notes = []tui.Line{number, played, better, {Key: "Rank by cost", Text: fmt.Sprint(r.shown.Rank)}}
	}
}

func (r *review) times() (times []time.Duration) {
	for _, m := range r.mistakes {
		times = append(times, m.At.Duration())
	}
	return times
}

package screen

import (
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

	// These are shared with the bot's goroutine.
	reached   atomic.Int64
	cancelled atomic.Bool
}

// startReview has the bot go through the game, and then shows the first mistake.
func (w *watch) startReview() {
	if w.review != nil {
		return
	}
	r, recorded := new(review), w.playback.Replay
	w.review, w.paused = r, true
	var mistakes []autoplay.Mistake
	w.app.background(func() {
		mistakes = autoplay.Review(recorded, func(at play.Time) bool {
			r.reached.Store(int64(at))
			return !r.cancelled.Load()
		})
	}, func() {
		if r.ready, r.mistakes = true, mistakes; len(mistakes) > 0 && w.paused {
			w.showMistake(0)
		}
	})
}

func (w *watch) showMistake(i int) {
	m := &w.review.mistakes[i]
	w.seek(m.At)
	w.paused, w.review.shown = true, m
}

// stepMistake goes to the next mistake, or to the one before.
func (w *watch) stepMistake(forward bool) {
	r, now := w.review, w.playback.Millis()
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
	w.showMistake((i + len(r.mistakes)) % len(r.mistakes))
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
		state := *b.State
		state.Players[0], b.State = m.Before, &state
		b.Look.Ghost = false
		b.Marks = []draw.Mark{{Piece: m.Played}, {Piece: m.Better.Piece, Good: true}}
		r.explain(b, d)
	}
}

// explain says what the marks mean, wherever the board has room.
func (r *review) explain(b *draw.Board, d tui.Display) {
	bold := tui.Style{Attr: tui.Bold}
	number := tui.Line{Key: "Mistake", Text: fmt.Sprintf("%d/%d", r.index()+1, len(r.mistakes)), Style: bold}
	played := tui.Line{Key: "Played", Text: draw.BadSign, Style: tui.Style{Fg: tui.Red}}
	better := tui.Line{Key: "Better", Text: draw.GoodSign, Style: bold}
	switch game, hold := b.State.Game, r.shown.Better.Hold; {
	case game.Mode == mode.Classic:
		played.Text, better.Text = draw.ClassicMarkNames(d, b.Look.Theme)
		b.Legend = slices.DeleteFunc(b.Legend, func(l tui.Line) bool {
			return slices.Contains([]string{"seek", "speed", "piece", "all keys"}, l.Text)
		})
		b.Legend, b.Notes = append(b.Legend, tui.Line{}, played, better), []tui.Line{number}
	case game.Seats() == 2:
		if hold {
			better.Text += " hold"
		}
		b.Notes = []tui.Line{number, played, better}
	default:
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

package screen

import (
	"fmt"

	"tetris/internal/game/match"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/tui"
	"tetris/scores"
)

// ghost is the personal best, as its replay tells it.
type ghost struct {
	// splits has the time at which it got each step nearer its goal.
	splits []play.Time
	end    play.Player
}

func ghostOf(r *replay.Replay) *ghost {
	best := new(ghost)
	for placed := range match.Placements(r) {
		for len(best.splits) < placed.After.Progress() {
			best.splits = append(best.splits, placed.After.Last.At)
		}
		best.end = *placed.After
	}
	if best.end.Stats.Pieces == 0 {
		return nil
	}
	return best
}

// fetchBest reads the replay of the record in the background. Without one there
// is simply no race.
func (g *game) fetchBest() {
	rival, found := g.rival()
	if g.classic() || !found {
		return
	}
	var best *ghost
	g.app.background(func() {
		if r, err := g.app.Replays.Find(rival.ID); err == nil {
			best = ghostOf(r)
		}
	}, func() { g.best = best })
}

// race says how far ahead of the record the game was at its latest clear.
func (g *game) race() []tui.Line {
	p := g.player()
	step := p.Progress()
	if g.best == nil || g.ranking() != scores.ByTime || step == 0 || step > len(g.best.splits) {
		return nil
	}
	word, lead := "Ahead", g.best.splits[step-1]-p.ProgressAt
	if lead < 0 {
		word, lead = "Behind", -lead
	}
	return []tui.Line{{Key: word, Text: fmt.Sprintf("%.2f s", lead.Duration().Seconds())}}
}

package screen

import (
	"tetris/internal/engine"
	"tetris/internal/game/autoplay"
	"tetris/internal/game/bot"
	"tetris/internal/game/draw"
	"tetris/internal/game/play"
)

// hint is the bot's place for one piece.
type hint struct {
	// asked is the position that it is for, and place is no piece until it is known.
	asked hintPosition
	place engine.Piece
}

type hintPosition struct {
	field engine.Field
	kind  engine.Kind
}

func hintPositionOf(p *play.Player) hintPosition {
	return hintPosition{p.Game.Field, p.Game.Piece.Kind}
}

// askHint has the bot look for the best place, which unranks the game.
func (g *game) askHint() {
	p := g.player()
	if p.Ended() || g.hint != nil && g.hint.asked == hintPositionOf(p) {
		return
	}
	// What was played without help keeps its place in the table.
	g.save()
	g.match.Unrank()
	h, m, sight := &hint{asked: hintPositionOf(p)}, g.match.Game.Mode, bot.SeePlayer(p)
	if !g.classic() {
		sight.Previews = min(sight.Previews, g.app.Settings.Previews)
	}
	g.hint = h
	var place engine.Piece
	g.app.background(func() { place = autoplay.Hint(m, sight) }, func() { h.place = place })
}

func (g *game) marks() []draw.Mark {
	if h := g.hint; h != nil && h.place.Kind != engine.None && h.asked == hintPositionOf(g.player()) {
		return []draw.Mark{{Piece: h.place, Good: true}}
	}
	return nil
}

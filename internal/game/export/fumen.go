package export

import (
	"fmt"

	"tetris/internal/game/fumen"
	"tetris/internal/game/match"
)

// Fumen returns the game of the replay's own player, with a page for each piece that locked,
// even if it was then taken back. With no such piece, the one page is the field.
func (e *Export) Fumen() (string, error) {
	r := e.playback.Replay
	if width := r.Game.Mode.Config.Rules.Width; width > fumen.Width {
		return "", fmt.Errorf("a fumen is %d cells wide, and the field of %s is %d; export a .png or a .gif instead",
			fumen.Width, r.Game.Mode.Name, width)
	}
	var pages fumen.Encoder
	empty := true
	for p := range match.Placements(r) {
		if p.LockedAt > e.Until {
			break
		}
		if p.LockedAt >= e.From {
			pages.Add(new(pageOf(p)))
			empty = false
		}
	}
	if empty {
		e.playback.Seek(e.Until)
		pages.Add(&fumen.Page{Field: fumen.FieldOf(&e.playback.Seats[e.ownSeat()].Game), Lock: true})
	}
	return pages.String(), nil
}

func pageOf(p match.Placement) fumen.Page {
	g, piece := p.Before.Game, p.After.Last.Piece
	// If the piece from hold had no room and the game went on, the rules emptied the field, as zen's
	// do.
	if g.Held != p.After.Game.Held && g.Hold() && g.Over {
		g.ClearField()
	}
	return fumen.PageOf(&g, piece)
}

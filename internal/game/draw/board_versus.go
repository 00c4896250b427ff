package draw

import (
	"strconv"

	"tetris/internal/game/mode"
)

// SeatName is what a player of a match is called, when nothing better is known.
func SeatName(game mode.Game, seat int) string {
	if seat == 1 && game.Bot > 0 {
		return "Bot " + strconv.Itoa(game.Bot)
	}
	return "Player " + strconv.Itoa(seat+1)
}

func (b Board) versus() Versus {
	s := b.State
	v := Versus{Legend: b.Legend, Clock: Clock((s.Now() / clockStep * clockStep).Duration(), 1)}
	for seat := range v.Sides {
		p := &s.Players[seat]
		side := Side{
			Well: Well{Player: p, Look: b.Look}, Name: b.Names[seat],
			Wins: s.Rounds.Wins[seat], Sent: s.Total(seat).Sent, Pace: Pace(p),
		}
		if side.Name == "" {
			side.Name = SeatName(s.Game, seat)
		}
		switch {
		case !s.Rounds.Decided:
		case s.Rounds.Winner != seat:
			side.Banner = "TOPPED OUT"
		case s.Ended():
			side.Banner = "WINS THE MATCH"
		default:
			side.Banner = "WINS THE ROUND"
		}
		v.Sides[seat] = side
	}
	v.Sides[0].Marks, v.Notes = b.Marks, b.Notes
	return v
}

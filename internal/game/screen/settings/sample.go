package settings

import (
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// well is the settings' sample of a game.
var well = draw.Picture{
	" TTT  ",
	"  T   ",
	"      ",
	"L    J",
	"Lttt J",
	"LLt JJ",
}

// queue is the sample's coming pieces, each with its place beside the well.
var queue = [config.MaxPreviews]struct {
	draw.Picture
	x, y int
}{
	{draw.Picture{" SS", "SS "}, 0, 0},
	{draw.Picture{"ZZ ", " ZZ"}, 8, 0},
	{draw.Picture{"OO", "OO"}, 16, 0},
	{draw.Picture{"IIII"}, 0, 4},
	{draw.Picture{"  L", "LLL"}, 10, 3},
}

// drawSample shows the theme, the ghost and the previews, if the area has room.
func (s *Screen) drawSample(c *tui.Canvas, a tui.Area) {
	size := well.Size()
	if a.Rows < size.Rows {
		return
	}
	well.Draw(c, a.X, a.Y, s.edited.Theme, s.edited.Ghost)
	for _, piece := range queue[:s.edited.Previews] {
		piece.Draw(c, a.X+size.Cols+3+piece.x, a.Y+piece.y, s.edited.Theme, false)
	}
}

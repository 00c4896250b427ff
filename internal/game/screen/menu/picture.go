package menu

import (
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/tui"
)

// picture is rows of cells. A piece's letter is a cell of that kind, and in
// lower case a cell of its ghost.
type picture []string

var logo = picture{
	"ZZZ LLL OOO SSS I TTT",
	" Z  L    O  S S I T  ",
	" Z  LL   O  SS  I TTT",
	" Z  L    O  S S I   T",
	" Z  LLL  O  S S I TTT",
}

// skyline stands under the logo.
var skyline = picture{
	"I                    ",
	"IL                  J",
	"IL OO SStttZZ   T   J",
	"ILLOOSS  t  ZZ TTT JJ",
}

// well is the settings' sample of a game.
var well = picture{
	" TTT  ",
	"  T   ",
	"      ",
	"L    J",
	"Lttt J",
	"LLt JJ",
}

// queue is the sample's coming pieces, each with its place beside the well.
var queue = [config.MaxPreviews]struct {
	picture
	x, y int
}{
	{picture{" SS", "SS "}, 0, 0},
	{picture{"ZZ ", " ZZ"}, 8, 0},
	{picture{"OO", "OO"}, 16, 0},
	{picture{"IIII"}, 0, 4},
	{picture{"  L", "LLL"}, 10, 3},
}

func (p picture) size() tui.Size { return tui.Size{Cols: 2 * len(p[0]), Rows: len(p)} }

func (p picture) draw(c *tui.Canvas, x, y int, t draw.Theme, ghost bool) {
	const solids, ghosts = "IOTSZJL", "iotszjl" // in the order of engine.Kind
	for dy, row := range p {
		for dx, letter := range row {
			if i := strings.IndexRune(solids, letter); i >= 0 {
				draw.Cell(c, x+2*dx, y+dy, t, engine.I+engine.Kind(i))
			} else if i := strings.IndexRune(ghosts, letter); i >= 0 && ghost {
				draw.Ghost(c, x+2*dx, y+dy, t, engine.I+engine.Kind(i))
			}
		}
	}
}

package draw

import (
	"testing"

	"github.com/gdamore/tcell/v2"
	"github.com/lucasb-eyer/go-colorful"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/tui"
)

// vision takes linear RGB to what someone sees.
type vision [3][3]float64

// visions has the matrices of Machado, Oliveira and Fernandes (2009) at full severity.
var visions = map[string]vision{
	"usual vision": {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152286, 1.052583, -0.204868}, {0.114503, 0.786281, 0.099216}, {-0.003882, -0.048116, 1.051998}},
	"deuteranopia": {{0.367322, 0.860646, -0.227968}, {0.280085, 0.672501, 0.047413}, {-0.011820, 0.042940, 0.968881}},
	"tritanopia":   {{1.255528, -0.076749, -0.178779}, {-0.078411, 0.930809, 0.147602}, {0.004733, 0.691367, 0.303900}},
}

func (v vision) sees(c tui.Color) colorful.Color {
	red, green, blue := tcell.PaletteColor(int(c - tui.Black)).RGB()
	r, g, b := colorful.Color{R: float64(red) / 255, G: float64(green) / 255, B: float64(blue) / 255}.LinearRgb()
	channel := func(row [3]float64) float64 { return min(max(row[0]*r+row[1]*g+row[2]*b, 0), 1) }
	return colorful.LinearRgb(channel(v[0]), channel(v[1]), channel(v[2]))
}

// The distances are CIEDE2000, in which about 2 is the least difference that can be seen.
func TestColourBlindTheme(t *testing.T) {
	const piecesApart, fromBackground, fromGhost = 15, 20, 10
	for light, background := range map[bool]tui.Color{false: tui.Indexed(16), true: tui.Indexed(231)} {
		d := tui.Display{Colors: 256, Light: light}
		for name, v := range visions {
			check := func(what, other string, a, b tui.Color, least float64) {
				if distance := 100 * v.sees(a).DistanceCIEDE2000(v.sees(b)); distance < least {
					t.Errorf("%s, light %v: %s and %s are %.1f apart, and should be %v", name, light, what, other, distance, least)
				}
			}
			check("the ghost", "the background", ghostFace(&d), background, fromGhost)
			for kind := engine.I; kind <= engine.Garbage; kind++ {
				letter, colour := string(kind.Letter()), Colour(d, config.ColourBlind, kind)
				check(letter, "the background", colour, background, fromBackground)
				check(letter, "the ghost", colour, ghostFace(&d), fromGhost)
				for other := engine.I; other < kind; other++ {
					check(letter, string(other.Letter()), colour, Colour(d, config.ColourBlind, other), piecesApart)
				}
			}
		}
	}
}

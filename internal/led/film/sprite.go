package film

import (
	"image"
	"image/color"
	"math"

	"tetris/internal/led/sim"
)

// The shape of an LED, in the pixels of a PNG.
const (
	ledPitch   = 26
	lensRadius = 8.5
	dieRadius  = 5.5
	glowRadius = 14.0
)

const (
	// An LED is drawn as rings of one colour each. They are few enough for a GIF's palette to hold the
	// colours of several LEDs exactly.
	ringsPerPixel = 2
	rings         = int(glowRadius*ringsPerPixel) + 1
	// glint is the room's reflection in the lens, which counts as one more ring.
	glint = rings

	glowStrength = 0.55
	unlitGrey    = 40
)

// ledSprite draws LEDs of one size.
type ledSprite struct {
	pitch int
	// rings says to which ring each pixel of an LED's square belongs, row by row.
	rings []uint8
	// shades has the colour of each ring, for some of the lights that have been drawn.
	shades map[sim.RGB]*[rings + 1]color.RGBA
}

func newLEDSprite(pitch int) *ledSprite {
	const glintOffset, glintRadius = 4, 1.2
	l := &ledSprite{pitch, make([]uint8, pitch*pitch), map[sim.RGB]*[rings + 1]color.RGBA{}}
	centre, scale := float64(pitch-1)/2, ledPitch/float64(pitch)
	for i := range l.rings {
		dx, dy := (float64(i%pitch)-centre)*scale, (float64(i/pitch)-centre)*scale
		l.rings[i] = uint8(min(int(math.Hypot(dx, dy)*ringsPerPixel), rings-1))
		if math.Hypot(dx+glintOffset, dy+glintOffset) < glintRadius {
			l.rings[i] = uint8(glint)
		}
	}
	return l
}

func (l *ledSprite) paint(img *image.RGBA, corner image.Point, light sim.RGB) {
	shades := l.shadesOf(light)
	for y := range l.pitch {
		for x, ring := range l.rings[y*l.pitch:][:l.pitch] {
			img.SetRGBA(corner.X+x, corner.Y+y, shades[ring])
		}
	}
}

func (l *ledSprite) shadesOf(light sim.RGB) *[rings + 1]color.RGBA {
	const maxKept = 1024
	if shades := l.shades[light]; shades != nil {
		return shades
	}
	if len(l.shades) == maxKept {
		clear(l.shades)
	}
	shades, tinted := new([rings + 1]color.RGBA), Tint(light)
	for ring := range rings {
		shades[ring] = shade(tinted, (float64(ring)+0.5)/ringsPerPixel, 0)
	}
	shades[glint] = shade(tinted, dieRadius, 0.16)
	l.shades[light] = shades
	return shades
}

// shade is the colour at a distance from an LED's centre, with some white reflected there.
func shade(light sim.RGB, distance, reflected float64) color.RGBA {
	inLens := clamp(lensRadius + 0.5 - distance)
	fade := clamp((glowRadius - distance) / (glowRadius - lensRadius))
	glow := glowStrength * fade * fade
	dome := 1 - 0.2*math.Pow(distance/lensRadius, 4)
	// A bright die overexposes towards white.
	brightness := float64(max(light.R, light.G, light.B)) / 255
	white := reflected + 0.6*brightness*brightness*clamp(1-distance*distance/(dieRadius*dieRadius))

	channel := func(kernel, lit uint8) uint8 {
		share := float64(lit) / 255
		outside := mix(float64(kernel), 255, glow*share)
		inside := mix(mix(unlitGrey*(1-brightness/2), 255, share)*dome, 255, white)
		return uint8(mix(outside, inside, inLens) + 0.5)
	}
	return color.RGBA{channel(boardColour.R, light.R), channel(boardColour.G, light.G), channel(boardColour.B, light.B), 255}
}

func clamp(v float64) float64 { return min(max(v, 0), 1) }

func mix(from, to, share float64) float64 { return from + (to-from)*share }

// Tint is the colour that the eye gives an LED's light: red and green dies in
// one lens make amber, where a screen would make lemon.
func Tint(light sim.RGB) sim.RGB {
	if light.R > light.B && light.G > light.B {
		light.G -= (min(light.R, light.G) - light.B) / 3
	}
	return light
}

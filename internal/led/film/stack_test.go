package film

import (
	"image"
	"testing"

	"tetris/internal/led/sim"
)

func TestDisplaysAreStackedAndEachIsKeptUpToDate(t *testing.T) {
	screen, digit := sim.NewLight(sim.Pixels, 50, 10), sim.NewLight(sim.Segments, sim.DigitCols, sim.DigitRows)
	for _, segment := range sim.DigitShape {
		digit.Fitted = append(digit.Fitted, segment != ' ')
	}
	lights := []*sim.Light{screen, digit}
	s := newStack(lights)
	if s.update(lights) {
		t.Error("light that is the same counts as changed")
	}
	digit.Set(0, 1, sim.RGB{R: 255})
	if !s.update(lights) {
		t.Error("a change to the second display goes unseen")
	}
	corner := s.places[1].Min.Add(image.Pt(margin, margin))
	left, right := s.image.RGBAAt(corner.X+5, corner.Y+28), s.image.RGBAAt(corner.X+51, corner.Y+28)
	if s.places[1].Min.Y != s.places[0].Max.Y || left.R < 200 || right.R > 60 {
		t.Errorf("at %v segment F is %v and B is %v", s.places, left, right)
	}
	if newStack(nil).image.Rect.Empty() {
		t.Error("with no display there is no image to save")
	}
}

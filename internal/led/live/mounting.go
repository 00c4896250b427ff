package live

import (
	"slices"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// adjustment is one way in which the player can change how a display is mounted. It changes only what
// is drawn, so a recording still suits the parts as they were given.
type adjustment struct {
	// setting is the wiring's name for what is changed.
	setting string
	key     ownKey
	// value is empty if the view cannot be changed in this way.
	value func(part.View) string
	step  func(*part.Steps)
}

var adjustments = []adjustment{
	{"layout", ownKey{'l', '['}, func(v part.View) string { return v.Layout }, func(s *part.Steps) { s.Layouts++ }},
	{"rotate", ownKey{'o', ']'}, func(v part.View) string { return v.Rotate }, func(s *part.Steps) { s.Turns++ }},
	{"mirror", ownKey{'m', '\\'}, func(v part.View) string { return v.Mirror }, func(s *part.Steps) { s.Flips++ }},
}

// remount takes new views of the board's displays.
func (s *Scene) remount() {
	if len(s.steps) != len(s.running.Displays) {
		s.steps = make([]part.Steps, len(s.running.Displays))
	}
	s.displays, s.spacers, s.layout.needs = nil, nil, needs{}
	for i, steps := range s.steps {
		view := s.running.Views(steps)[i]
		s.displays, s.spacers = append(s.displays, view), append(s.spacers, newBandSpacer(s.options.Board.Bands, view.Light()))
	}
}

func (s *Scene) lights() []*sim.Light {
	lights := make([]*sim.Light, len(s.displays))
	for i, view := range s.displays {
		lights[i] = view.Light()
	}
	return lights
}

// gameDisplays lists the main displays as the wiring has them. They stay the same as the player adjusts them.
func (s *Scene) gameDisplays() []int { return mainDisplays(s.running.Lights()) }

// adjust takes one step for each of some displays. If that reverses left and right in the game, the
// two arrows change places, so that each still moves things the way that it did on the screen.
func (s *Scene) adjust(a adjustment, displays []int) {
	displays = slices.DeleteFunc(slices.Clone(displays), func(i int) bool { return a.value(s.displays[i]) == "" })
	if len(displays) == 0 {
		return
	}
	game := &s.steps[s.gameDisplays()[0]]
	wasReversed := reversesLeftAndRight(*game)
	for _, i := range displays {
		a.step(&s.steps[i])
	}
	s.remount()
	change := a.setting + "=" + a.value(s.displays[displays[0]])
	if reversesLeftAndRight(*game) != wasReversed && (s.keys.has(tui.Left) || s.keys.has(tui.Right)) {
		s.releaseControls()
		s.keys.exchange(tui.Left, tui.Right)
		change += ", and the left and right arrows have changed places"
	}
	s.noteChange(change)
}

func reversesLeftAndRight(steps part.Steps) bool {
	const halfTurn, wholeTurn = 2, 4
	return (steps.Turns%wholeTurn == halfTurn) != (steps.Flips%2 == 1)
}

package live

import (
	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

const noDisplay = "no display"

// stack is a view of each of a board's displays, centred one below another with a row between.
type stack struct {
	tui.Size
	views []view
}

func newStack(views []view) stack {
	if len(views) == 0 {
		return stack{Size: tui.Size{Cols: len(noDisplay), Rows: 1}}
	}
	s := stack{tui.Size{Rows: len(views) - 1}, views}
	for _, v := range views {
		s.Cols, s.Rows = max(s.Cols, v.Cols), s.Rows+v.Rows
	}
	return s
}

// framed is the size with the bezel.
func (s stack) framed() tui.Size { return tui.Size{Cols: s.Cols + 4, Rows: s.Rows + 2} }

func (s stack) draw(c *tui.Canvas, x, y int, lights []*sim.Light) {
	if len(s.views) == 0 {
		c.Text(x, y, noDisplay, ruleStyle(c.Display))
	}
	for i, v := range s.views {
		v.draw(c, x+(s.Cols-v.Cols)/2, y, lights[i])
		y += v.Rows + 1
	}
}

// stacks lists the ways of drawing all the displays, largest first. Each stack shrinks the largest
// display of the stack before it by one size.
func (s *Scene) stacks(d tui.Display) (all []stack) {
	var choices [][]view
	for i, light := range s.lights() {
		switch {
		case light.Emitter == sim.Characters:
			choices = append(choices, characterViews(d, light))
		case light.Emitter == sim.Pixels && light.Gamut == sim.OneColour:
			choices = append(choices, monochromeViews(d, light))
		case light.Emitter == sim.Pixels && s.options.Board.UserWired:
			choices = append(choices, blendedViews(d, light))
		case light.Emitter == sim.Pixels:
			choices = append(choices, screenViews(d, light, s.spacers[i]))
		case light.Emitter == sim.Segments:
			choices = append(choices, digitViews(d, light))
		default:
			choices = append(choices, ledViews(d, light))
		}
	}
	for {
		var chosen []view
		largest, most := -1, 0
		for i, views := range choices {
			chosen = append(chosen, views[0])
			if area := views[0].Cols * views[0].Rows; len(views) > 1 && area > most {
				largest, most = i, area
			}
		}
		all = append(all, newStack(chosen))
		if largest < 0 {
			return all
		}
		choices[largest] = choices[largest][1:]
	}
}

package part

import (
	"cmp"
	"slices"
	"strconv"

	"tetris/internal/led/sim"
)

// Display is anything that gives light.
type Display interface {
	// Light is valid until the next call.
	Light() *sim.Light
}

// Lights returns the light of each display.
func Lights(displays []Display) []*sim.Light {
	lights := make([]*sim.Light, len(displays))
	for i, d := range displays {
		lights[i] = d.Light()
	}
	return lights
}

// QuarterTurn is the step in which displays are rotated, in degrees.
const QuarterTurn = 90

// Steps counts how far a player has stepped on from the layouts, rotations and mirroring that the wiring gives.
type Steps struct{ Layouts, Turns, Flips int }

// View is a display as it looks after some Steps.
type View struct {
	Display
	// Part is the index of the part that lights the display, or NoPart for the row of single LEDs.
	Part int
	// Layout, Rotate and Mirror are the settings that give this view. Each is empty if it cannot be stepped.
	Layout, Rotate, Mirror string
}

// NoPart stands for the index of a part where there is none.
const NoPart = -1

// mount is a display, with the index of the part that lights it, and that part's model if it is a chip.
type mount struct {
	part int
	chip Model
	view func(Steps) View
}

// AddDisplay adds a display below those that are there.
func (h *Hardware) AddDisplay(view func(Steps) View) {
	h.mounts = append(h.mounts, mount{part: h.building, view: view})
}

// Views returns the same light as Displays, after some steps.
func (h *Hardware) Views(steps Steps) (views []View) {
	for _, m := range h.mounts {
		view := m.view(steps)
		view.Part = m.part
		if view.Rotate != "" && view.Light().Emitter != sim.Segments {
			isMirrored := h.parts[m.part].Mirrored != (steps.Flips%2 == 1)
			view.Mirror = either(isMirrored, "yes", "no")
			if isMirrored {
				view.Display = mirrored(view.Display)
			}
		}
		views = append(views, view)
	}
	return views
}

// Fixed is the view of a display that no step changes.
func Fixed(d Display) func(Steps) View { return func(Steps) View { return View{Display: d} } }

// Turnable is the view of a display that is rotated by some degrees, and can be turned further.
func Turnable(d Display, degrees int) func(Steps) View {
	return func(steps Steps) View {
		turned := (degrees + steps.Turns*QuarterTurn) % (4 * QuarterTurn)
		return View{Display: Rotated(d, turned), Rotate: strconv.Itoa(turned)}
	}
}

// displayFunc makes a function a Display.
type displayFunc func() *sim.Light

func (f displayFunc) Light() *sim.Light { return f() }

// Rotated turns a display clockwise by a multiple of QuarterTurn. The display must have a dot at every place.
func Rotated(d Display, degrees int) Display {
	if degrees == 0 {
		return d
	}
	turns, light := degrees/QuarterTurn, new(sim.Light)
	return displayFunc(func() *sim.Light {
		from := d.Light()
		cols, rows := from.Cols, from.Rows
		if turns%2 == 1 {
			cols, rows = rows, cols
		}
		if light.Cols != cols || light.Rows != rows {
			light = sim.NewLight(from.Emitter, cols, rows)
		}
		light.Gamut, light.Background = from.Gamut, from.Background
		// corner is where the top left dot goes. right and down are the steps to its two neighbours.
		to := [...]struct{ corner, right, down int }{
			1: {cols - 1, cols, -1},
			2: {cols*rows - 1, -1, -cols},
			3: {cols * (rows - 1), -cols, 1},
		}[turns]
		for y := range from.Rows {
			for x := range from.Cols {
				light.Dots[to.corner+x*to.right+y*to.down] = from.At(x, y)
			}
		}
		return light
	})
}

// mirrored flips a display left to right. The display must have a dot at every place.
func mirrored(d Display) Display {
	var light sim.Light
	return displayFunc(func() *sim.Light {
		light.CopyFrom(d.Light())
		for row := range slices.Chunk(light.Dots, light.Cols) {
			slices.Reverse(row)
		}
		return &light
	})
}

// coloured gives another colour to a display of red LEDs. The zero colour leaves them red.
func coloured(d Display, colour sim.RGB) Display {
	if cmp.Or(colour, red) == red {
		return d
	}
	var light sim.Light
	return displayFunc(func() *sim.Light {
		light.CopyFrom(d.Light())
		for i, dot := range light.Dots {
			light.Dots[i] = colour.Dimmed(dot.R)
		}
		return &light
	})
}

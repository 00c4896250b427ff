package part

import (
	"fmt"
	"slices"
)

// Folding is how a chain of LEDs is laid out as a matrix.
type Folding struct {
	Width, Height int
	Path          Path
	// Start is the corner that has the first LED.
	Start Corner
}

// Path is the way that a chain runs through a matrix. The zero value is row after row, all in one direction.
type Path struct {
	InColumns bool
	// Snakes is set if every second line runs backwards.
	Snakes bool
}

var paths = []Named[Path]{
	{"rows", Path{}},
	{"snake-rows", Path{Snakes: true}},
	{"columns", Path{InColumns: true}},
	{"snake-columns", Path{InColumns: true, Snakes: true}},
}

// Corner is a corner of a matrix. The zero value is the top left.
type Corner struct{ Right, Bottom bool }

var corners = []Named[Corner]{
	{"top-left", Corner{}},
	{"top-right", Corner{Right: true}},
	{"bottom-left", Corner{Bottom: true}},
	{"bottom-right", Corner{Right: true, Bottom: true}},
}

// Settings returns " KEY=VALUE" for each setting of the wiring grammar that gives the folding.
func (f Folding) Settings() string {
	return fmt.Sprintf(" size=%dx%d layout=%s start=%s", f.Width, f.Height, nameOf(paths, f.Path), nameOf(corners, f.Start))
}

// stepped returns the folding with the path that comes some steps later in paths.
func (f Folding) stepped(steps int) Folding {
	i := slices.IndexFunc(paths, func(p Named[Path]) bool { return p.Value == f.Path })
	f.Path = paths[(i+steps)%len(paths)].Value
	return f
}

// places returns the index of each LED in a picture that runs row by row.
func (f Folding) places() []int {
	length := f.Width
	if f.Path.InColumns {
		length = f.Height
	}
	places := make([]int, f.Width*f.Height)
	for led := range places {
		x, y := led%length, led/length
		if f.Path.Snakes && y%2 == 1 {
			x = length - 1 - x
		}
		if f.Path.InColumns {
			x, y = y, x
		}
		if f.Start.Right {
			x = f.Width - 1 - x
		}
		if f.Start.Bottom {
			y = f.Height - 1 - y
		}
		places[led] = y*f.Width + x
	}
	return places
}

// Arrangements implements Arranger.
func (o *WS2812Options) Arrangements() (all []Arrangement) {
	const narrowest = 4
	add := func(f Folding) {
		all = append(all, Arrangement{&WS2812Options{Folding: f, Order: o.Order}, f.Width, f.Height, f.places()})
	}
	add(o.Folding)
	leds := o.Width * o.Height
	for width := narrowest; width <= leds/narrowest; width++ {
		if leds%width == 0 {
			add(Folding{Width: width, Height: leds / width, Path: Path{Snakes: true}})
			add(Folding{Width: width, Height: leds / width})
		}
	}
	return all
}

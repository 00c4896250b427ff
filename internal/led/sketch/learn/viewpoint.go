package learn

import (
	"image"
	"math"
	"slices"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// frame is a picture of one display, from some time on.
type frame struct {
	at sim.Time
	picture
}

// film has the frames of each display, for a stretch of a run. No frame is like the one before it.
type film [][]frame

// viewpoint is one of the displays, with one guess at how its LEDs are laid out.
type viewpoint struct {
	// display is an index into a film.
	display int
	// arrangement is nil for the layout that the wiring has. from then gives, for each place of the
	// arrangement's picture, the place of the same LED in the wiring's.
	arrangement *part.Arrangement
	from        []int
	// shifts counts the changes that were seen as shifts from here, by the size of the cell that each implies and then by its heading.
	shifts [largestCell][movesDown + 1]int
}

// largestCell is the most LEDs across a game's cell. Under a wrong layout, a piece may seem to leap farther.
const largestCell = 2

// evidence counts the shifts that one falling game could have made. Its cells have one size, and its pieces never rise.
// A wrong layout may join the foot of the field to its top, or show part of it upside down.
func (v *viewpoint) evidence() (most int) {
	for _, counts := range v.shifts {
		ways := counts[movesLeft:]
		slices.Sort(ways) // the rarest is taken to be upwards
		most = max(most, ways[1]+ways[2]+ways[3])
	}
	return most
}

func viewpointsOf(display int, p part.Part) []*viewpoint {
	all := []*viewpoint{{display: display}}
	arranger, ok := p.Options.(part.Arranger)
	if !ok {
		return all
	}
	arrangements := arranger.Arrangements()
	for i := 1; i < len(arrangements); i++ {
		a := &arrangements[i]
		from := make([]int, len(a.Places))
		for led, place := range a.Places {
			from[place] = arrangements[0].Places[led]
		}
		if !slices.IsSorted(from) || a.Cols != arrangements[0].Cols {
			all = append(all, &viewpoint{display: display, arrangement: a, from: from})
		}
	}
	return all
}

// frames returns a film as it looks from the viewpoint.
func (v *viewpoint) frames(f film) []frame {
	if v.arrangement == nil {
		return f[v.display]
	}
	frames := slices.Clone(f[v.display])
	for i := range frames {
		dots := make([]byte, len(v.from))
		for place, from := range v.from {
			dots[place] = frames[i].dots[from]
		}
		frames[i].picture = picture{v.arrangement.Cols, v.arrangement.Rows, dots}
	}
	return frames
}

// timedShift is a shift that ended at a time.
type timedShift struct {
	shift
	at sim.Time
}

// shiftsIn finds the shifts between frames. A frame may be half drawn, so each is compared with a few before it.
func shiftsIn(frames []frame) (shifts []timedShift) {
	const lookBack = 4
	first := 0
	for i := range frames {
		for j := i - 1; j >= max(first, i-lookBack); j-- {
			if s, found := changeBetween(frames[j].picture, frames[i].picture).asShiftBesideScore(); found {
				shifts, first = append(shifts, timedShift{s, frames[i].at}), i
				break
			}
		}
	}
	return shifts
}

// drift is a shape that keeps moving one way by itself, as a piece falls.
type drift struct {
	// timedShift is the first step. Its distance is the size of the game's cells.
	timedShift
	steps  int
	period sim.Time
}

// driftIn returns the run of like steps with which some shifts end.
func driftIn(shifts []timedShift) (d drift) {
	for i, s := range slices.Backward(shifts) {
		switch {
		case d.steps == 0:
		case s.direction == d.direction && s.distance == d.distance && s.area.Inset(-2*d.distance).Overlaps(shifts[i+1].area):
			d.period = max(d.period, shifts[i+1].at-s.at)
		default:
			return d
		}
		d.timedShift = s
		d.steps++
	}
	return d
}

// lengthOf is the size of an area along the drift.
func (d drift) lengthOf(area image.Rectangle) int {
	length := dot(area.Size(), d.direction)
	return max(length, -length)
}

// lane is the strip of a display along which the shape drifts, with a margin of some cells.
func (d drift) lane(margin int) image.Rectangle {
	const far = 1 << 12
	area := d.area.Inset(-margin * d.distance)
	return area.Union(area.Add(d.direction.Mul(far)))
}

// beyond is the lane from two cells past the shape onwards.
func (d drift) beyond() image.Rectangle {
	return d.lane(1).Add(d.direction.Mul(d.lengthOf(d.area) + 2*d.distance))
}

// judge adds a film to the evidence for each viewpoint.
func judge(viewpoints []*viewpoint, f film) {
	for _, v := range viewpoints {
		for _, s := range shiftsIn(v.frames(f)) {
			if s.distance <= largestCell {
				v.shifts[s.distance-1][headings[s.direction]]++
			}
		}
	}
}

// noRival is the lead of a display's only viewpoint.
const noRival = math.MaxInt

// likeliest returns the viewpoint of a display that has the most evidence, and its lead over the next.
// In a tie the earliest viewpoint wins.
func likeliest(viewpoints []*viewpoint, display int) (best *viewpoint, lead int) {
	lead = noRival
	for _, v := range viewpoints {
		if v.display == display && (best == nil || v.evidence() > best.evidence()) {
			best = v
		}
	}
	for _, v := range viewpoints {
		if v.display == display && v != best {
			lead = min(lead, best.evidence()-v.evidence())
		}
	}
	return best, lead
}

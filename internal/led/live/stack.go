package live

import (
	"cmp"
	"slices"

	"tetris/internal/led/sim"
	"tetris/internal/tui"
)

// stack is a view of each of some displays, put together.
type stack struct {
	tui.Size
	places []place
}

// place is where one of the scene's displays is in a stack.
type place struct {
	view
	display int
	x, y    int
}

func area(size tui.Size) int { return size.Cols * size.Rows }

// inColumn centres stacks one below another, with a row between them.
func inColumn(stacks ...stack) (all stack) {
	for _, st := range stacks {
		all.Cols = max(all.Cols, st.Cols)
	}
	for i, st := range stacks {
		all.Rows += min(i, 1)
		all.add(st, (all.Cols-st.Cols)/2, all.Rows)
		all.Rows += st.Rows
	}
	return all
}

// inRow puts stacks side by side, with their tops level.
func inRow(stacks ...stack) (all stack) {
	for i, st := range stacks {
		all.Cols += min(i, 1) * gutter
		all.add(st, all.Cols, 0)
		all.Cols, all.Rows = all.Cols+st.Cols, max(all.Rows, st.Rows)
	}
	return all
}

func (s *stack) add(other stack, x, y int) {
	for _, p := range other.places {
		p.x, p.y = p.x+x, p.y+y
		s.places = append(s.places, p)
	}
}

// mainArea is the cells that the main display has.
func (s stack) mainArea() int {
	if len(s.places) == 0 {
		return 0
	}
	return area(s.places[0].Size)
}

func (s stack) draw(c *tui.Canvas, x, y int, lights []*sim.Light) {
	for _, p := range s.places {
		p.draw(c, x+p.x, y+p.y, lights[p.display])
	}
}

// prominence ranks the kinds of display by how likely a game is to be played on them.
func prominence(l *sim.Light) int {
	const narrowestMatrix = 5
	isMatrix := l.Emitter == sim.LEDs && min(l.Cols, l.Rows) >= narrowestMatrix
	switch {
	case l.Emitter == sim.Pixels && l.Gamut == sim.FullColour:
		return 5
	case isMatrix:
		return 4
	case l.Emitter == sim.Pixels:
		return 3
	case l.Emitter == sim.Characters:
		return 2
	case l.Emitter == sim.Segments:
		return 1
	}
	return 0
}

// mainDisplays lists the most prominent display, with any that are just like it, since those may make one picture.
func mainDisplays(lights []*sim.Light) (indexes []int) {
	compare := func(a, b *sim.Light) int {
		return cmp.Or(prominence(a)-prominence(b), len(a.Dots)-len(b.Dots), a.Cols-b.Cols)
	}
	for i, l := range lights {
		if compare(l, slices.MaxFunc(lights, compare)) == 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// sizing is the sizes at which a display, or all the main displays together, can be drawn, and the size that is being tried.
type sizing struct {
	// stacks are largest first.
	stacks []stack
	chosen int
}

func (z *sizing) stack() stack { return z.stacks[z.chosen] }

func (z *sizing) canShrink() bool { return z.chosen+1 < len(z.stacks) }

func (z *sizing) shrinksLegibly() bool {
	return z.canShrink() && !z.stacks[z.chosen+1].places[0].isCramped
}

// sizings returns the sizing of the main displays, and then that of each other display.
func (s *Scene) sizings(d tui.Display) (all []sizing) {
	lights := s.lights()
	main := mainDisplays(lights)
	stacksOf := func(display int) (stacks []stack) {
		for _, v := range s.views(d, display, lights[display]) {
			stacks = append(stacks, stack{v.Size, []place{{view: v, display: display}}})
		}
		return stacks
	}
	for _, display := range main {
		stacks := stacksOf(display)
		if all == nil {
			all = []sizing{{stacks: stacks}}
			continue
		}
		for i := range all[0].stacks {
			all[0].stacks[i] = inColumn(all[0].stacks[i], stacks[min(i, len(stacks)-1)])
		}
	}
	for display := range lights {
		if !slices.Contains(main, display) {
			all = append(all, sizing{stacks: stacksOf(display)})
		}
	}
	return all
}

// arrange puts the other displays beside or below the main ones. If no way fits, it returns the last that it tried.
func arrange(sizings []sizing, room tui.Size) (st stack, fits bool) {
	main, others := sizings[0].stack(), []stack(nil)
	for _, z := range sizings[1:] {
		others = append(others, z.stack())
	}
	if others == nil {
		return main, room.Holds(main.Size)
	}
	for _, st = range []stack{inRow(main, inColumn(others...)), inColumn(main, inRow(others...)), inColumn(main, inColumn(others...))} {
		if room.Holds(st.Size) {
			return st, true
		}
	}
	return st, false
}

// largestStack makes the main displays as large as some room allows while the others can be read. The
// others then grow into what is left.
func largestStack(sizings []sizing, room tui.Size) (st stack, fits bool) {
	if len(sizings) == 0 {
		return stack{}, true
	}
	sizings = slices.Clone(sizings)
	for i := 1; i < len(sizings); i++ {
		for sizings[i].shrinksLegibly() {
			sizings[i].chosen++
		}
	}
	for st, fits = arrange(sizings, room); !fits; st, fits = arrange(sizings, room) {
		next := nextToShrink(sizings)
		if next == nil {
			return st, false
		}
		next.chosen++
	}
	for i := range sizings {
		for z := &sizings[i]; z.chosen > 0; {
			z.chosen--
			larger, stillFits := arrange(sizings, room)
			if !stillFits || i > 0 && (z.stack().places[0].isEnlarged || 2*area(z.stack().Size) > area(sizings[0].stack().Size)) {
				z.chosen++
				break
			}
			st = larger
		}
	}
	return st, true
}

// nextToShrink chooses the main displays while they stay legible. Then it chooses the largest display,
// counting the main ones as smaller than they are. It returns nil if nothing can shrink.
func nextToShrink(sizings []sizing) (next *sizing) {
	const weightOfOthers = 3
	if sizings[0].shrinksLegibly() {
		return &sizings[0]
	}
	most := 0
	for i := range sizings {
		weight := area(sizings[i].stack().Size)
		if i > 0 {
			weight *= weightOfOthers
		}
		if sizings[i].canShrink() && weight > most {
			next, most = &sizings[i], weight
		}
	}
	return next
}

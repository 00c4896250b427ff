package learn

import (
	"image"
	"slices"
	"strconv"

	"tetris/internal/led/part"
	"tetris/internal/led/sim"
)

// mounting is a way to put a display: turned clockwise by some quarters, and then perhaps mirrored.
type mounting struct {
	quarters int
	mirrored bool
}

var allMountings = [...]mounting{{0, false}, {1, false}, {2, false}, {3, false}, {0, true}, {1, true}, {2, true}, {3, true}}

// mountings has a bit for each of allMountings.
type mountings uint8

const anyUnmirrored, anyMirrored mountings = 0x0F, 0xF0

func (m mounting) bit() mountings {
	m.quarters %= 4
	return 1 << slices.Index(allMountings[:], m)
}

// apply gives the direction in which a direction of the display then points.
func (m mounting) apply(p image.Point) image.Point {
	for range m.quarters {
		p = image.Pt(-p.Y, p.X)
	}
	if m.mirrored {
		p.X = -p.X
	}
	return p
}

// mountDisplays gives each display the layout, rotation and mirroring that have been seen to suit it.
func (l *lesson) mountDisplays(parts []part.Part, r *Report) {
	for display, view := range l.displays {
		p := &parts[view.Part]
		if view.Rotate == "" {
			continue
		}
		var m mounting
		isGame := l.game.viewpoint != nil && l.game.display == display
		if isGame {
			m = l.mountingOfGame(l.game.viewpoint, p.Kind.Name, r)
		} else {
			m = l.mountingByText(&viewpoint{display: display}, p.Kind.Name, r)
		}
		if isGame && l.game.arrangement != nil {
			p.Options = l.game.arrangement.Options
		}
		_ = p.Set("rotate", strconv.Itoa(m.quarters*part.QuarterTurn)) // the view has said that it can be rotated
		p.Mirrored = m.mirrored
		if isGame && m.mirrored {
			l.swapLeftAndRight()
		}
	}
	if l.game.viewpoint != nil && l.displays[l.game.display].Rotate == "" {
		l.takeRolesAsSeen()
	}
}

// convincing is how many characters it takes to be sure of some text, since a snake can bend into one.
const convincing = 3

// mountingByText is for a display on which nothing falls. It leaves the display as it is unless text plainly reads better another way.
func (l *lesson) mountingByText(v *viewpoint, name string, r *Report) (m mounting) {
	text := l.readText(v)
	for _, other := range allMountings {
		if gain := text.count(other.bit(), m.bit()); gain >= convincing && gain > 2*text.count(m.bit(), other.bit()) {
			m = other
		}
	}
	if text.count(m.bit(), 0) >= convincing {
		r.Seen = append(r.Seen, "text reads rightly on the "+name)
	} else {
		r.Defaults = append(r.Defaults, "which way up the "+name+" is")
	}
	return m
}

// mountingOfGame has pieces fall. Text that reads backwards has the display mirrored.
func (l *lesson) mountingOfGame(v *viewpoint, name string, r *Report) (m mounting) {
	for m.apply(l.game.direction) != down {
		m.quarters++
	}
	seen := "pieces fall down the " + name
	switch _, lead := likeliest(l.viewpoints, v.display); {
	case lead == noRival:
	case lead > 0:
		seen += ", and move whole across it"
	default:
		r.Defaults = append(r.Defaults, "the layout of the "+name)
	}
	r.Seen = append(r.Seen, seen)
	// On a narrow display, text may run along its length.
	text := l.readText(v)
	evidence := func(mirrored bool, otherHand mountings) int {
		under := func(quarters int, mirrored bool) mountings { return mounting{m.quarters + quarters, mirrored}.bit() }
		return text.count(under(0, mirrored), under(0, !mirrored)) + text.count(under(1, mirrored)|under(3, mirrored), otherHand)
	}
	forwards, backwards := evidence(false, anyMirrored), evidence(true, anyUnmirrored)
	// LEDs may be wired either way round, but a screen's commands say which way it is.
	isWired := l.displays[v.display].Light().Emitter == sim.LEDs
	m.mirrored = backwards > 2*forwards && (isWired || backwards >= convincing)
	if m.mirrored || forwards > 2*backwards {
		r.Seen = append(r.Seen, "its text reads forwards")
	} else if isWired {
		r.Defaults = append(r.Defaults, "whether the "+name+" is mirrored")
	}
	return m
}

func (l *lesson) swapLeftAndRight() {
	l.renameRoles(map[role]role{movesLeft: movesRight, movesRight: movesLeft})
}

// takeRolesAsSeen names the moves by where they go on a display that cannot be rotated.
func (l *lesson) takeRolesAsSeen() {
	falling := l.game.direction
	names := map[role]role{movesLeft: headings[leftOf(falling)], movesRight: headings[leftOf(falling).Mul(-1)], movesDown: headings[falling]}
	if falling != down {
		names[turns] = drops // so that it gets Space, since Up may be taken
	}
	l.renameRoles(names)
}

func (l *lesson) renameRoles(names map[role]role) {
	for a, r := range l.roles {
		if renamed, found := names[r]; found {
			l.roles[a] = renamed
		}
	}
}

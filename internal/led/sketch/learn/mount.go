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
		v, isGame := l.viewpoints[slices.IndexFunc(l.viewpoints, func(v *viewpoint) bool { return v.display == display })], false
		if l.game.viewpoint != nil && l.game.display == display {
			v, isGame = l.game.viewpoint, true
		}
		if v.arrangement != nil {
			p.Options = v.arrangement.Options
		}
		m := l.mountingOf(v, isGame, p.Kind.Name, r)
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

// mountingOf has pieces fall, or else text stand upright. Text that reads backwards has the display mirrored.
func (l *lesson) mountingOf(v *viewpoint, isGame bool, name string, r *Report) (m mounting) {
	text := l.readText(v)
	if !isGame {
		// It takes a few characters to be sure, since a snake can bend into one.
		const convincing = 3
		under := func(m mounting) int { return text.count(func(other mounting) bool { return other == m }) }
		for way := range 8 {
			if other := (mounting{way % 4, way >= 4}); under(other) >= convincing && under(other) > 2*under(m) {
				m = other
			}
		}
		if under(m) >= convincing {
			r.Seen = append(r.Seen, "text reads rightly on the "+name)
		} else {
			r.Defaults = append(r.Defaults, "which way up the "+name+" is")
		}
		return m
	}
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
	forwards, backwards := text.count(func(m mounting) bool { return !m.mirrored }), text.count(func(m mounting) bool { return m.mirrored })
	m.mirrored = backwards > 2*forwards
	if m.mirrored || forwards > 2*backwards {
		r.Seen = append(r.Seen, "its text reads forwards")
	} else if l.displays[v.display].Light().Emitter == sim.LEDs {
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

package infer

import (
	"cmp"
	"slices"

	"tetris/internal/led/sim"
)

// scan is some lines that take turns to be at one level, too fast for the eye, as the rows of a matrix do.
type scan struct {
	// lines are in the order of their turns.
	lines []int
	high  bool
	// turns has each turn that was seen whole, in order.
	turns []turn
}

// turn is the time from one line of a scan being selected until the next is.
type turn struct {
	line   int
	states []lineState
	// followed is set unless the turn is the last of its glimpse.
	followed bool
}

// activity is how long, and how often, each line of a log is at one level.
type activity struct {
	total       sim.Time
	time        [maxLines]sim.Time
	activations [maxLines]int
	// repeats counts the glimpses in which each line came to the level more than once.
	repeats [maxLines]int
	// dwell is how long each combination of lines was at the level.
	dwell map[lineSet]sim.Time
}

func (l *lineLog) activityAt(high bool) *activity {
	a := &activity{dwell: map[lineSet]sim.Time{}}
	for _, states := range l.glimpses {
		var activations [maxLines]int
		for i := 1; i < len(states); i++ {
			a.dwell[states[i].at(high)] += states[i].lasted
			for line := range states[i].at(high).without(states[i-1].at(high)).all() {
				activations[line]++
			}
		}
		for line, n := range activations {
			a.activations[line] += n
			a.repeats[line] += min(n/2, 1)
		}
	}
	for lines, lasted := range a.dwell {
		a.total += lasted
		for line := range lines.all() {
			a.time[line] += lasted
		}
	}
	return a
}

// overlaps reports whether a line spends much of its time at the level together with any of some others.
func (a *activity) overlaps(line int, others lineSet) bool {
	var shared [maxLines]sim.Time
	for lines, lasted := range a.dwell {
		if lines.has(line) {
			for other := range lines.and(others).all() {
				shared[other] += lasted
			}
		}
	}
	for other := range others.all() {
		if 4*shared[other] > min(a.time[line], a.time[other]) {
			return true
		}
	}
	return false
}

// exclusiveLines returns fast lines of which only one is at the level at a time, and counts their activations.
// It starts from the lines that have the most peers that are active as often and as long, since a scan treats its rows alike.
func (a *activity) exclusiveLines(lineCount, glimpses int) (lines []int, activations int) {
	var candidates []int
	for line := range lineCount {
		if a.repeats[line] > 0 && 5*a.time[line] < 3*a.total {
			candidates = append(candidates, line)
		}
	}
	var peers [maxLines]int
	for _, line := range candidates {
		for _, other := range candidates {
			n, m := a.activations[line], a.activations[other]
			if max(n-m, m-n) <= glimpses+n/50 && 3*min(a.time[line], a.time[other]) > 2*max(a.time[line], a.time[other]) {
				peers[line] += m
			}
		}
	}
	slices.SortStableFunc(candidates, func(x, y int) int { return cmp.Or(peers[y]-peers[x], a.repeats[y]-a.repeats[x]) })
	for ; len(candidates) > 0 && len(lines) < 2; candidates = candidates[1:] { // a buzzer overlaps every line
		lines, activations = nil, 0
		for _, line := range candidates {
			if !a.overlaps(line, setOf(lines)) {
				lines, activations = append(lines, line), activations+a.activations[line]
			}
		}
	}
	return lines, activations
}

// findScan returns the busiest lines that take turns, or nil.
func (l *lineLog) findScan() *scan {
	var best scan
	most := 0
	for _, high := range []bool{false, true} {
		lines, activations := l.activityAt(high).exclusiveLines(len(l.lines), len(l.glimpses))
		if len(lines) > 1 && activations > most {
			best, most = scan{lines: lines, high: high}, activations
		}
	}
	if most == 0 {
		return nil
	}
	for _, states := range l.glimpses {
		best.addTurns(states)
	}
	slices.SortFunc(best.lines, l.bySetUp)
	best.putInOrder()
	return &best
}

func (s *scan) addTurns(states []lineState) {
	members, first := setOf(s.lines), len(s.turns)
	selected, start := -1, 0
	for i := range states {
		active := states[i].at(s.high).and(members)
		if active.count() != 1 || selected >= 0 && active.has(selected) {
			continue
		}
		if start > 0 {
			s.turns = append(s.turns, turn{selected, states[start:i], true})
		}
		selected, start = slices.Collect(active.all())[0], i
	}
	if len(s.turns) > first {
		s.turns[len(s.turns)-1].followed = false
	}
}

// putInOrder sorts the lines by their turns. If the turns run up or down the lines, they start at an end.
// Otherwise they start after the longest turn, which is when the program does its other work.
func (s *scan) putInOrder() {
	var successors [maxLines]tally
	var time [maxLines]sim.Time
	for _, line := range s.lines {
		successors[line] = tally{}
	}
	for i, t := range s.turns {
		if t.followed {
			successors[t.line][s.turns[i+1].line]++
		}
		for _, state := range t.states {
			time[t.line] += state.lasted
		}
	}
	cycleFrom := func(line int) (cycle []int) {
		for !slices.Contains(cycle, line) && len(successors[line]) > 0 {
			cycle, line = append(cycle, line), successors[line].commonest()
		}
		return cycle
	}
	meanTime := func(line int) sim.Time { return time[line] / sim.Time(max(successors[line].sum(), 1)) }
	slowest := slices.MaxFunc(s.lines, func(a, b int) int { return cmp.Compare(meanTime(a), meanTime(b)) })
	descending := slices.Clone(s.lines)
	slices.Reverse(descending)
	switch cycle := cycleFrom(slowest); {
	case len(cycle) < len(s.lines), slices.Equal(cycleFrom(s.lines[0]), s.lines) && len(cycle) > 2:
	case slices.Equal(cycleFrom(descending[0]), descending) && len(cycle) > 2:
		s.lines = descending
	default:
		s.lines = slices.Concat(cycle[1:], cycle[:1])
	}
}

// steadyState returns the levels that lasted longest while the turn's line was selected.
func (s *scan) steadyState(t turn) (steady lineState) {
	for _, state := range t.states {
		if state.at(s.high).has(t.line) && state.lasted > steady.lasted {
			steady = state
		}
	}
	return steady
}

// linesInStep returns the other lines that change during the scan, and do the same in each sweep, as the
// columns of a picture do. A buzzer does not keep step.
func (s *scan) linesInStep(lineCount int) (lines []int) {
	var (
		// previous has the previous turn of each line of the scan, if it was in the same glimpse.
		previous           [maxLines]*turn
		changes, surprises [maxLines]int
		compared           int
	)
	for i := range s.turns {
		t := &s.turns[i]
		if last := previous[t.line]; last != nil {
			compared++
			// The levels at the ends of a turn are enough to tell.
			for _, pair := range [][2]lineState{{t.states[0], last.states[0]}, {t.states[len(t.states)-1], last.states[len(last.states)-1]}} {
				for line := range pair[0].at(true).without(pair[1].at(true)).all() {
					surprises[line]++
				}
			}
		}
		previous[t.line] = t
		if !t.followed {
			previous = [maxLines]*turn{}
		}
	}
	for i := 1; i < len(s.turns); i++ {
		before, after := s.steadyState(s.turns[i-1]), s.turns[i].states
		for line := range lineCount {
			if slices.ContainsFunc(after, func(state lineState) bool { return state.at(true).has(line) != before.at(true).has(line) }) {
				changes[line]++
			}
		}
	}
	for line := range lineCount {
		if !slices.Contains(s.lines, line) && changes[line] > 8*surprises[line] && changes[line] >= 4 && compared > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

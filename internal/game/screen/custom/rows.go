package custom

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// row is one line of the page. step is called with -1 for Left and 1 for Right.
type row struct {
	label, about string
	value        func() string
	step         func(by int)
}

// option is a value that a row offers.
type option[T any] struct {
	label string
	value T
}

// startingModes returns the modes for one player, with marathon first and classic last.
func startingModes() []*mode.Mode {
	modes := slices.DeleteFunc(mode.Builtin.Current(), (*mode.Mode).IsMatch)
	return slices.Concat(modes[1:], modes[:1])
}

func (s *Screen) startFrom(i int) {
	s.start, s.unconfirmed = i, false
	if i == len(startingModes()) {
		s.set(*s.own)
		return
	}
	r := rulefile.Of(startingModes()[i])
	r.Name = rulefile.DefaultName
	s.set(r)
}

func (s *Screen) startRow() row {
	modes := startingModes()
	return row{
		label: "Start from", about: "Any mode, or your own rules as you last changed them.",
		value: func() string {
			title := "your own"
			if s.start < len(modes) {
				title = modes[s.start].Title()
			}
			if s.unconfirmed {
				return fmt.Sprintf("%v, changed", title)
			}
			return title
		},
		step: func(by int) {
			count := len(modes)
			if s.own != nil {
				count++
			}
			s.startFrom(tui.Cycle(s.start, by, count))
		},
	}
}

// choice returns a row that cycles one field through its options. A value from the mode or the file
// that is not among the options shows as "other".
func choice[T any](s *Screen, label, about string, field func(*rulefile.Rules) *T, options ...option[T]) row {
	index := func() int {
		return slices.IndexFunc(options, func(o option[T]) bool { return reflect.DeepEqual(o.value, *field(&s.rules)) })
	}
	return row{
		label: label, about: about,
		value: func() string {
			if i := index(); i >= 0 {
				return options[i].label
			}
			return "other"
		},
		step: func(by int) {
			r := s.rules
			*field(&r) = options[tui.Cycle(index(), by, len(options))].value
			followChange(s.rules, &r)
			s.change(r, index() < 0)
		},
	}
}

// change takes the rules after a row has been changed. leftOtherValue says that the row had a value
// which it does not offer. The rules become the player's own at once, unless that would lose
// something.
func (s *Screen) change(r rulefile.Rules, leftOtherValue bool) {
	fromMode := s.start < len(startingModes())
	loses := leftOtherValue || r.Start != s.rules.Start || len(r.Lengths) != len(s.rules.Lengths)
	s.unconfirmed = s.unconfirmed || s.own != nil && fromMode || s.file.saved != nil && loses
	if s.unconfirmed {
		s.set(r)
	} else {
		s.adopt(r)
	}
}

// followChange adjusts the fields that the page has no row for, so that they suit the change.
func followChange(before rulefile.Rules, r *rulefile.Rules) {
	if r.Width != before.Width {
		r.Start = ""
	}
	if before.Height+before.Hidden == engine.MaxHeight {
		r.Hidden = rulefile.Of(mode.Marathon).Hidden
	}
	r.Hidden = min(r.Hidden, engine.MaxHeight-r.Height)
	if r.Goal != before.Goal {
		r.Lengths = nil
		if r.Rank == mode.ByTime && r.Goal.Lines+r.Goal.Garbage == 0 {
			r.Rank = mode.ByScore
		}
	}
}

func numbers(least, most int) (all []option[int]) {
	for n := least; n <= most; n++ {
		all = append(all, option[int]{strconv.Itoa(n), n})
	}
	return all
}

func onOff() []option[bool] { return []option[bool]{{"off", false}, {"on", true}} }

// named gives labels to the constants of a type, in order.
func named[T ~uint8](labels ...string) (all []option[T]) {
	for i, label := range labels {
		all = append(all, option[T]{label, T(i)})
	}
	return all
}

// times returns an option for each number of milliseconds. Each value is a table of one entry, which
// holds for every level.
func times[Table ~[]play.Time](ms ...play.Time) (all []option[Table]) {
	for _, n := range ms {
		all = append(all, option[Table]{fmt.Sprintf("%d ms", n), Table{n * play.Millisecond}})
	}
	return all
}

func (s *Screen) newRows() []row {
	type rules = rulefile.Rules
	return append([]row{
		s.startRow(),
		choice(s, "Width", "The columns of the field.", func(r *rules) *int { return &r.Width }, numbers(rulefile.MinSide, engine.MaxWidth)...),
		choice(s, "Height", "The rows of the field.", func(r *rules) *int { return &r.Height }, numbers(rulefile.MinSide, rulefile.MaxHeight)...),
		choice(s, "Turning", "SRS has kicks and T-spins. SRS+ has TETR.IO's kicks, for half turns too.",
			func(r *rules) *engine.RotationSystem { return &r.RotationSystem },
			[]option[engine.RotationSystem]{{"course", engine.CourseRotation}, {"SRS", engine.SRS}, {"SRS+", engine.SRSPlus}, {"NES", engine.NESRotation}}...),
		choice(s, "Randomiser", "A bag deals all seven pieces in turn. The NES seldom repeats one.",
			func(r *rules) *engine.Randomizer { return &r.QueueRules.Randomizer }, named[engine.Randomizer]("even", "bag", "NES")...),
		choice(s, "Hold", "Whether a piece can be put aside.", func(r *rules) *bool { return &r.QueueRules.Hold }, onOff()...),
		choice(s, "Previews", "The coming pieces in view.", func(r *rules) *int { return &r.QueueRules.Previews }, numbers(0, engine.MaxPreviews)...),
		choice(s, "Ghost", "Shows where the piece will land.", func(r *rules) *bool { return &r.Ghost }, onOff()...),
		choice(s, "Hard drop", "Whether a piece can be dropped at once.", func(r *rules) *bool { return &r.HardDrop }, onOff()...),
	}, slices.Concat(s.timeRows(), s.goalRows(), s.plusRows())...)
}

func (s *Screen) timeRows() []row {
	type rules = rulefile.Rules
	const ms = play.Millisecond
	gravityOf := func(m *mode.Mode) option[play.ByLevel] {
		return option[play.ByLevel]{fmt.Sprintf("as %v", m.Title()), m.Config.Timing.Gravity}
	}
	nes := mode.NES.Config.Timing
	return []row{
		choice(s, "Gravity", "The time to fall a row. That of a mode shrinks with the level.", func(r *rules) *play.ByLevel { return &r.Timing.Gravity },
			slices.Concat([]option[play.ByLevel]{gravityOf(mode.Marathon), gravityOf(mode.Classic), gravityOf(mode.NES), {"none", play.ByLevel{play.Never}}},
				times[play.ByLevel](1000, 500, 250, 100, 50, 20), []option[play.ByLevel]{{"instant", play.ByLevel{0}}})...),
		choice(s, "Lock delay", "How long a piece rests before it locks.", func(r *rules) *play.ByLevel { return &r.Timing.LockDelay },
			slices.Concat([]option[play.ByLevel]{{"none", nil}}, times[play.ByLevel](100, 250, 500, 1000, 2000),
				[]option[play.ByLevel]{{"for ever", play.ByLevel{play.Never}}, {"as Master", mode.Master.Config.Timing.LockDelay}})...),
		choice(s, "Entry delay", "The wait for the next piece.", func(r *rules) *[]play.Time { return &r.Timing.EntryDelay },
			slices.Concat([]option[[]play.Time]{{"none", nil}}, times[[]play.Time](50, 100, 200, 400), []option[[]play.Time]{{"as NES", nes.EntryDelay}})...),
		choice(s, "Clear delay", "What a clear adds to that.", func(r *rules) *play.Time { return &r.Timing.ClearDelay },
			[]option[play.Time]{{"none", 0}, {"200 ms", 200 * ms}, {"400 ms", 400 * ms}, {"700 ms", 700 * ms}, {"as NES", nes.ClearDelay}}...),
	}
}

func (s *Screen) goalRows() []row {
	goals := []option[play.Goal]{{label: "none"}}
	for _, lines := range [...]int{10, 20, 40, 100, 150, 300} {
		goals = append(goals, option[play.Goal]{fmt.Sprintf("%d lines", lines), play.Goal{Lines: lines}})
	}
	for _, minutes := range [...]play.Time{1, 2, 3, 5} {
		goals = append(goals, option[play.Goal]{fmt.Sprintf("%d min", minutes), play.Goal{Time: minutes * 60 * play.Second}})
	}
	for _, rows := range mode.Dig.Lengths {
		goal := mode.Dig.Config.Goal
		goal.Garbage = rows
		goals = append(goals, option[play.Goal]{fmt.Sprintf("dig %d rows", rows), goal})
	}
	return []row{
		choice(s, "Goal", "What finishes a game.", func(r *rulefile.Rules) *play.Goal { return &r.Goal }, goals...),
		choice(s, "Ranked by", "Each set of rules has a score table of its own.",
			func(r *rulefile.Rules) *mode.Rank { return &r.Rank }, named[mode.Rank](mode.RankNames()...)...),
	}
}

// plusRows has what the plus rules change, besides the turning.
func (s *Screen) plusRows() []row {
	type rules = rulefile.Rules
	return []row{
		choice(s, "Spins", "With all, any piece that a turn leaves wedged in scores as a T-spin does.",
			func(r *rules) *engine.Spins { return &r.Scoring.Spins }, named[engine.Spins]("T only", "all pieces")...),
		choice(s, "Back-to-back", "A growing bonus doubles from the 3rd in a row, and rises at 8, 24 and 67.",
			func(r *rules) *[]int { return &r.Scoring.ChainSteps },
			[]option[[]int]{{"fixed", nil}, {"growing", rulefile.Of(mode.SprintPlus).Scoring.ChainSteps}}...),
		choice(s, "Clutch", "A piece that locks above the field does not end the game if it clears.",
			func(r *rules) *bool { return &r.Clutch }, onOff()...),
	}
}

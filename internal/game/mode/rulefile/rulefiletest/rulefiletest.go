// Package rulefiletest makes rules for tests.
package rulefiletest

import (
	"strings"

	"pgregory.net/rapid"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
)

// AnyMode draws the mode of a random valid rule file.
func AnyMode(t *rapid.T) *mode.Mode {
	return rapid.Custom(func(t *rapid.T) *mode.Mode {
		m, _ := rulefile.Parse(anyRules(t).Format()) // rules that clash are drawn again
		return m
	}).Filter(func(m *mode.Mode) bool { return m != nil }).Draw(t, "mode")
}

func anyRules(t *rapid.T) rulefile.Rules {
	r := rulefile.Of(rapid.SampledFrom(mode.Builtin.Current()).Draw(t, "base"))
	number := func(label string, least, most int) int { return rapid.IntRange(least, most).Draw(t, label) }
	sometimes := func(label string) bool { return number(label, 0, 3) == 3 }
	flip := func(label string, setting *bool) { *setting = *setting != sometimes(label) }
	times := func(label string, least int, ms ...play.Time) (list []play.Time) {
		for _, each := range rapid.SliceOfN(rapid.SampledFrom(ms), least, 3).Draw(t, label) {
			if each != play.Never {
				each *= play.Millisecond
			}
			list = append(list, each)
		}
		return list
	}
	r.Look = rulefile.Look(number("look", 0, 2))
	if !sometimes("same field") {
		r.Width, r.Height = number("width", rulefile.MinSide, engine.MaxWidth), number("height", rulefile.MinSide, rulefile.MaxHeight)
		r.Hidden, r.Start = number("hidden", 0, engine.MaxHeight-r.Height), ""
		if sometimes("start") {
			r.Start = engine.Position("T" + strings.Repeat(".", r.Width-1) + "/." + strings.Repeat("X", r.Width-1))
		}
	}
	r.RotationSystem, r.Turns = engine.RotationSystem(number("turning", 0, int(engine.SRSPlus))), rulefile.Turns(number("turns", 0, 2))
	r.QueueRules.Randomizer, r.QueueRules.Previews = engine.Randomizer(number("randomiser", 0, 2)), number("previews", 0, engine.MaxPreviews)
	for i, setting := range []*bool{
		&r.QueueRules.AnyForm, &r.QueueRules.StepIn, &r.QueueRules.Hold, &r.Ghost, &r.HardDrop, &r.Finesse, &r.Overlap, &r.LockOut, &r.Forgiving,
		&r.Levelling.LateFirst, &r.Scoring.LongestCombo, &r.Clutch,
	} {
		flip(string(rune('a'+i)), setting)
	}
	r.Scoring.Spins = engine.Spins(number("spins", 0, int(engine.AllSpins)))
	r.Scoring.ChainSteps = rapid.SampledFrom([][]int{r.Scoring.ChainSteps, {2}, {2, 2, 3}}).Draw(t, "chain")
	if sometimes("queue") {
		r.Pieces, r.PiecesEnd = engine.Sequence(rapid.StringMatching("[IOTSZJL]{1,12}").Draw(t, "pieces")), sometimes("ends")
	}
	if !sometimes("same timing") {
		timing := &r.Timing
		timing.Gravity, timing.LockDelay = times("gravity", 1, 500, 60, 16, 1, 0, play.Never), times("lock delay", 0, 500, 50, 0, play.Never)
		timing.EntryDelay, timing.ClearDelay = times("entry delay", 0, 100, 400, 0), times("clear delay", 1, 0, 1, 300)[0]
		timing.Handling, timing.FirstWait = play.HandlingRules(number("keys", 0, 2)), times("first wait", 1, 0, 1500)[0]
	}
	r.Levelling.Lines, r.StackRows = number("lines a level", 0, 3), number("stack rows", 0, 2)
	if r.Wins == 0 && !r.Forgiving && sometimes("garbage") {
		r.Goal.Garbage, r.Goal.GarbageShown, r.Lengths = number("rows", 1, 20), number("showing", 0, 4), nil
	}
	return r
}

package rulefile

import (
	"slices"
	"sync"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/tomlfile"
)

// The limits of the field.
const (
	MinSide   = 4
	MaxHeight = engine.MaxHeight - 4
)

// MaxLevels is the longest list of figures by level.
const MaxLevels = 100

const (
	maxWait   = 60 * play.Second
	maxLines  = 100_000
	maxPoints = 1_000_000
	maxAttack = 40

	versusTable = "versus"
)

type setting = tomlfile.Setting[Rules]

// schema lists the settings in the order of the file, which stored rules depend on.
var schema = sync.OnceValue(func() tomlfile.Schema[Rules] {
	return slices.Concat(topSettings(), fieldSettings(), pieceSettings(), timeSettings(), handlingSettings(), levelSettings(),
		scoringSettings(), goalSettings(), topOutSettings(), choiceSettings(), versusSettings())
})

func topSettings() []setting {
	return tomlfile.Table("",
		tomlfile.Version[Rules](version),
		setting{Key: tomlfile.Key{Name: "base"}, Read: func(_ *Rules, v tomlfile.Value) error { _, err := readBase(v); return err }},
		tomlfile.Set("name", "It names the score table, together with a hash of the rules.",
			name(), func(r *Rules) *string { return &r.Name }),
		tomlfile.Set("look", "The screen: \"modern\", \"nes\" or \"course\". The last two are only for rules that\n"+
			"they have the room and the keys for; any others get \"modern\".",
			tomlfile.OneOf[Look]("modern", "course", "nes"), func(r *Rules) *Look { return &r.Look }),
		tomlfile.Set("rank", `What makes a game better: "score", "time", "lines" or "none".`,
			tomlfile.OneOf[mode.Rank](mode.RankNames()...), func(r *Rules) *mode.Rank { return &r.Rank }),
		tomlfile.Set("countdown", "Whether play begins with READY and GO.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Countdown }),
	)
}

func fieldSettings() []setting {
	return tomlfile.Table("field",
		tomlfile.Set("width", "Columns: 4 to 18.",
			tomlfile.Number(MinSide, engine.MaxWidth), func(r *Rules) *int { return &r.Width }),
		tomlfile.Set("height", "Rows in view: 4 to 36.",
			tomlfile.Number(MinSide, MaxHeight), func(r *Rules) *int { return &r.Height }),
		tomlfile.Set("hidden_rows", "Rows above those. Together they are 40 at most.",
			tomlfile.Number(0, engine.MaxHeight-MinSide), func(r *Rules) *int { return &r.Hidden }),
		tomlfile.Set("start", `The rows on the floor at the start, such as ["XX....XXXX", "XXX..XXXXX"].`,
			picture(), func(r *Rules) *engine.Position { return &r.Start }),
	)
}

func pieceSettings() []setting {
	return tomlfile.Table("pieces",
		tomlfile.Set("turning", "The rotation system: \"srs\", \"srs+\" with TETR.IO's kicks, \"nes\" or \"course\".\n"+
			"The last two have no kicks and no three-corner rule.",
			tomlfile.OneOf[engine.RotationSystem]("course", "srs", "nes", "srs+"), func(r *Rules) *engine.RotationSystem { return &r.RotationSystem }),
		tomlfile.Set("turns", `The turns allowed: "clockwise", "both" ways, or "all", with the half turn.`,
			tomlfile.OneOf[Turns]("clockwise", "both", "all"), func(r *Rules) *Turns { return &r.Turns }),
		tomlfile.Set("randomiser", `"bag" deals all seven in turn, "even" any at any time, and "nes" few repeats.`,
			tomlfile.OneOf[engine.Randomizer]("even", "bag", "nes"), func(r *Rules) *engine.Randomizer { return &r.QueueRules.Randomizer }),
		tomlfile.Set("any_form", "Whether a piece arrives turned at random.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.QueueRules.AnyForm }),
		tomlfile.Set("step_in", "Whether it moves down a row as it arrives.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.QueueRules.StepIn }),
		tomlfile.Set("hold", "Whether a piece can be put aside.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.QueueRules.Hold }),
		tomlfile.Set("previews", "Coming pieces in view: 0 to 5.",
			tomlfile.Number(0, engine.MaxPreviews), func(r *Rules) *int { return &r.QueueRules.Previews }),
		tomlfile.Set("ghost", "Whether the place where it will land may be shown.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Ghost }),
		tomlfile.Set("hard_drop", "Whether there is a hard drop.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.HardDrop }),
		tomlfile.Set("queue", `Pieces to deal in place of random ones, such as "TIOL".`,
			sequence(), func(r *Rules) *engine.Sequence { return &r.Pieces }),
		tomlfile.Set("queue_ends", "Whether the game ends with them. If not, they come again.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.PiecesEnd }),
	)
}

func timeSettings() []setting {
	return tomlfile.Table("time",
		tomlfile.Set("gravity_ms", "The time to fall a row at each level; the last serves all higher ones.\n"+
			"0 is at once, and \"never\" not at all.",
			tomlfile.ListOf[play.ByLevel](1, MaxLevels, timeOrNever()), func(r *Rules) *play.ByLevel { return &r.Timing.Gravity }),
		tomlfile.Set("lock_delay_ms", "How long a piece rests before it locks, likewise. With [] it locks\n"+
			"when gravity next finds that it cannot fall.",
			tomlfile.ListOf[play.ByLevel](0, MaxLevels, timeOrNever()), func(r *Rules) *play.ByLevel { return &r.Timing.LockDelay }),
		tomlfile.Set("lock_resets", "How often a move or a turn restarts that delay on one row.",
			tomlfile.Number(0, 1000), func(r *Rules) *int { return &r.Timing.Resets }),
		tomlfile.Set("first_wait_ms", "How long the first piece hangs, unless it is pushed down.",
			milliseconds(maxWait), func(r *Rules) *play.Time { return &r.Timing.FirstWait }),
		tomlfile.Set("entry_delay_ms", "The wait for the next piece, by the row of the lock, from the floor up.",
			tomlfile.ListOf[[]play.Time](0, engine.MaxHeight, milliseconds(maxWait)), func(r *Rules) *[]play.Time { return &r.Timing.EntryDelay }),
		tomlfile.Set("clear_delay_ms", "What a clear adds to that.",
			milliseconds(maxWait), func(r *Rules) *play.Time { return &r.Timing.ClearDelay }),
	)
}

func handlingSettings() []setting {
	return tomlfile.Table("handling",
		tomlfile.Set("rules", "Held keys follow all the settings of the \"player\", only their \"basic\" three,\n"+
			"or the \"console\" ways of the NES, with the three times below.",
			tomlfile.OneOf[play.HandlingRules]("basic", "player", "console"), func(r *Rules) *play.HandlingRules { return &r.Timing.Handling }),
		tomlfile.Set("console_delay_ms", "The wait before a held move repeats.",
			milliseconds(play.MaxDAS), func(r *Rules) *play.Time { return &r.Timing.Fixed.DAS }),
		tomlfile.Set("console_repeat_ms", "The time between its steps.",
			milliseconds(play.MaxARR), func(r *Rules) *play.Time { return &r.Timing.Fixed.ARR }),
		tomlfile.Set("console_soft_drop_ms", "The time for a row of soft drop.",
			milliseconds(play.Second), func(r *Rules) *play.Time { return &r.Timing.Fixed.SoftDrop }),
		tomlfile.Set("finesse", "Whether wasted keys are counted.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Finesse }),
	)
}

func levelSettings() []setting {
	return tomlfile.Table("levels",
		tomlfile.Set("lines", "The lines from one level to the next, or 0 to stay on the first.",
			tomlfile.Number(0, maxLines), func(r *Rules) *int { return &r.Levelling.Lines }),
		tomlfile.Set("late_first", "Whether a high start puts off the first new level, as on the NES.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Levelling.LateFirst }),
		tomlfile.Set("from_zero", "Whether the lowest level is called 0.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Levelling.FromZero }),
	)
}

func scoringSettings() []setting {
	return tomlfile.Table("scoring",
		tomlfile.Set("lines", "Points for one to four lines.",
			byLines(1, 4, maxPoints), func(r *Rules) *[5]int { return &r.Scoring.Lines[engine.NoSpin] }),
		tomlfile.Set("spins", "The pieces that can spin: \"t\", or \"all\". Any other piece that a turn leaves\n"+
			"unable to move left, right or up then scores and attacks as a T-spin does.",
			tomlfile.OneOf[engine.Spins]("t", "all"), func(r *Rules) *engine.Spins { return &r.Scoring.Spins }),
		tomlfile.Set("t_spin", "For a T-spin with no line to three.",
			byLines(0, 3, maxPoints), func(r *Rules) *[5]int { return &r.Scoring.Lines[engine.FullSpin] }),
		tomlfile.Set("mini_t_spin", "For a mini T-spin with no line to two.",
			byLines(0, 2, maxPoints), func(r *Rules) *[5]int { return &r.Scoring.Lines[engine.MiniSpin] }),
		tomlfile.Set("back_to_back_percent", "What back-to-back adds to those.",
			tomlfile.Number(0, 1000), func(r *Rules) *int { return &r.Scoring.BackToBackPercent }),
		tomlfile.Set("back_to_back_chain", "Lengths of a chain of back-to-backs, such as [3, 8]. From each of them on,\n"+
			"that bonus is added once more, and so is the bonus in garbage.",
			chainSteps(), func(r *Rules) *[]int { return &r.Scoring.ChainSteps }),
		tomlfile.Set("perfect_clear", "Added for a perfect clear of one to four lines.",
			byLines(1, 4, maxPoints), func(r *Rules) *[5]int { return &r.Scoring.Perfect }),
		tomlfile.Set("back_to_back_perfect_clear", "Added in its place for four lines back-to-back, unless 0.",
			tomlfile.Number(0, maxPoints), func(r *Rules) *int { return &r.Scoring.PerfectBackToBack }),
		tomlfile.Set("combo", "Added for each piece that cleared just before.",
			tomlfile.Number(0, maxPoints), func(r *Rules) *int { return &r.Scoring.Combo }),
		tomlfile.Set("times", "All that is multiplied by \"one\", the \"level before\" the clear or the \"level after\".\n"+
			"The lowest level counts as 1.",
			tomlfile.OneOf[engine.Multiplier]("one", "level before", "level after"), func(r *Rules) *engine.Multiplier { return &r.Scoring.LevelMultiplier }),
		tomlfile.Set("soft_drop", "Points for each row of a soft drop.",
			tomlfile.Number(0, maxPoints), func(r *Rules) *int { return &r.Scoring.SoftDrop }),
		tomlfile.Set("hard_drop", "Points for each row of a hard drop.",
			tomlfile.Number(0, maxPoints), func(r *Rules) *int { return &r.Scoring.HardDrop }),
		tomlfile.Set("longest_combo", "Whether the longest combo is the score, in place of all points.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Scoring.LongestCombo }),
	)
}

func goalSettings() []setting {
	return tomlfile.Table("goal",
		tomlfile.Set("lines", "Lines to clear, or 0.",
			tomlfile.Number(0, maxLines), func(r *Rules) *int { return &r.Goal.Lines }),
		tomlfile.Set("seconds", "A time limit, or 0.",
			tomlfile.Scaled(24*60*60*play.Second, play.Second), func(r *Rules) *play.Time { return &r.Goal.Time }),
		tomlfile.Set("garbage", "Rows of garbage to dig through, or 0.",
			tomlfile.Number(0, maxLines), func(r *Rules) *int { return &r.Goal.Garbage }),
		tomlfile.Set("garbage_showing", "How many of those are on the field at a time, or 0 for all.",
			tomlfile.Number(0, MaxHeight), func(r *Rules) *int { return &r.Goal.GarbageShown }),
	)
}

func topOutSettings() []setting {
	return tomlfile.Table("top_out",
		tomlfile.Set("overlap", "Whether a new piece may overlap the stack until it locks. If not, that ends the game.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Overlap }),
		tomlfile.Set("lock_out", "Whether a piece that locks wholly above the field ends it.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.LockOut }),
		tomlfile.Set("clutch", "Whether such a piece is spared if it clears a line.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Clutch }),
		tomlfile.Set("stack_rows", "A cell left in so many of the top rows ends it.",
			tomlfile.Number(0, MaxHeight), func(r *Rules) *int { return &r.StackRows }),
		tomlfile.Set("forgiving", "Whether a top-out only sweeps the field, and pieces can be taken back.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.Forgiving }),
	)
}

func choiceSettings() []setting {
	return tomlfile.Table("choices",
		tomlfile.Set("level", "Whether --level and --endless are allowed.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.LevelSelectable }),
		tomlfile.Set("lines", "The goals that --lines may choose.",
			tomlfile.ListOf[[]int](0, 8, tomlfile.Number(1, maxLines)), func(r *Rules) *[]int { return &r.Lengths }),
		tomlfile.Set("fumen", "Whether --fumen is allowed, on a field ten wide.",
			tomlfile.Boolean(), func(r *Rules) *bool { return &r.FromFumen }),
	)
}

func versusSettings() []setting {
	return tomlfile.Table(versusTable,
		tomlfile.Set("wins", "The rounds that win a duel, or 0 for a game of one player.",
			tomlfile.Number(0, 99), func(r *Rules) *int { return &r.Wins }),
		tomlfile.Set("lines", "Rows sent for one to four lines.",
			byLines(1, 4, maxAttack), func(r *Rules) *[5]int { return &r.Attack.Lines[engine.NoSpin] }),
		tomlfile.Set("t_spin", "For a T-spin with one to three.",
			byLines(1, 3, maxAttack), func(r *Rules) *[5]int { return &r.Attack.Lines[engine.FullSpin] }),
		tomlfile.Set("mini_t_spin", "For a mini T-spin with one or two.",
			byLines(1, 2, maxAttack), func(r *Rules) *[5]int { return &r.Attack.Lines[engine.MiniSpin] }),
		tomlfile.Set("perfect_clear", "For a perfect clear, in place of those.",
			tomlfile.Number(0, maxAttack), func(r *Rules) *int { return &r.Attack.Perfect }),
		tomlfile.Set("back_to_back", "Added for back-to-back.",
			tomlfile.Number(0, maxAttack), func(r *Rules) *int { return &r.Attack.BackToBack }),
		tomlfile.Set("combo", "Added by how many pieces cleared just before; the last serves all longer combos.",
			tomlfile.ListOf[[]int](1, MaxLevels, tomlfile.Number(0, maxAttack)), func(r *Rules) *[]int { return &r.Attack.Combo }),
		tomlfile.Set("delay_ms", "How long garbage waits before it can rise.",
			milliseconds(maxWait), func(r *Rules) *play.Time { return &r.Attack.Delay }),
		tomlfile.Set("cap", "The most rows that rise on one lock, or 0 for any number.",
			tomlfile.Number(0, maxAttack), func(r *Rules) *int { return &r.Attack.Cap }),
	)
}

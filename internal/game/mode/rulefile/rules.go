// Package rulefile writes any mode as a TOML file, and makes a mode of such a file.
package rulefile

import (
	"fmt"
	"hash/fnv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

// Rules is all that a file says. Its lists are shared by copies, so they are replaced
// and never changed.
type Rules struct {
	Name      string
	Look      Look
	Rank      mode.Rank
	Countdown bool
	// LevelSelectable, FromFumen and Lengths are as in mode.Mode.
	LevelSelectable, FromFumen bool
	Lengths                    []int

	// Height counts the visible rows, and Hidden those above them.
	Width, Height, Hidden int
	Start                 engine.Position

	RotationSystem  engine.RotationSystem
	Turns           Turns
	QueueRules      engine.QueueRules
	Ghost, HardDrop bool
	Pieces          engine.Sequence
	PiecesEnd       bool

	Timing    play.Timing
	Finesse   bool
	Levelling engine.Levelling
	Scoring   engine.Scoring
	Goal      play.Goal

	Overlap, LockOut, Clutch, Forgiving bool
	// StackRows counts visible rows.
	StackRows int

	// Attack is used only if Wins is not zero.
	Wins   int
	Attack play.Attack
}

// Look is the screen that the rules ask for.
type Look uint8

// The looks.
const (
	ModernLook Look = iota
	CourseLook
	NESLook
)

// Turns says which rotations the player may make.
type Turns uint8

// Each value allows the rotations of the value before it too.
const (
	Clockwise Turns = iota
	BothWays
	HalfToo
)

// Of returns the rules of a mode.
func Of(m *mode.Mode) Rules {
	c, e := &m.Config, m.Config.Rules
	r := Rules{
		Name: string(m.Name), Look: map[mode.Layout]Look{mode.CourseLayout: CourseLook, mode.NESLayout: NESLook}[m.Layout],
		Rank: m.Rank, Countdown: m.Countdown, LevelSelectable: m.LevelSelectable, FromFumen: m.FromFumen, Lengths: m.Lengths,
		Width: e.Width, Height: e.Height - e.Hidden, Hidden: e.Hidden, Start: c.Position,
		RotationSystem: e.RotationSystem, QueueRules: e.Queue, Ghost: !e.NoGhost, HardDrop: !e.NoHardDrop,
		Pieces: c.Setup.Pieces, PiecesEnd: c.Setup.Finite,
		Timing: *c.Timing, Finesse: c.Finesse != nil, Levelling: e.Levelling, Scoring: e.Scoring, Goal: c.Goal,
		Overlap: e.TopOut.Overlap, LockOut: e.TopOut.AllCellsIn > 0, Clutch: e.TopOut.Clutch,
		StackRows: max(e.TopOut.StackIn-e.Hidden, 0), Forgiving: c.Forgiving,
		Wins: m.Wins, Attack: *mode.Versus.Config.Attack,
	}
	switch {
	case e.Allows(engine.Half):
		r.Turns = HalfToo
	case e.Allows(engine.Anticlockwise):
		r.Turns = BothWays
	}
	if c.Attack != nil {
		r.Attack = *c.Attack
	}
	if r.Timing.Handling != play.NESHandling {
		r.Timing.Fixed = mode.NES.Config.Timing.Fixed
	}
	if m.Custom != nil {
		r.Name = m.Label
	}
	return r
}

// Mode returns the mode that the rules describe, or why they cannot be played.
func (r Rules) Mode() (*mode.Mode, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	m := &mode.Mode{
		Name: slug(r.Name), Label: r.Name, Version: 1, About: "Your own rules", Rank: r.Rank, Config: r.config(),
		Countdown: r.Countdown, LevelSelectable: r.LevelSelectable, FromFumen: r.FromFumen && r.Width == fumenWidth, Wins: r.Wins, Custom: new(mode.Custom),
	}
	if m.Length() > 0 {
		m.Lengths = r.Lengths
	}
	switch {
	case m.IsMatch():
		m.Layout = mode.VersusLayout
	case r.Look == NESLook && !r.QueueRules.Hold && r.QueueRules.Previews <= 1 && r.Goal.Time == 0 && r.Goal.Garbage == 0:
		m.Layout = mode.NESLayout
	case r.Look == CourseLook && r.fitsCourseScreen():
		m.Layout, m.Keys = mode.CourseLayout, mode.CourseKeys
	}
	// Read back from the mode, so that rules which play alike are stored alike.
	stored := Of(m)
	m.Custom.Lines = stored.differences()
	stored.Name = ""
	hash := fnv.New32a()
	hash.Write([]byte(strings.Join(stored.differences(), "\n")))
	m.Custom.Hash = fmt.Sprintf("%08x", hash.Sum32())
	return m, nil
}

const fumenWidth = 10

// fitsCourseScreen reports whether that screen and its keys are enough to play by.
func (r Rules) fitsCourseScreen() bool {
	course := Of(mode.Classic)
	return r.Width == course.Width && r.Height == course.Height && r.Hidden == course.Hidden && r.Turns == course.Turns &&
		!r.QueueRules.Hold && r.QueueRules.Previews == course.QueueRules.Previews && r.Goal == course.Goal && r.Rank == course.Rank &&
		r.HardDrop && !r.Forgiving && !r.Countdown && !r.PiecesEnd
}

func (r Rules) engineRules() *engine.Rules {
	e := &engine.Rules{
		Width: r.Width, Height: r.Height + r.Hidden, Hidden: r.Hidden, RotationSystem: r.RotationSystem,
		ClockwiseOnly: r.Turns == Clockwise, NoHalfTurn: r.Turns == BothWays, NoHardDrop: !r.HardDrop, NoGhost: !r.Ghost,
		Queue: r.QueueRules, Levelling: r.Levelling, Scoring: r.Scoring,
		TopOut: engine.TopOut{Blocked: !r.Overlap, Overlap: r.Overlap},
	}
	if r.LockOut && r.Hidden > 0 {
		e.TopOut.AllCellsIn, e.TopOut.Clutch = r.Hidden, r.Clutch
	}
	if r.StackRows > 0 {
		e.TopOut.StackIn = r.Hidden + r.StackRows
	}
	return e.SetShapes()
}

func (r Rules) config() play.Config {
	c := play.Config{
		Rules: r.engineRules(), Timing: &r.Timing, Goal: r.Goal, Position: r.Start, Forgiving: r.Forgiving,
		Setup: engine.Setup{Pieces: r.Pieces, Finite: r.PiecesEnd},
	}
	if r.Timing.Handling != play.NESHandling {
		c.Timing.Fixed = play.FixedHandling{}
	}
	if r.Finesse && !r.QueueRules.AnyForm { // the fewest keys are known only from the first form
		c.Finesse = play.NewFinesse(c.Rules)
	}
	if r.Wins > 0 {
		c.Attack = &r.Attack
	}
	return c
}

// slug makes a name fit for a table and a file.
func slug(name string) mode.Name {
	words := strings.FieldsFunc(strings.ToLower(name), func(c rune) bool {
		return (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '_'
	})
	if len(words) == 0 {
		return DefaultName
	}
	return mode.Name(strings.Join(words, "-"))
}

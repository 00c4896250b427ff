package review

import (
	"math/bits"

	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/movegen"
)

// Line is some pieces that are placed one after another.
type Line []Step

func (l Line) last() *Step { return &l[len(l)-1] }

func (l Line) upTo(length int) Line { return l[:min(len(l), length)] }

// Step is one piece of a line.
type Step struct {
	// Game is just before the piece locks. What was in the field when the line began is engine.Garbage there.
	Game engine.Game
	movegen.Choice
	Clear engine.Clear
	// NewHoles are the cells of Game's field that the line has covered so far.
	NewHoles engine.Field
	Tally
}

// Tally is how a line stands once a piece has locked.
type Tally struct {
	// Lines and Garbage count the rows cleared since the line began, and those among them that the goal counts.
	Lines, Garbage int
	// Holes counts all the covered cells, and newHoles those that were open when the line began.
	Holes, newHoles int
	height          int
	// well is the most rows that an upright I would clear.
	well int
	// Combo counts the latest pieces in a row that have cleared a line.
	Combo               int
	ToppedOut, Finished bool
}

func (t *Tally) ends() bool { return t.ToppedOut || t.Finished }

// position is a line that is being played out. It is a plain value.
type position struct {
	game engine.Game
	// seen is what the player could see when the line began, less the previews that have been used.
	seen     bot.Situation
	oldHoles engine.Field
	tally    Tally
}

func startOf(g *engine.Game, s *bot.Situation) position {
	p := position{game: *g, seen: *s, oldHoles: holesIn(g.Rules, g.Field)}
	for y, row := range g.Field {
		for ; row != 0; row &= row - 1 {
			p.game.SetLocked(bits.TrailingZeros32(row), y, engine.Garbage)
		}
	}
	return p
}

// follow returns the line that the player took. It stops where garbage rose, or a move was taken back.
func (p position) follow(placements []placement) (line Line) {
	for i := range placements {
		next := &placements[i]
		if next.before.Game.Field != p.game.Field || p.tally.ends() {
			break
		}
		step, ok := p.place(next.choice)
		if !ok {
			break
		}
		line = append(line, step)
	}
	return line
}

// playOut returns the line that the bot would take from a first move. It stops at a piece that the player could not see.
func (p position) playOut(planner *bot.Planner, choice movegen.Choice, length int) (line Line) {
	for len(line) < length {
		step, ok := p.place(choice)
		if !ok {
			break
		}
		line = append(line, step)
		if p.tally.ends() || p.seen.Previews < 0 || len(line) == length {
			break
		}
		s := bot.See(&p.game, p.seen.Motion)
		s.Previews = min(s.Previews, p.seen.Previews)
		s.Incoming, s.LinesToGo, s.Garbage, s.MoreGarbage = p.seen.Incoming, p.seen.LinesToGo, p.seen.Garbage, p.seen.MoreGarbage
		choice, _ = planner.Choose(&s) // if every move loses, the line shows one that does
	}
	return line
}

// place locks a piece and brings in the next. It reports false if the piece is not to be had.
func (p *position) place(c movegen.Choice) (step Step, ok bool) {
	g, r := &p.game, p.game.Rules
	if c.Hold && g.Held == engine.None {
		p.seen.Previews--
	}
	if c.Hold && !g.Hold() || g.Piece.Kind != c.Piece.Kind || !r.Fits(&g.Field, c.Piece) {
		return step, false
	}
	g.Piece = c.Piece
	step = Step{Game: *g, Choice: c}
	// The game cannot tell the spin, since the piece has not been turned into its place.
	streak := g.Streak
	rows := g.Lock().Rows
	step.Clear = r.ScoreClear(&g.Field, rows, c.Spin, &streak)
	g.Streak = streak
	g.Spawn()
	p.seen.Previews--
	p.countClear(step.Clear)
	step.NewHoles = p.countHoles(rows)
	p.tally.height, p.tally.well = r.Height-r.Top(&g.Field), deepestWell(r, &g.Field)
	p.tally.ToppedOut = g.Over && !g.OutOfPieces && !p.tally.Finished
	step.Tally = p.tally
	return step, true
}

func (p *position) countClear(c engine.Clear) {
	t, s := &p.tally, &p.seen
	garbage := (c.Rows >> (p.game.Rules.Height - s.Garbage)).Count()
	t.Lines, t.Garbage, t.Combo = t.Lines+c.Lines, t.Garbage+garbage, p.game.Streak.Clears
	t.Finished = garbage > 0 && garbage == s.Garbage && !s.MoreGarbage || s.LinesToGo > 0 && c.Lines >= s.LinesToGo
	s.Garbage, s.LinesToGo = s.Garbage-garbage, max(s.LinesToGo-c.Lines, 0)
}

// countHoles follows a lock, and returns the new holes where they were before the cleared rows went.
func (p *position) countHoles(cleared engine.RowSet) (fresh engine.Field) {
	r := p.game.Rules
	holes, old := holesIn(r, p.game.Field), p.oldHoles
	p.oldHoles, p.tally.Holes, p.tally.newHoles = engine.Field{}, 0, 0
	for before, after := r.Height-1, r.Height-1; before >= 0; before-- {
		if cleared.Has(before) {
			continue
		}
		p.oldHoles[after], fresh[before] = old[before]&holes[after], holes[after]&^old[before]
		p.tally.Holes += bits.OnesCount32(holes[after])
		p.tally.newHoles += bits.OnesCount32(fresh[before])
		after--
	}
	return fresh
}

// holesIn returns the empty cells that have a filled one somewhere above.
func holesIn(r *engine.Rules, f engine.Field) (holes engine.Field) {
	var covered uint32
	for y, row := range f[:r.Height] {
		holes[y], covered = covered&^row, covered|row
	}
	return holes
}

// deepestWell returns the most rows that an upright I would clear.
func deepestWell(r *engine.Rules, f *engine.Field) (deepest int) {
	for x := range r.Width {
		floor := 0
		for floor < r.Height && f[floor]>>x&1 == 0 {
			floor++
		}
		ready := 0
		for _, row := range f[max(floor-4, 0):floor] {
			if row|1<<x == r.FullRow() {
				ready++
			}
		}
		deepest = max(deepest, ready)
	}
	return deepest
}

// Package play adds time to the engine: gravity, lock delay, key repeat and goals.
//
// There is no frame tick. A Player knows when its next event is due, and runs
// each event at exactly that time however late it is asked, so a game depends
// only on its seed and its timed actions.
package play

import "tetris/internal/engine"

// Config is everything that decides a game apart from the player's actions.
type Config struct {
	Rules    *engine.Rules
	Setup    engine.Setup
	Timing   *Timing
	Handling Handling
	Goal     Goal
	// Position is on the field at the start.
	Position engine.Position
	// Forgiving allows Undo, and empties the field in place of a top-out.
	Forgiving bool
	// Attack, unless nil, makes clears send garbage to an opponent.
	Attack *Attack
	// Finesse, unless nil, is the table against which finesse faults are counted.
	Finesse *Finesse
}

// Outcome is whether a game has ended, and how.
type Outcome uint8

// The outcomes.
const (
	Playing Outcome = iota
	ToppedOut
	// Finished means that the goal was reached, or its time is up.
	Finished
	// OutOfPieces means that a finite queue has ended first.
	OutOfPieces
	Forfeited
)

// Lock is one piece coming to rest.
type Lock struct {
	engine.Clear
	Piece engine.Piece
	At    Time
	// Dropped is set if a hard drop locked it, and Fell counts the rows of that drop.
	Dropped bool
	Fell    int8
	// Faults counts the finesse faults made with it.
	Faults uint8
}

// Player is one field under the clock. Like engine.Game it is a plain value.
type Player struct {
	Game    engine.Game
	Outcome Outcome
	Stats   Stats
	// Waste says where the finesse faults were made.
	Waste Waste
	// Last is the latest lock.
	Last Lock
	// GarbageLeft counts the goal's rows that are not yet cleared.
	GarbageLeft int
	// ProgressAt is when Progress last rose.
	ProgressAt Time

	config Config
	now    Time
	fall   fallState
	entry  entry
	dig    dig
	keys   heldKeys
	// presses counts the move and turn keys pressed for this piece, for finesse.
	presses int
	history *history
	garbage garbageQueue
	events  events
}

// New starts a game at time 0.
func New(c Config) Player {
	c.Handling = c.Timing.handling(c.Handling)
	p := Player{Game: engine.Prepare(c.Rules, c.Setup), config: c, GarbageLeft: c.Goal.Garbage}
	p.garbage.holes = engine.Random(^c.Setup.Seed)
	p.dig.hole = p.garbage.holes.Below(c.Rules.Width)
	p.keys.uncharged = c.Handling.DAS
	p.Game.Load(c.Position)
	p.spawn()
	p.fall.fellAt = c.Timing.FirstWait
	p.Advance(0)
	return p
}

// Config returns what the game was started with.
func (p *Player) Config() *Config { return &p.config }

// Now is the time that the game has reached. It stops when the game ends.
func (p *Player) Now() Time { return p.now }

// Ended reports whether the game is over.
func (p *Player) Ended() bool { return p.Outcome != Playing }

// Halt ends the game as won at t, without running what is due then.
func (p *Player) Halt(t Time) { p.now, p.Outcome = t, Finished }

// Progress counts the lines, or the rows of garbage, cleared towards the goal.
func (p *Player) Progress() int {
	return min(p.Game.Lines, p.config.Goal.Lines) + p.config.Goal.Garbage - p.GarbageLeft
}

// ToGo counts the lines, or the rows of garbage, that are left of the goal.
func (p *Player) ToGo() int { return p.config.Goal.Lines + p.config.Goal.Garbage - p.Progress() }

// Deadline is the time of the next event, or Never.
func (p *Player) Deadline() Time {
	if p.Ended() {
		return Never
	}
	return min(p.timeLimit(), p.entryDue(), p.gravityDue(), p.autoShiftDue())
}

func (p *Player) timeLimit() Time {
	if p.config.Goal.Time == 0 {
		return Never
	}
	return p.config.Goal.Time
}

// Advance runs everything that is due up to and including t.
func (p *Player) Advance(t Time) {
	for due := p.Deadline(); due <= t && due != Never; due = p.Deadline() {
		p.now = due
		switch due {
		case p.timeLimit():
			p.Outcome = Finished
		case p.entryDue():
			p.spawn()
		case p.gravityDue(): // before auto shift, so that at 20G a piece falls into the first gap
			p.fallOrLock()
		default:
			p.autoShift()
		}
	}
	if !p.Ended() {
		p.now = max(p.now, t)
	}
}

// Apply advances to t and then acts.
func (p *Player) Apply(t Time, a Action) {
	p.Advance(t)
	if p.Ended() {
		return
	}
	if p.ChargesDAS(a) {
		p.charge()
	} else {
		p.countKey(a)
		p.act(a)
	}
	p.Advance(t)
}

func (p *Player) act(a Action) {
	switch a {
	case Left, Right, Down:
		p.step(a)
	case PressLeft, PressRight, PressDown:
		p.press(a - PressLeft)
	case ReleaseLeft, ReleaseRight, ReleaseDown:
		p.release(a - ReleaseLeft)
	case TurnClockwise:
		p.turn(engine.Clockwise)
	case TurnAnticlockwise:
		p.turn(engine.Anticlockwise)
	case TurnHalf:
		p.turn(engine.Half)
	case Drop:
		if from := p.Game.Piece.Y; !p.BetweenPieces() && p.config.Allows(Drop) {
			p.Game.Drop()
			p.lock(Lock{Dropped: true, Fell: p.Game.Piece.Y - from})
		}
	case Hold:
		if piece := p.Game.Piece; p.Game.Hold() {
			p.saveCharge()
			p.addEvent(Event{Kind: Held, Lock: Lock{Piece: piece}})
			p.afterSpawn()
		}
	case Undo:
		if !p.BetweenPieces() {
			p.undo()
		}
	case Forfeit:
		p.Outcome = Forfeited
	}
}

func (p *Player) step(tap Action) {
	switch {
	case tap == Down && p.Game.SoftDrop():
		p.afterFall()
	case tap == Down && p.nesHandling() && !p.BetweenPieces():
		p.lock(Lock{})
	case tap != Down && p.Game.Move(directionOf(tap), 0):
		p.afterMove()
	}
}

func (p *Player) turn(t engine.Turn) {
	if p.Game.Rules.Allows(t) && p.Game.Turn(t) {
		p.cutDAS()
		p.afterMove()
	}
}

// lock locks the piece in play. The argument has only Dropped and Fell filled in.
func (p *Player) lock(how Lock) {
	g, goal := &p.Game, &p.config.Goal
	how.Faults = p.countFinesseFaults()
	event, level, progress := Event{Kind: Locked, Cleared: fullRows(g)}, g.Level(), p.Progress()
	how.Piece, how.At = g.Piece, p.now
	how.Clear = g.Lock()
	p.Last, event.Lock = how, how
	if g.Level() > level {
		event.NewLevel = g.ShownLevel()
	}
	p.addEvent(event)
	p.Stats.add(how.Piece.Kind, how.Clear)
	p.countDug(p.Last.Rows)
	if p.Progress() > progress {
		p.ProgressAt = p.now
	}
	if whole := goal.Lines + goal.Garbage; whole > 0 && p.Progress() == whole {
		p.Outcome = Finished
		return
	}
	p.exchangeGarbage()
	p.awaitPiece()
}

// Package play adds time to the engine.
//
// There is no frame tick. A Player knows when its next event is due, and runs
// each event at exactly that time however late it is asked, so a game depends
// only on its seed and its timed actions.
package play

import "tetris/internal/engine"

// Config is everything that decides a game apart from the player's actions.
type Config struct {
	Rules  *engine.Rules
	Setup  engine.Setup
	Timing *Timing
}

// Player is one field under the clock. Like engine.Game it is a plain value.
type Player struct {
	Game engine.Game

	timing *Timing
	now    Time
	fallAt Time
}

// New starts a game at time 0.
func New(c Config) Player {
	p := Player{Game: engine.NewGame(c.Rules, c.Setup), timing: c.Timing}
	p.restartFall()
	return p
}

// Now is the time that the game has reached. It stops when the game ends.
func (p *Player) Now() Time { return p.now }

// Ended reports whether the game is over.
func (p *Player) Ended() bool { return p.Game.Over }

// Deadline is the time of the next event, or Never.
func (p *Player) Deadline() Time {
	if p.Ended() {
		return Never
	}
	return p.fallAt
}

// Advance runs everything that is due up to and including t.
func (p *Player) Advance(t Time) {
	for !p.Ended() && p.fallAt <= t {
		p.now = p.fallAt
		p.fall()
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
	switch a {
	case Left:
		p.Game.Move(-1, 0)
	case Right:
		p.Game.Move(1, 0)
	case Down:
		if p.Game.Move(0, 1) {
			p.restartFall()
		}
	case Drop:
		p.Game.Drop()
		p.lock()
	case TurnClockwise:
		p.Game.Turn(engine.Clockwise)
	}
}

func (p *Player) fall() {
	if p.Game.Move(0, 1) {
		p.restartFall()
	} else {
		p.lock()
	}
}

func (p *Player) lock() {
	p.Game.Lock()
	p.Game.Spawn()
	p.restartFall()
}

func (p *Player) restartFall() { p.fallAt = p.now + p.timing.Gravity.At(p.Game.Level()) }

// Package autoplay seats the bot in games: live ones, whole series without a screen,
// and recorded ones that it reviews.
package autoplay

import (
	"tetris/internal/game/bot"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Crew is the bots in one game. Its zero value has none.
type Crew struct {
	// Background, unless nil, runs think on another goroutine, and then done on
	// the crew's own.
	Background func(think, done func())

	seats [2]seat
}

type seat struct {
	pilot *bot.Pilot
	// turn is the piece that the pilot has looked at.
	turn     turn
	thinking bool
}

// turn tells one piece of a match from another.
type turn struct {
	round play.Time
	// number counts from 1.
	number int
}

// Seat has a bot play in a seat.
func (c *Crew) Seat(n int, skill bot.Skill) { c.seats[n] = seat{pilot: bot.NewPilot(skill)} }

// Level returns the skill of a versus opponent.
func Level(level int) bot.Skill { return bot.Level(level, mode.Versus.Config.Attack) }

// Best returns the bot's best way to play a mode.
func Best(m *mode.Mode) bot.Skill {
	skill := Level(mode.MaxBot)
	// Large clears are worth nothing against the clock, or at ten points a line.
	if m.Rank == mode.ByTime || m.Rank == mode.ByLines || !m.Config.Rules.Dealing.Hold {
		beam := skill.Beam
		if skill.Style = bot.Careful(); m.Config.Rules.Dealing.Hold {
			skill.Beam = beam
		}
	}
	return skill
}

// Play runs the game to t, passing the bots' keys to do. It returns how far it got,
// which is less than t while a bot whose key is due is still thinking: the game then
// waits, so that it is the same on a slow machine as on a fast one.
func (c *Crew) Play(s *match.State, t play.Time, do func(replay.Event)) play.Time {
	for !s.Ended() && (c.seats[0].pilot != nil || c.seats[1].pilot != nil) {
		c.look(s)
		due, n := c.next(s)
		switch deadline := s.Deadline(); {
		case min(due, deadline) > t:
			return t
		case deadline <= due:
			s.Advance(deadline)
		case c.seats[n].thinking:
			return due
		default:
			s.Advance(due)
			do(replay.Event{At: due, Seat: uint8(n), Action: c.seats[n].pilot.Next(&s.Players[n])})
		}
	}
	return t
}

// Rejoin brings the bots back to where a recorded game stops, in mid-piece, so that it
// goes on as if it had never been left. It has them play their last piece again.
func (c *Crew) Rejoin(past *replay.Replay) {
	background := c.Background
	c.Background = nil
	defer func() { c.Background = background }()

	isBot := func(e replay.Event) bool { return c.seats[e.Seat].pilot != nil }
	settled := 0
	for i, e := range past.Events {
		if isBot(e) && e.Action == play.Drop {
			settled = i + 1
		}
	}
	s := match.Start(past.Game)
	apply := func(e replay.Event) { s.Apply(e) }
	for i, e := range past.Events {
		if i >= settled {
			c.Play(&s, e.At, apply)
		}
		if i < settled || !isBot(e) {
			apply(e)
		}
	}
	c.Play(&s, past.End, apply)
}

// look starts the thinking for each bot that has a new piece.
func (c *Crew) look(s *match.State) {
	for n := range c.seats {
		seat, player := &c.seats[n], &s.Players[n]
		now := turn{s.Rounds.Began, player.Stats.Pieces + 1}
		if seat.pilot == nil || seat.thinking || seat.turn == now || player.Ended() {
			continue
		}
		seat.turn = now
		if seat.pilot.Begin(player); c.Background == nil {
			seat.pilot.Think()
		} else {
			seat.thinking = true
			c.Background(seat.pilot.Think, func() { seat.thinking = false })
		}
	}
}

// next returns the earliest key that a bot has due, and its seat.
func (c *Crew) next(s *match.State) (due play.Time, n int) {
	due = play.Never
	for i := range c.seats {
		// A bot still thinking about a round that is over holds up the next at its start.
		if pilot := c.seats[i].pilot; pilot != nil && !s.Players[i].Ended() {
			if at := max(c.seats[i].turn.round+pilot.Due, s.Millis()); at < due {
				due, n = at, i
			}
		}
	}
	return due, n
}

// Deadline is when Play next has a key to press, or play.Never while that waits
// for a thought.
func (c *Crew) Deadline(s *match.State) play.Time {
	due, n := c.next(s)
	if c.seats[n].thinking {
		return play.Never
	}
	return due
}

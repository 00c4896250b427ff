// Package autoplay seats the bot in games: live ones, and whole series without a screen.
package autoplay

import (
	"cmp"
	"context"

	"tetris/internal/background"
	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

// Level returns the skill of an opponent in a match, or in a mode of one seat, the
// skill that it would have in versus.
func Level(m *mode.Mode, level int) bot.Skill {
	skill := bot.Level(level, cmp.Or(m.Config.Attack, mode.Versus.Config.Attack))
	skill.AlwaysAttack = m.Config.Attack != nil
	return skill
}

// Best returns the bot's best way to play a mode.
func Best(m *mode.Mode) bot.Skill {
	skill, r := Level(m, mode.MaxBot), m.Config.Rules
	// Large clears are worth nothing against the clock, or at ten points a line.
	points := r.Scoring.Lines[engine.NoSpin]
	if m.Rank == mode.ByTime || m.Rank == mode.ByLines || m.IsRace() || points[4] <= 4*points[1] && !m.IsMatch() || r.Scoring.LongestCombo {
		beam := skill.Beam
		skill.Style = bot.SurvivalStyle()
		skill.Combo = r.Scoring.LongestCombo
		if r.Queue.Hold {
			skill.Beam = beam
		}
	}
	return skill
}

// inSeat varies the style and the speed of each bot in a match. All bots are dealt
// the same pieces, and would otherwise make the same moves.
func inSeat(seat int, skill bot.Skill) bot.Skill {
	if beyond := seat + 1 - mode.MinMatchSeats; beyond > 0 {
		skill.Noise += int32(100 + beyond)
		skill.Think += skill.Think * play.Time(beyond) / 50
	}
	return skill
}

// Bot is a match.Source that plays through the same actions as a person.
type Bot struct {
	// Go, unless nil, runs the bot's thinking in the background.
	Go func(background.Work) context.CancelFunc

	pilot *bot.Pilot
	// piece is the piece that the pilot last planned for.
	piece    pieceID
	thinking bool
}

// pieceID tells one piece of a match from another.
type pieceID struct {
	round play.Time
	// number counts from 1.
	number int
}

// NewBot returns a bot of some skill.
func NewBot(skill bot.Skill) *Bot { return &Bot{pilot: bot.NewPilot(skill)} }

// Due implements match.Source. It starts the thinking when there is a new piece.
func (b *Bot) Due(s *match.State, seat int) (at play.Time, ready bool) {
	player := &s.Seats[seat].Player
	if player.Ended() || player.BetweenPieces() {
		return play.Never, true
	}
	if piece := (pieceID{s.Round.Began, player.Stats.Pieces + 1}); piece != b.piece && !b.thinking {
		b.piece = piece
		b.pilot.Begin(player)
		b.think()
	}
	if b.pilot.Due == play.Never {
		return play.Never, true
	}
	// A bot still thinking about a round that is over holds up the next at its start.
	return max(b.piece.round+b.pilot.Due, s.Millis()), !b.thinking
}

func (b *Bot) think() {
	if b.Go == nil {
		b.pilot.Think()
		return
	}
	b.thinking = true
	b.Go(func(ctx context.Context) func() {
		background.WithCPUSlot(ctx, b.pilot.Think)
		return func() { b.thinking = false }
	})
}

// Next implements match.Source.
func (b *Bot) Next(s *match.State, seat int) replay.Event {
	return replay.Event{Action: b.pilot.Next(&s.Seats[seat].Player)}
}

// Bots has the bot of each seat, or nil where a person sits.
type Bots []*Bot

// BotsOf returns the bots that a game's seats ask for.
func BotsOf(g mode.Game) Bots {
	bots := make(Bots, len(g.Seats))
	for i, seat := range g.Seats {
		switch seat.Bot {
		case 0:
		case mode.MaxBot:
			bots[i] = NewBot(inSeat(i, Best(g.Mode)))
		default:
			bots[i] = NewBot(inSeat(i, Level(g.Mode, seat.Bot)))
		}
	}
	return bots
}

// Seat makes each bot the source of its seat. They think through run, unless it is nil.
func (bots Bots) Seat(sources match.Sources, run func(background.Work) context.CancelFunc) {
	for i, b := range bots {
		if b != nil {
			b.Go, sources[i] = run, b
		}
	}
}

// Rejoin brings the bots to where a recorded game stops, in mid-piece, so that it goes
// on as if it had never been left. It waits for their thinking.
func (bots Bots) Rejoin(past *replay.Replay) {
	for seat, b := range bots {
		if b != nil {
			b.rejoin(past, uint8(seat))
		}
	}
}

// rejoin has the bot play its last piece again, while all others do as they did.
func (b *Bot) rejoin(past *replay.Replay, seat uint8) {
	settled := 0
	for i, e := range past.Events {
		if e.Seat == seat && e.Action == play.Drop {
			settled = i + 1
		}
	}
	s := match.Start(past.Game)
	apply := func(e replay.Event) { s.Apply(e) }
	sources := match.Queues(&s)
	sources[seat] = b
	for i, e := range past.Events {
		if i >= settled {
			sources.Play(&s, e.At, apply)
		}
		if i < settled || e.Seat != seat {
			apply(e)
		}
	}
	sources.Play(&s, past.End, apply)
}

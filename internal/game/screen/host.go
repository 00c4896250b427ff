package screen

import (
	"context"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/replay"
	"tetris/internal/game/store/records"
)

// Host is what every screen may ask of the program around it. Each screen adds the
// few things that it alone needs.
type Host interface {
	Keyboard
	// Now is the time of the key or the deadline being handled.
	Now() time.Duration
	// Go starts background work. The work starts after all that has been played so far is saved.
	Go(background.Work) context.CancelFunc
	// EscLabel says what Esc does on the top screen: "exit" or "back".
	EscLabel() string
}

// GuestNote and BriefGuestNote tell a server's guest how to have their games kept.
const (
	GuestNote      = "A guest's games are not kept. To be a player, run ssh-keygen once."
	BriefGuestNote = "Guest: not kept. Run ssh-keygen once."
)

// Watcher opens replays.
type Watcher interface {
	// Watch calls load in the background, and then shows the replay or calls failed.
	Watch(load func() (*replay.Replay, error), failed func(error))
}

// Revealer guards the rank of unfinished games.
type Revealer interface {
	// Reveal calls then with nil once the player may be shown a sight, such as a game's field. If
	// seeing it would help in an unfinished ranked game, the first call passes a warning to then, and
	// a second call unranks the game.
	Reveal(sight records.Sight, then func(error))
}

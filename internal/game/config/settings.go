// Package config holds the player's settings, and reads and writes the TOML
// file that keeps them.
package config

import (
	"slices"

	"tetris/internal/game/play"
)

// The limits of the settings.
const (
	MaxPreviews  = 5
	MaxScale     = 9
	MaxCountdown = 5 * play.Second
	MaxDropGuard = play.Second
)

// AutoScale is the Scale that takes the largest well that the window holds.
const AutoScale = 0

// Settings is everything that a player can choose.
type Settings struct {
	// Name goes into the score tables. Empty stands for the login name.
	Name     string
	Keys     Keys
	Handling play.Handling
	Ghost    bool
	// Previews is from 0 to MaxPreviews.
	Previews int
	Theme    Theme
	// Scale is AutoScale, or a size from 1, in which a cell has one column more than that.
	Scale   int
	Effects bool
	// Legend has the keys listed beside a modern game.
	Legend bool
	// ShowFaults has finesse faults shown as they are made.
	ShowFaults bool
	// ShowDAS has the NES panel show the DAS charge.
	ShowDAS bool
	// Countdown is how long READY and GO take. DropGuard is how long a hard drop is
	// ignored after a piece has locked by itself.
	Countdown, DropGuard play.Time
	Language             Language
}

// Default returns the settings of a player who has chosen nothing.
func Default() Settings {
	return Settings{
		Keys: Arrows.Keys(), Handling: play.DefaultHandling, Ghost: true, Previews: MaxPreviews,
		Effects: true, Legend: true, Countdown: 1200 * play.Millisecond, DropGuard: 100 * play.Millisecond,
	}
}

// withChanges returns s with each setting that differs between before and after.
func (s Settings) withChanges(before, after Settings) Settings {
	takeChange(&s.Name, before.Name, after.Name)
	takeChange(&s.Handling.DAS, before.Handling.DAS, after.Handling.DAS)
	takeChange(&s.Handling.ARR, before.Handling.ARR, after.Handling.ARR)
	takeChange(&s.Handling.SoftDrop, before.Handling.SoftDrop, after.Handling.SoftDrop)
	takeChange(&s.Handling.Cut, before.Handling.Cut, after.Handling.Cut)
	takeChange(&s.Handling.KeepCharge, before.Handling.KeepCharge, after.Handling.KeepCharge)
	takeChange(&s.Handling.SoftDropEnds, before.Handling.SoftDropEnds, after.Handling.SoftDropEnds)
	takeChange(&s.Ghost, before.Ghost, after.Ghost)
	takeChange(&s.Previews, before.Previews, after.Previews)
	takeChange(&s.Theme, before.Theme, after.Theme)
	takeChange(&s.Scale, before.Scale, after.Scale)
	takeChange(&s.Effects, before.Effects, after.Effects)
	takeChange(&s.Legend, before.Legend, after.Legend)
	takeChange(&s.ShowFaults, before.ShowFaults, after.ShowFaults)
	takeChange(&s.ShowDAS, before.ShowDAS, after.ShowDAS)
	takeChange(&s.Countdown, before.Countdown, after.Countdown)
	takeChange(&s.DropGuard, before.DropGuard, after.DropGuard)
	takeChange(&s.Language, before.Language, after.Language)
	for c, keys := range &after.Keys {
		if !slices.Equal(keys, before.Keys[c]) {
			s.Keys[c] = nil
			for _, key := range keys {
				s.Keys = s.Keys.Bind(Command(c), key)
			}
		}
	}
	return s
}

func takeChange[T comparable](setting *T, before, after T) {
	if before != after {
		*setting = after
	}
}

// Theme decides what cells look like.
type Theme uint8

// The themes, and their number.
const (
	Standard Theme = iota
	Course
	ColourBlind
	Monochrome

	Themes = iota
)

var themeNames = [Themes]string{"standard", "course", "colour-blind", "monochrome"}

// String returns the theme's name in the file.
func (t Theme) String() string { return themeNames[t] }

// Package config holds the player's settings, and reads and writes the TOML
// file that keeps them.
package config

import (
	"slices"

	"tetris/internal/game/play"
)

// MaxPreviews is the most coming pieces that are shown.
const MaxPreviews = 5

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
}

// Default returns the settings of a player who has chosen nothing.
func Default() Settings {
	return Settings{Keys: Arrows.Keys(), Handling: play.DefaultHandling, Ghost: true, Previews: MaxPreviews}
}

// withChanges returns s with each setting that differs between before and after.
func (s Settings) withChanges(before, after Settings) Settings {
	takeChange(&s.Name, before.Name, after.Name)
	takeChange(&s.Handling.DAS, before.Handling.DAS, after.Handling.DAS)
	takeChange(&s.Handling.ARR, before.Handling.ARR, after.Handling.ARR)
	takeChange(&s.Handling.SoftDrop, before.Handling.SoftDrop, after.Handling.SoftDrop)
	takeChange(&s.Ghost, before.Ghost, after.Ghost)
	takeChange(&s.Previews, before.Previews, after.Previews)
	takeChange(&s.Theme, before.Theme, after.Theme)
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

// Package config holds the player's settings, and reads and writes the TOML
// file that keeps them.
package config

import "tetris/internal/game/play"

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

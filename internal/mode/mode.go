// Package mode defines each way to play as named, versioned data.
package mode

import (
	"tetris/internal/engine"
	"tetris/internal/play"
)

// Name identifies a mode on the command line and in files.
type Name string

// Mode is one way to play.
type Mode struct {
	Name   Name
	Rules  *engine.Rules
	Timing play.Timing
}

// Game is a mode with the choices made for one game of it.
type Game struct {
	Mode  *Mode
	Setup engine.Setup
}

// Config returns what a play.Player needs for this game.
func (g Game) Config() play.Config {
	return play.Config{Rules: g.Mode.Rules, Setup: g.Setup, Timing: &g.Mode.Timing}
}

// Table names the score table that the game belongs in.
func (g Game) Table() string {
	if g.Setup.Pieces != "" {
		return string(g.Mode.Name) + "-practice"
	}
	return string(g.Mode.Name)
}

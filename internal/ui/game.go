// Package ui is the game as the player meets it: what each key does on each
// screen, and when scores are saved. Package view does the drawing.
package ui

import (
	"fmt"
	"time"

	"tetris/internal/match"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/term"
	"tetris/internal/ui/view"
	"tetris/scores"
)

// deafAfterEnd keeps a last frantic key from answering "Play again?".
const deafAfterEnd = 500 * time.Millisecond

// Options are what a Game needs from outside.
type Options struct {
	// Deal chooses each new game.
	Deal   func() mode.Game
	Name   string
	Scores *Scorebook
	// Today dates the score entries.
	Today func() time.Time
}

// Game is the scene in which the classic game is played.
type Game struct {
	Options
	match *match.Match
	id    string
	// saved is the score last handed to the scorebook.
	saved   int
	endedAt time.Duration
	help    bool
	done    bool
}

// NewGame starts a game.
func NewGame(o Options) *Game {
	g := &Game{Options: o}
	g.start(0)
	return g
}

func gameTime(t time.Duration) play.Time { return play.Time(t / time.Microsecond) }

func wallTime(t play.Time) time.Duration {
	if t == play.Never {
		return term.Never
	}
	return time.Duration(t) * time.Microsecond
}

func (g *Game) start(now time.Duration) {
	*g = Game{Options: g.Options, match: match.New(g.Deal(), gameTime(now)), id: scores.NewID(), endedAt: term.Never}
}

func (g *Game) score() int { return g.match.Player.Game.Score }

// Key implements term.Scene.
func (g *Game) Key(now time.Duration, k term.Key) {
	code, ended := k.Plain(), g.match.Player.Ended()
	switch {
	case k.Phase == term.Release, ended && now < g.endedAt+deafAfterEnd:
	case k.Phase == term.Repeat && code != term.Left && code != term.Right && code != term.Down:
	case code == term.Esc, ended && code == 'n':
		g.done = true
	case code == 'r', ended && code == 'y':
		g.Save()
		g.start(now)
	case ended:
	case g.match.Paused():
		if k.Struck() {
			g.help = false
			g.match.Continue(gameTime(now))
		}
	case code == 's', code == '?':
		g.help = code == '?'
		g.Pause(now)
	default:
		if action, ok := classicKeys[code]; ok {
			g.match.Apply(gameTime(now), action)
			g.settle(now)
		}
	}
}

var classicKeys = map[term.Code]play.Action{
	term.Left: play.Left, term.Right: play.Right, term.Down: play.Down,
	term.Up: play.Drop, term.Space: play.TurnClockwise,
}

// Advance implements term.Scene.
func (g *Game) Advance(now time.Duration) {
	g.match.Advance(gameTime(now))
	g.settle(now)
}

// settle saves the game when it has just ended or has raised the record.
func (g *Game) settle(now time.Duration) {
	switch {
	case g.match.Player.Ended() && g.endedAt == term.Never:
		g.endedAt = now
		g.Save()
	case g.score() > g.saved && g.score() > g.recordToBeat():
		g.Save()
	}
}

// Save files the game as it stands, if it has scored.
func (g *Game) Save() {
	if g.saved = g.score(); g.saved == 0 {
		return
	}
	g.Scores.save(g.match.Game.Table(), scores.ByScore, scores.Entry{
		ID: g.id, Name: g.Name, Score: g.saved, Lines: g.match.Player.Game.Lines,
		Played: wallTime(g.match.Player.Now()), Date: g.Today(),
	})
}

func (g *Game) recordToBeat() int {
	best, _ := g.Scores.best(g.match.Game.Table(), scores.ByScore, g.id)
	return best.Score
}

// record is what the panel shows: negative if the file could not be read.
func (g *Game) record() int {
	if !g.Scores.readable {
		return -1
	}
	return max(g.recordToBeat(), g.score())
}

// Summary is the line to leave on the terminal.
func (g *Game) Summary() string {
	if g.record() < 0 {
		return fmt.Sprintf("Score: %d  Record: unknown", g.score())
	}
	return fmt.Sprintf("Score: %d  Record: %d", g.score(), g.record())
}

// Deadline implements term.Scene.
func (g *Game) Deadline() time.Duration { return wallTime(g.match.Deadline()) }

// Pause implements term.Scene.
func (g *Game) Pause(now time.Duration) {
	g.match.Pause(gameTime(now))
	g.settle(now)
}

// Done implements term.Scene.
func (g *Game) Done() bool { return g.done }

// Layout implements term.Scene.
func (g *Game) Layout(d term.Display) term.Size {
	return g.Scores.warning().Grow(d, view.ClassicSize(d))
}

// Draw implements term.Scene.
func (g *Game) Draw(c *term.Canvas) {
	well := view.Classic{Game: &g.match.Player.Game, Record: g.record()}.Draw(c)
	warning, rows := g.Scores.warning(), view.ClassicSize(c.Display).Rows
	warning.Draw(c, rows)
	switch {
	case g.match.Player.Ended():
		view.Dialog(c, well, g.gameOver())
	case g.help:
		view.Dialog(c, well, classicHelp(c.Display))
	case g.match.Paused():
		lines := []view.Line{view.Title("PAUSED"), view.Hint("Press any key")}
		if warning.Full != "" && c.Rows == rows {
			lines = append(lines, view.Line{}, view.Line{Text: warning.Full})
		}
		view.Dialog(c, well, lines)
	}
}

func (g *Game) gameOver() []view.Line {
	verdict, margin := "Record tied", fmt.Sprintf("at %d points", g.score())
	switch lead := g.score() - g.recordToBeat(); {
	case !g.Scores.readable:
		verdict, margin = "Record unknown", fmt.Sprintf("Score %d", g.score())
	case lead > 0:
		verdict, margin = "Record beaten", fmt.Sprintf("by %d points!", lead)
	case lead < 0:
		verdict, margin = "Record missed", fmt.Sprintf("by %d points", -lead)
	}
	return []view.Line{view.Title("GAME OVER"), {}, {Text: verdict}, {Text: margin}, {}, {Text: "Play again? (y/n)"}}
}

func classicHelp(d term.Display) []view.Line {
	sideways, down, up := "← →", "↓", "↑"
	if d.ASCII {
		sideways, down, up = "Left Right", "Down", "Up"
	}
	return []view.Line{
		view.Title("PAUSED"),
		{Key: sideways, Text: "Move"},
		{Key: down, Text: "Down one row"},
		{Key: up, Text: "Drop and lock"},
		{Key: "Space", Text: "Rotate"},
		{Key: "S", Text: "Pause"},
		{Key: "R", Text: "Restart"},
		{Key: "?", Text: "All keys"},
		{Key: "Esc Ctrl-C", Text: "Exit"},
		view.Hint("Press any key"),
	}
}

package ui

import (
	"slices"
	"time"

	"tetris/internal/arena"
	"tetris/internal/match"
	"tetris/internal/mode"
	"tetris/internal/play"
	"tetris/internal/replay"
	"tetris/internal/term"
	"tetris/internal/ui/board"
	"tetris/internal/ui/view"
)

// demo is the screen on which the bot plays. It records nothing and ranks nothing.
type demo struct {
	dial
	app        *App
	state      match.State
	crew       *arena.Crew
	help, left bool
	// cramped is set while the window is too small to show the game.
	cramped bool
}

// Demo has the bot play a game. In versus its best level plays the next best.
func (a *App) Demo(now time.Duration, g mode.Game) {
	d := &demo{app: a, dial: newDial(now)}
	d.start(g)
	a.push(d)
}

func (d *demo) start(g mode.Game) {
	g.Setup.Seed, g.Handling = d.app.Seed(), play.DefaultHandling
	d.crew = &arena.Crew{Background: d.app.background}
	d.crew.Seat(0, arena.Best(g.Mode))
	if g.Seats() == 2 {
		g.Bot = mode.MaxBot - 1
		d.crew.Seat(1, arena.Level(g.Bot))
	}
	d.state, d.paused = match.Start(g), false
	d.set(0)
	d.Advance(d.now)
}

// Advance implements term.Scene.
func (d *demo) Advance(now time.Duration) {
	if d.now = now; d.paused {
		return
	}
	target := d.target()
	reached := d.crew.Play(&d.state, target, func(e replay.Event) { d.state.Apply(e) })
	if d.state.Advance(reached); reached < target {
		d.set(reached)
	}
}

// Deadline implements term.Scene.
func (d *demo) Deadline() time.Duration {
	return d.when(min(d.crew.Deadline(&d.state), d.state.Deadline(), board.NextRedraw(&d.state)))
}

// Key implements term.Scene.
func (d *demo) Key(_ time.Duration, k term.Key) {
	switch code := k.Plain(); {
	case !k.Struck():
	case code == term.Esc || code == 'q':
		d.left = true
	case d.help:
		d.help = false
	case code == '?':
		d.help = true
	case code == 'r' || code == term.Enter:
		d.start(d.state.Game)
	case code == 'm':
		d.left = true
		d.app.Menu()
	default:
		d.turn(code)
		d.set(d.state.Millis())
	}
}

// Pause implements term.Scene. A demo is for watching, also from another window,
// so it stops only when it cannot be seen.
func (d *demo) Pause(time.Duration) { d.paused = d.paused || d.cramped }

// Layout implements term.Scene.
func (d *demo) Layout(display term.Display) term.Size {
	size := board.Size(d.state.Game, display)
	d.cramped = !display.Holds(size)
	return size
}

// Draw implements term.Scene.
func (d *demo) Draw(c *term.Canvas) {
	keys := []view.Line{
		{Key: "Space", Text: "pause"},
		{Key: "+ -", Text: "speed"},
		{Key: "R", Text: "new game"},
		{Key: "M", Text: "menu"},
		{Key: "Esc", Text: d.app.escLabel()},
	}
	place := board.Board{
		State: &d.state, Look: d.app.look(d.paused), Legend: keys,
		Notes: []view.Line{{Key: "Demo", Text: d.label()}}, Names: [2]string{"Bot 5"},
	}.Draw(c)
	switch p := d.state.Player(); {
	case d.help:
		view.Dialog(c, place, slices.Concat([]view.Line{view.Title("DEMO")}, keys, []view.Line{view.Hint("Press any key")}))
	case d.state.Ended() && d.state.Game.Seats() == 1:
		view.Dialog(c, place, []view.Line{view.Title(outcome(p)), {Text: view.Clock(d.state.Millis().Duration(), 3)}, view.Hint("R: new game")})
	case d.state.Ended():
		place.Y, place.Rows = place.Rows/2, place.Rows/2 // below the banners
		view.Dialog(c, place, []view.Line{view.Hint("R: new game  Esc: " + d.app.escLabel())})
	}
}

// Done implements term.Scene.
func (d *demo) Done() bool { return d.left }

package screen

import (
	"slices"
	"time"

	"tetris/internal/game/autoplay"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/tui"
)

// demo is the screen on which the bot plays. It records nothing and ranks nothing.
type demo struct {
	dial
	app        *App
	state      match.State
	crew       *autoplay.Crew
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
	d.crew = &autoplay.Crew{Background: d.app.background}
	d.crew.Seat(0, autoplay.Best(g.Mode))
	if g.Seats() == 2 {
		g.Bot = mode.MaxBot - 1
		d.crew.Seat(1, autoplay.Level(g.Bot))
	}
	d.state, d.paused = match.Start(g), false
	d.set(0)
	d.Advance(d.now)
}

// Advance implements tui.Scene.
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

// Deadline implements tui.Scene.
func (d *demo) Deadline() time.Duration {
	return d.when(min(d.crew.Deadline(&d.state), d.state.Deadline(), draw.NextRedraw(&d.state)))
}

// Key implements tui.Scene.
func (d *demo) Key(_ time.Duration, k tui.Key) {
	switch code := k.Plain(); {
	case !k.Struck():
	case code == tui.Esc || code == 'q':
		d.left = true
	case d.help:
		d.help = false
	case code == '?':
		d.help = true
	case code == 'r' || code == tui.Enter:
		d.start(d.state.Game)
	case code == 'm':
		d.left = true
		d.app.Menu()
	default:
		d.turn(code)
		d.set(d.state.Millis())
	}
}

// Pause implements tui.Scene. A demo is for watching, also from another window,
// so it stops only when it cannot be seen.
func (d *demo) Pause(time.Duration) { d.paused = d.paused || d.cramped }

// Layout implements tui.Scene.
func (d *demo) Layout(display tui.Display) tui.Size {
	size := draw.Size(d.state.Game, display)
	d.cramped = !display.Holds(size)
	return size
}

// Draw implements tui.Scene.
func (d *demo) Draw(c *tui.Canvas) {
	keys := []tui.Line{
		{Key: "Space", Text: "pause"},
		{Key: "+ -", Text: "speed"},
		{Key: "R", Text: "new game"},
		{Key: "M", Text: "menu"},
		{Key: "Esc", Text: d.app.escLabel()},
	}
	place := draw.Board{
		State: &d.state, Look: d.app.look(d.paused), Legend: keys,
		Notes: []tui.Line{{Key: "Demo", Text: d.label()}}, Names: [2]string{"Bot 5"},
	}.Draw(c)
	switch p := d.state.Player(); {
	case d.help:
		c.Dialog(place, slices.Concat([]tui.Line{tui.Title("DEMO")}, keys, []tui.Line{tui.Prompt("Press any key")}))
	case d.state.Ended() && d.state.Game.Seats() == 1:
		c.Dialog(place, []tui.Line{tui.Title(outcome(p)), {Text: draw.Clock(d.state.Millis().Duration(), 3)}, tui.Prompt("R: new game")})
	case d.state.Ended():
		place.Y, place.Rows = place.Rows/2, place.Rows/2 // below the banners
		c.Dialog(place, []tui.Line{tui.Prompt("R: new game  Esc: " + d.app.escLabel())})
	}
}

// Done implements tui.Scene.
func (d *demo) Done() bool { return d.left }

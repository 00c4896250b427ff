package server

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen/app"
	"tetris/internal/game/session"
	"tetris/internal/game/text"
	"tetris/internal/tui/term"
	"tetris/scores"
)

// show runs the game on the client's terminal, from the screen that open starts.
func (c *connection) show(open func(*app.App)) error {
	env, err := c.terminal.termEnv()
	if err != nil {
		return err
	}
	d := c.openDevice()
	defer d.close()
	if !c.projector.Load() {
		if err := c.registerAtTerminal(d, env); err != nil {
			return err
		}
	}
	folder, remove := c.folder()
	defer remove()
	defer c.writers.forget(c)
	remote := &remoteGame{connection: c, solo: c.connectToHall()}
	defer remote.PlaysAlone("")
	game := app.New(c.ctx, c.appOptions(folder, remote), d.Wake)
	// Deferred, so that not even a panic loses the game.
	defer func() {
		if remote.link != nil && c.ctx.Err() != nil && !errors.As(context.Cause(c.ctx), new(refusal)) {
			remote.link.Drop()
		}
		summary, warnings := game.Close()
		c.settings = game.Settings()
		for _, line := range c.exitMessages(summary, warnings, game.LostGames()) {
			c.say(d, line)
		}
	}()
	open(game)
	return cmp.Or(term.Run(c.ctx, d, env, game), context.Cause(c.ctx))
}

// folder returns the player's own. A guest's lasts until remove. There is none in a room, for a
// projector, or for a guest when the disk is full.
func (c *connection) folder() (path string, remove func()) {
	if c.isRoom() || c.projector.Load() || !c.player.guest {
		return c.player.folder, func() {}
	}
	err := os.MkdirAll(c.guestsFolder(), 0o700)
	if err == nil {
		path, err = os.MkdirTemp(c.guestsFolder(), "")
	}
	if err != nil {
		c.log.Warn("cannot make a guest's folder", "error", err)
	}
	return path, func() { _ = os.RemoveAll(path) } // or else it goes at the next start
}

func (c *connection) appOptions(path string, remote *remoteGame) app.Options {
	o := app.Options{
		Folder: session.In(path), Settings: config.Default(), Server: remote, Today: time.Now, Zone: time.Local,
		Name:      func(config.Settings) string { return c.player.name },
		Seed:      func() (uint64, bool) { return rand.Uint64(), false },
		Languages: c.languages(),
	}
	if path == "" {
		return o
	}
	var err error
	o.SettingsPath, o.Folder.Replays.Quota = filepath.Join(path, "config.toml"), c.config.Limits.Disk
	if o.Settings, err = config.Load(o.SettingsPath); err != nil {
		c.log.Warn("cannot read the settings", "error", err)
	}
	if !c.player.guest {
		o.Folder.Replays.Supervisor = supervisor{c}
		o.Folder.Pinned = func() ([]string, error) { return c.tables.pinned(c.player) }
		if err := o.Folder.Prune(); err != nil {
			c.log.Warn("cannot prune the replays", "error", err)
		}
	}
	return o
}

// languages says what the client's environment tells of the player's language.
func (c *connection) languages() app.Languages {
	getenv := c.terminal.getenv
	system, _ := config.ParseLanguage(cmp.Or(getenv("LC_ALL"), getenv("LC_MESSAGES"), getenv("LANG"))) // Any other locale gets English.
	return app.Languages{System: system, ASCII: term.ReadEnv(getenv).ASCII}
}

// translate puts a message into the player's language.
func (c *connection) translate(message string) string {
	return text.CatalogOf(c.languages().Under(c.settings)).Translate(message)
}

// exitMessages claims that games are saved only when they are.
func (c *connection) exitMessages(summary string, warnings []string, lostGames bool) (lines []string) {
	switch {
	case c.projector.Load():
		return nil
	case c.isRoom():
		warnings = nil // they could say only that nothing is kept
	case c.player.guest:
		return []string{c.translate("A guest's games are not kept or ranked. To be a player, run ssh-keygen once.")}
	case lostGames && c.Server.ctx.Err() != nil:
		c.unsaved.Add(1)
	}
	for _, warning := range warnings {
		c.log.Warn("not saved", "warning", warning)
		lines = append(lines, "tetris: "+c.translate(warning))
	}
	if summary != "" {
		lines = append(lines, strings.Replace(summary, "tetris resume", "ssh -t ... resume", 1))
	}
	if c.Server.ctx.Err() != nil && !c.isRoom() && !lostGames {
		lines = append(lines, c.translate("Your games are saved."))
	}
	return lines
}

// remoteGame implements app.Server for one connection.
type remoteGame struct {
	*connection
	// link is the connection's latest link to the hall.
	link *netplay.Local
	// solo never says hello. It only tells the hall what is played alone.
	solo *netplay.Local
}

func (r *remoteGame) PlaysAlone(mode string) { r.solo.PlaysAlone(mode) }

func (r *remoteGame) Hall() netplay.Link {
	r.link = r.connectToHall()
	return r.link
}

func (r *remoteGame) Crowded() bool { return r.admission.crowded.Load() }

func (r *remoteGame) IsGuest() bool { return r.player.guest }

func (r *remoteGame) Loading() bool { return r.tables.loading() }

func (r *remoteGame) Board(ctx context.Context) (scores.Board, error) { return r.tables.board(ctx) }

func (r *remoteGame) Replay(id string) (*replay.Replay, error) { return r.tables.replay(id) }

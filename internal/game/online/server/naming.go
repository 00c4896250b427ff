package server

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen/together"
	"tetris/internal/game/text"
	"tetris/internal/tui"
	"tetris/internal/tui/term"
)

// nameError is a refusal that another name would mend.
type nameError struct{ error }

func (e nameError) Unwrap() error { return e.error }

func needsName(err error) bool { return errors.As(err, new(nameError)) }

// playerCalled returns who a connection is under a name, before the server has looked them up.
func (c *connection) playerCalled(name string) *player {
	switch name = cleanName(name); {
	case c.key == nil:
		return &player{id: "guest " + origin(c.conn.RemoteAddr()) + " " + name, name: name, guest: true}
	case c.isRoom():
		return &player{id: idOf(c.key) + " " + name, name: name}
	}
	return &player{id: idOf(c.key), name: name}
}

// register checks the name of someone who has come to play, and makes a key a player of the
// server's. A projector, or a look at the scores, needs no name.
func (c *connection) register(name string) (err error) {
	p := c.playerCalled(name)
	switch {
	case c.isRoom():
		err = checkName(p.name)
	case p.guest:
		err = c.players.check("", p.name)
	default:
		p, err = c.players.claim(c.key, p.name)
	}
	if err == nil && (c.isRoom() || p.guest) {
		c.freeName, err = c.present.hold(p)
	}
	if err == nil {
		c.player = p
		c.log = c.logFor(p)
	}
	return err
}

// registerAtTerminal asks for names until one will do, or the player gives up.
func (c *connection) registerAtTerminal(d *device, env term.Env) error {
	err := c.register(c.player.name)
	if !needsName(err) {
		return err
	}
	prompt := together.NewNamePrompt(err.Error(), func(name string) (why string) {
		if err = c.register(name); needsName(err) {
			return err.Error()
		}
		return ""
	})
	failure := term.Run(c.ctx, d, env, translated{prompt, text.CatalogOf(c.languages().Under(c.settings))})
	return cmp.Or(failure, context.Cause(c.ctx), err)
}

// translated shows a prompt in the client's language.
type translated struct {
	*together.NamePrompt
	catalog *tui.Catalog
}

func (t translated) Catalog() *tui.Catalog { return t.catalog }

// checkName refuses what can be nobody's name.
func checkName(name string) error {
	switch {
	case name == netplay.AnyName:
		return nameError{refusal("type your own name where the line has NAME")}
	case !isVisible(name):
		return nameError{refusal("that name has nothing in it that can be seen; take another")}
	}
	return nil
}

// presentNames has the names that last only as long as their connections: those of guests, and all
// those in a host's room.
type presentNames struct {
	mu sync.Mutex
	// holders is by comparableName.
	holders map[string]*holder
}

type holder struct {
	id      string
	windows int
}

// hold keeps a name for a player until free is called. Nothing shows that two guests are one person, so
// only a key can hold a name twice.
func (n *presentNames) hold(p *player) (free func(), err error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	name := comparableName(p.name)
	h := cmp.Or(n.holders[name], &holder{id: p.id})
	if h.windows > 0 && (p.guest || h.id != p.id) {
		return nil, nameError{refusef("someone called %s is here already; take another name", p.name)}
	}
	h.windows++
	n.holders[name] = h
	return func() {
		n.mu.Lock()
		defer n.mu.Unlock()
		h.windows--
		if h.windows == 0 {
			delete(n.holders, name)
		}
	}, nil
}

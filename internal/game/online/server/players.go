package server

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"
	"golang.org/x/crypto/ssh"
)

// player is someone who has logged in. All the logins of one key share one.
type player struct {
	// id comes from the key. It names the folder, so that no name is ever a path.
	id, name, folder string
	guest            bool
	// unwritten is set while its player.txt lacks the name or the key.
	unwritten atomic.Bool

	// bestMu guards best.txt, and inTables, which is set once the tables have its games.
	bestMu   sync.Mutex
	inTables bool
	// skimmed belongs to tables.load. It is set if the games have yet to be verified.
	skimmed bool
}

func idOf(key ssh.PublicKey) string {
	sum := sha256.Sum256(key.Marshal())
	return hex.EncodeToString(sum[:16])
}

// players knows which key owns which name. Each player's folder records the name in player.txt.
type players struct {
	folder string
	lock   *flock.Flock
	log    *slog.Logger

	mu   sync.Mutex
	byID map[string]*player
	// owners has the id for each name, as comparableName writes that.
	owners map[string]string
}

func newPlayers(folder string, log *slog.Logger) *players {
	return &players{folder: folder, lock: flock.New(folder + ".lock"), log: log, byID: map[string]*player{}, owners: map[string]string{}}
}

// openPlayers takes the folder, which no other server may then have.
func openPlayers(folder string, log *slog.Logger) (*players, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	p := newPlayers(folder, log)
	if got, err := p.lock.TryLock(); err != nil {
		return nil, err
	} else if !got {
		return nil, errors.New("another server is using this data folder")
	}
	if err := p.readAll(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *players) readAll() error {
	entries, err := os.ReadDir(p.folder)
	for _, entry := range entries {
		if entry.IsDir() {
			p.read(entry.Name())
		}
	}
	return err
}

func (p *players) close() { _ = p.lock.Close() } // it goes with the process in any case

// read takes in one player. Trouble with their files is logged, and stops nobody.
func (p *players) read(id string) {
	folder := filepath.Join(p.folder, id)
	stored, notice, err := identityFile(folder).Load()
	if err != nil || notice != "" {
		p.log.Warn("a player's file is not in order", "player", id, "notice", notice, "error", err)
	}
	name := stored.name
	if name == "" {
		name = nameInReplays(folder)
	}
	if name == "" { // the key takes a name at its next login
		return
	}
	if other, taken := p.owners[comparableName(name)]; taken {
		p.log.Warn("two players have one name, and both keep it", "name", name, "player", id, "other", other)
	}
	p.add(id, strings.Clone(name)).unwritten.Store(stored.name == "" || stored.key == "")
}

func (p *players) add(id, name string) *player {
	p.byID[id], p.owners[comparableName(name)] = &player{id: id, name: name, folder: filepath.Join(p.folder, id)}, id
	return p.byID[id]
}

func (p *players) all() []*player {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Values(p.byID))
}

// withID returns a player, or nil.
func (p *players) withID(id string) *player {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.byID[id]
}

// isAnothers reports whether a name belongs to another key than the one with an id. A guest has no id.
func (p *players) isAnothers(id, name string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	owner, taken := p.owners[comparableName(name)]
	return taken && owner != id
}

// check says why the key with an id, or a guest with none, may not play under a name.
// A key that has a name may always play, under that one.
func (p *players) check(id, name string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.checkLocked(id, name)
}

func (p *players) checkLocked(id, name string) error {
	_, known := p.byID[id]
	_, taken := p.owners[comparableName(name)]
	switch {
	case known:
	case checkName(name) != nil:
		return checkName(name)
	case taken:
		return nameError{refusef("the name %s belongs to another key; take another name, or use that key", name)}
	case id != "" && len(p.byID) >= maxPlayers:
		return refusef("the server has %d players, which is its limit", maxPlayers)
	}
	return nil
}

// claim returns the player who has proved a key. A new one takes the name, and one who
// has a name keeps that.
func (p *players) claim(key ssh.PublicKey, name string) (*player, error) {
	claimed, err := p.reserve(idOf(key), name)
	if err == nil && claimed.unwritten.Swap(false) {
		whole := identity{claimed.name, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))}
		_ = os.MkdirAll(claimed.folder, 0o700)                                                                        // so that it is private; the write reports any failure
		if _, _, err := identityFile(claimed.folder).Update(func(stored *identity) { *stored = whole }); err != nil { // a full disk keeps nobody from playing
			p.log.Warn("cannot save a player's name", "error", err)
			claimed.unwritten.Store(true)
		}
	}
	return claimed, err
}

func (p *players) reserve(id, name string) (*player, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.checkLocked(id, name); err != nil {
		return nil, err
	}
	if p.byID[id] == nil {
		p.add(id, name).unwritten.Store(true)
	}
	return p.byID[id], nil
}

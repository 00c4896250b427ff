package server

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/gofrs/flock"
	"golang.org/x/crypto/ssh"

	"tetris/internal/safefile"
	"tetris/internal/textfile"
	"tetris/scores"
)

const (
	playerFile, playerMagic, playerVersion = "player.txt", "tetris-player", "1"

	maxPlayerFile textfile.Limit = 32 << 10
)

// player is someone who has logged in.
type player struct {
	// id comes from the key. It names the folder, so that no name is ever a path.
	id, name, folder string
	guest            bool
}

func idOf(key ssh.PublicKey) string {
	sum := sha256.Sum256(key.Marshal())
	return hex.EncodeToString(sum[:16])
}

// players is who has which name. Each one's folder says so, in its playerFile.
type players struct {
	folder string
	lock   *flock.Flock

	mu   sync.Mutex
	byID map[string]player
	// owners has the id for each name, as comparableName writes that.
	owners map[string]string
}

// openPlayers takes the folder, which no other server may then have.
func openPlayers(folder string) (*players, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	p := &players{folder: folder, lock: flock.New(folder + ".lock"), byID: map[string]player{}, owners: map[string]string{}}
	if got, err := p.lock.TryLock(); err != nil {
		return nil, err
	} else if !got {
		return nil, errors.New("another server is using this data folder")
	}
	if err := p.read(); err != nil {
		p.close()
		return nil, err
	}
	return p, nil
}

func (p *players) close() { _ = p.lock.Close() } // it goes with the process in any case

func (p *players) read() error {
	entries, err := os.ReadDir(p.folder)
	for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() }) {
		path := filepath.Join(p.folder, entry.Name(), playerFile)
		text, err := maxPlayerFile.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) { // the key takes a name at its next login
			continue
		} else if err != nil {
			return err
		}
		name, err := parsePlayer(path, text)
		if err != nil {
			return err
		}
		if other, taken := p.owners[comparableName(name)]; taken {
			return fmt.Errorf("%s: the name %q is also that of %s", path, name, other)
		}
		p.add(entry.Name(), name)
	}
	return err
}

func (p *players) add(id, name string) player {
	p.byID[id], p.owners[comparableName(name)] = player{id: id, name: name, folder: filepath.Join(p.folder, id)}, id
	return p.byID[id]
}

func playerText(name string, key ssh.PublicKey) []byte {
	return fmt.Appendf(nil, "%s %s\nname %s\nkey %s", playerMagic, playerVersion, name, ssh.MarshalAuthorizedKey(key))
}

// parsePlayer returns the name. The key is there only for whoever runs the server.
func parsePlayer(path string, text []byte) (name string, err error) {
	versioned := false
	for i, line := range strings.Split(string(textfile.Decode(text)), "\n") {
		keyword, value, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
		switch keyword = strings.ToLower(keyword); {
		case keyword == "":
		case !versioned && (keyword != playerMagic || value != playerVersion):
			return "", fmt.Errorf(`%s:%d: want "%s %s"; a newer tetris may have written it`, path, i+1, playerMagic, playerVersion)
		case !versioned:
			versioned = true
		case keyword == "name" && value != "":
			name = scores.CleanName(value)
		case keyword != "key":
			return "", fmt.Errorf(`%s:%d: want "name NAME" or "key KEY"`, path, i+1)
		}
	}
	if name == "" {
		return "", fmt.Errorf("%s: there is no name", path)
	}
	return name, nil
}

// comparableName is a name without its letter case, and without what cannot be seen.
func comparableName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func (p *players) all() []player {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Collect(maps.Values(p.byID))
}

// check says why the key with an id, or a guest with none, may not log in with a name.
func (p *players) check(id, name string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.checkLocked(id, name)
}

func (p *players) checkLocked(id, name string) error {
	_, known := p.byID[id]
	switch owner, taken := p.owners[comparableName(name)]; {
	case taken && owner != id:
		return refusef("the name %s belongs to another key; take another name, or use that key", name)
	case id != "" && !known && len(p.byID) >= maxPlayers:
		return refusef("the server has %d players, which is its limit", maxPlayers)
	}
	return nil
}

// claim returns the player who has proved a key. A new one takes the name, and one who
// has a name keeps that.
func (p *players) claim(key ssh.PublicKey, name string) (player, error) {
	claimed, isNew, err := p.reserve(idOf(key), name)
	if !isNew {
		return claimed, err
	}
	if err = os.MkdirAll(claimed.folder, 0o700); err == nil {
		err = safefile.Replace(filepath.Join(claimed.folder, playerFile), playerText(name, key))
	}
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.byID, claimed.id)
		delete(p.owners, comparableName(name))
	}
	return claimed, err
}

func (p *players) reserve(id, name string) (_ player, isNew bool, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if known, found := p.byID[id]; found {
		return known, false, nil
	}
	if err := p.checkLocked(id, name); err != nil {
		return player{}, false, err
	}
	return p.add(id, name), true, nil
}

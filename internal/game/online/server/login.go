package server

import (
	"errors"
	"fmt"
	"net"

	"golang.org/x/crypto/ssh"

	"tetris/internal/background"
	"tetris/internal/game/online/sshkey"
	"tetris/internal/textfile"
)

const (
	serverVersion = "SSH-2.0-tetris"
	maxGuesses    = 3

	maxAuthorizedKeys textfile.Limit = 8 << 20
)

// login authenticates one connection. A client tries its keys first. One that has none, or
// none that will do, then comes to the keyboard-interactive method.
type login struct {
	*Server
	conn net.Conn
	// key is the one that the client has proved, if any.
	key ssh.PublicKey
	// refused is the latest reason for not letting it in.
	refused error
	told    bool
	guesses int
}

func (l *login) sshConfig() *ssh.ServerConfig {
	c := &ssh.ServerConfig{
		ServerVersion: serverVersion, MaxAuthTries: 20, // an agent may have many keys to offer
		PublicKeyCallback: l.offerKey, VerifiedPublicKeyCallback: l.proveKey, KeyboardInteractiveCallback: l.withoutKey,
	}
	c.AddHostKey(l.config.Key)
	return c
}

func nameOf(c ssh.ConnMetadata) string { return cleanName(c.User()) }

func (l *login) offerKey(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	if l.isRoom() {
		return nil, nil
	}
	l.refused = l.authorize(key)
	return nil, l.refused
}

func (l *login) proveKey(c ssh.ConnMetadata, key ssh.PublicKey, _ *ssh.Permissions, _ string) (*ssh.Permissions, error) {
	first := l.key == nil
	l.key = key
	switch {
	case l.isRoom():
		return nil, &ssh.PartialSuccessError{Next: ssh.ServerAuthCallbacks{KeyboardInteractiveCallback: l.askCode}}
	case first && l.players.isAnothers(idOf(key), nameOf(c)):
		// Such a key may still read the scores, but the client may also have the name's own key
		// further down its list. A partial success has it go through that list once more.
		return nil, &ssh.PartialSuccessError{Next: ssh.ServerAuthCallbacks{
			PublicKeyCallback:           l.offerKeyAgain,
			KeyboardInteractiveCallback: func(ssh.ConnMetadata, ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) { return nil, nil },
		}}
	}
	return nil, nil
}

// offerKeyAgain takes the key that owns the name, or else the one that has been proved already,
// which OpenSSH now offers last.
func (l *login) offerKeyAgain(c ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
	if id := idOf(key); id != idOf(l.key) && l.players.isAnothers(id, nameOf(c)) {
		return nil, errors.New("the name is not this key's")
	}
	return nil, l.authorize(key)
}

func (l *login) withoutKey(c ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
	switch {
	case l.isRoom():
		return l.askCode(c, ask)
	case l.refused != nil: // it has a key, and would not want to become a guest unawares
	case l.config.AuthorizedKeys != "":
		l.refused = errNotAuthorized
	}
	if l.refused != nil {
		return nil, l.explain()
	}
	return nil, nil
}

// explain sends the refusal as a banner. It does so only once, however often the client tries.
func (l *login) explain() error {
	if l.told {
		return l.refused
	}
	l.told = true
	return &ssh.BannerError{Err: l.refused, Message: "tetris: " + l.refused.Error() + "\r\n"}
}

var (
	errNotAuthorized = refusal("this server admits only the keys on its list, and yours is not there")
	errWrongCode     = refusal("that is not the room's code")
)

func (l *login) askCode(_ ssh.ConnMetadata, ask ssh.KeyboardInteractiveChallenge) (*ssh.Permissions, error) {
	l.guesses++
	if l.guesses > maxGuesses {
		return nil, errors.Join(errWrongCode, l.conn.Close())
	}
	answers, err := ask("", "", []string{sshkey.CodePrompt}, []bool{true})
	if err != nil || l.config.Code.Is(answers[0]) {
		return nil, err
	}
	// The connection keeps its place meanwhile, so hanging up is no quicker.
	background.Sleep(l.ctx, l.config.Limits.WrongCode)
	l.refused, l.told = errWrongCode, false
	return nil, l.explain()
}

// authorize reads the list afresh, so that a change to it needs no restart.
func (l *login) authorize(key ssh.PublicKey) error {
	if l.config.AuthorizedKeys == "" {
		return nil
	}
	ids, err := readAuthorizedKeys(l.config.AuthorizedKeys)
	if err != nil {
		l.config.Log.Error("cannot read the authorized keys", "error", err)
		return refusal("the server cannot read its list of keys")
	}
	if !ids[idOf(key)] {
		return errNotAuthorized
	}
	return nil
}

func readAuthorizedKeys(path string) (ids map[string]bool, err error) {
	text, err := maxAuthorizedKeys.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseAuthorizedKeys(path, text)
}

func parseAuthorizedKeys(path string, text []byte) (ids map[string]bool, err error) {
	ids = map[string]bool{}
	for number, line := range textfile.Lines(text) {
		if line[0] == '#' {
			continue
		}
		switch key, _, options, _, err := ssh.ParseAuthorizedKey([]byte(line)); {
		case err != nil:
			return nil, fmt.Errorf("%s:%d: want a public key, as in a file that ends in .pub", path, number)
		case len(options) > 0: // to ignore from= or expiry-time= would admit more than was meant
			return nil, fmt.Errorf("%s:%d: options such as %.20q are not supported", path, number, options[0])
		default:
			ids[idOf(key)] = true
		}
	}
	return ids, nil
}

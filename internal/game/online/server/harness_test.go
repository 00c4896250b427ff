package server

import (
	"encoding/json"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
)

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	end, enter, ctrlC     = "\x1b[F", "\r", "\x03"
)

var ada, bob = nettest.As("ada"), nettest.As("bob")

// running is a server of the test's own.
type running struct {
	*Server
	t       *testing.T
	address string

	mu  sync.Mutex
	log strings.Builder
}

// start runs a standing server in a new folder, unless the changes say otherwise.
func start(t *testing.T, changes ...func(*Config)) *running {
	t.Helper()
	listener := nettest.Listen(t)
	r := &running{t: t, address: listener.Addr().String()}
	c := Config{Key: nettest.Key("host"), Folder: t.TempDir(), Limits: DefaultLimits(), Log: slog.New(slog.NewTextHandler(r, nil))}
	for _, change := range changes {
		change(&c)
	}
	var err error
	r.Server, err = Start(listener, c)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = r.Stop("the test is over") })
	return r
}

func (r *running) restart() *running {
	testkit.Must(r.t, r.Stop("it is restarting"))
	return r.startIn(r.config.Folder)
}

func (r *running) startIn(folder string) *running {
	return start(r.t, func(c *Config) { c.Folder, c.Limits = folder, r.config.Limits })
}

func (r *running) folderOf(l nettest.Login) string {
	return filepath.Join(r.config.Folder, "players", idOf(l.Key.PublicKey()))
}

func (r *running) Write(b []byte) (int, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.log.Write(b)
}

func (r *running) logged(text string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return strings.Contains(r.log.String(), text)
}

func (r *running) awaitLog(text string) {
	r.t.Helper()
	testkit.Eventually(r.t, "the log has "+text, func() bool { return r.logged(text) })
}

func (r *running) open(l nettest.Login, command string, variables ...string) *nettest.Terminal {
	r.t.Helper()
	return l.Open(r.t, r.address, command, variables...)
}

// marathon plays some keys and leaves. With enough drops, the game is over by then.
func (r *running) marathon(l nettest.Login, keys string) string {
	r.t.Helper()
	s := r.open(l, "play marathon")
	s.Type(keys, ctrlC)
	if code := s.Wait(); code != 0 {
		r.t.Fatalf("it exits with %d:\n%s", code, s.Screen())
	}
	return s.Screen()
}

var (
	topOut = strings.Repeat(" ", 20)
	// topOutLater scores more, as it spreads the pieces.
	topOutLater = strings.Repeat(strings.Repeat(left, 5)+" "+strings.Repeat(right, 5)+" ", 4) + topOut
)

type entry struct {
	Table, Name, ID, Date string
	Score                 int
}

func (r *running) entries() (all []entry) {
	r.t.Helper()
	testkit.Must(r.t, json.Unmarshal([]byte(nettest.Login{Name: "reader"}.Run(r.t, r.address, "scores --json").Stdout), &all))
	return all
}

func (r *running) wantRefused(l nettest.Login, why string) {
	r.t.Helper()
	if _, err := l.Dial(r.t, r.address); err == nil || !strings.Contains(err.Error(), why) {
		r.t.Errorf("%q gets %v, not %q", l.Name, err, why)
	}
}

// wantNoGame expects a login to be let in to read the scores, but to be asked for another name to play.
func (r *running) wantNoGame(l nettest.Login, why string) {
	r.t.Helper()
	if result := l.Run(r.t, r.address, "scores"); result.Code != 0 {
		r.t.Errorf("%q cannot read the scores: %+v", l.Name, result)
	}
	s := r.open(l, "")
	s.See("Your name")
	s.Type(ctrlC)
	if s.Wait() != 1 || !strings.Contains(string(s.Output()), why) {
		r.t.Errorf("%q gets this, not %q:\n%s", l.Name, why, s.Screen())
	}
}

// wantEnded waits for a session to end with its terminal restored, and a reason.
func wantEnded(t *testing.T, s *nettest.Terminal, why string) {
	t.Helper()
	if code := s.Wait(); code != 1 || !strings.Contains(string(s.Output()), why) || !s.Restored() {
		t.Errorf("it exits with %d, and not for %q:\n%s", code, why, s.Screen())
	}
}

package server

import (
	"fmt"
	"io"
	"net"
	"runtime"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/online/netplay"
	"tetris/internal/testkit"
)

// speak sends the protocol some text, and returns all that comes back.
func (r *running) speak(text string) string {
	session := ada.Session(r.t, r.address)
	in, err := session.StdinPipe()
	testkit.Must(r.t, err)
	out, err := session.StdoutPipe()
	testkit.Must(r.t, err)
	testkit.Must(r.t, session.RequestSubsystem(netplay.Subsystem))
	go io.WriteString(in, text) //nolint:errcheck // the server hangs up
	answer, err := io.ReadAll(out)
	testkit.Must(r.t, err)
	return string(answer)
}

const hello = `{"hello":{"version":2}}` + "\n"

func liveHeap() uint64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return m.HeapAlloc
}

func TestTooMuchOfAnythingIsRefusedWhileAGameGoesOn(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.PerAddress = 12 })
	bystander := r.open(bob, "play zen")
	bystander.See("Hold")
	before := liveHeap()
	wantSaid := func(text, why string) {
		t.Helper()
		if answer := r.speak(text); !strings.Contains(answer, `{"bye":"`) || !strings.Contains(answer, why) {
			t.Errorf("the answer is %.200q, not %q", answer, why)
		}
	}
	for i, excess := range []func(){
		func() { wantSaid(hello+strings.Repeat("x", 1<<20), "at most 8 KiB") },
		func() { wantSaid(hello+strings.Repeat(`{"leave":{}}`+"\n", 10_000), "messages a second") },
		func() { wantSaid(hello+`{"result":{"winner":0,"hash":"1"}}`+"\n", "may not send") },
		func() { wantSaid(`{"hello":{"version":3,"more":true}}`+"\n", "the server must be upgraded") },
		func() {
			s := r.open(ada, "")
			s.Type(strings.Repeat(down, 20_000))
			wantEnded(t, s, "keys a second")
		},
		func() {
			for range 200 {
				conn, err := net.Dial("tcp", r.address)
				testkit.Must(t, err)
				t.Cleanup(func() { _ = conn.Close() })
			}
			r.awaitLog("which is the limit")
		},
	} {
		excess()
		bystander.Type(down)
		bystander.See(fmt.Sprintf("Score%15d", i+1))
		if now := liveHeap(); now > before+16<<20 { // which also has the test's own clients
			t.Errorf("after excess %d, the heap has grown by %d kB", i, (now-before)>>10)
		}
	}
}

func TestTheLimitsOnSessionsSayWhy(t *testing.T) {
	for why, change := range map[string]func(*Config){
		"the server is full":          func(c *Config) { c.Limits.Sessions = 1 },
		"your address has 1 sessions": func(c *Config) { c.Limits.PerAddress = 1 },
	} {
		r := start(t, change)
		first := r.open(ada, "")
		r.wantRefused(bob, why)
		first.Type(ctrlC)
		testkit.Eventually(t, "there is room again", func() bool {
			_, err := bob.Dial(t, r.address)
			return err == nil
		})
	}
}

func TestAnAddressMayNotConnectWithoutPause(t *testing.T) {
	d, now := newAdmission(Limits{Sessions: 9, PerAddress: 1}), time.Now()
	visit := func(from string) string {
		why := d.enter(from, now)
		if why == "" {
			d.leave(from)
		}
		return why
	}
	if visit("a")+visit("a") != "" || !strings.Contains(visit("a"), "too often") || visit("b") != "" {
		t.Error("the burst is not two")
	}
	now = now.Add(2 * time.Minute)
	if visit("a") != "" || len(d.addresses) != 1 {
		t.Errorf("%d addresses are remembered", len(d.addresses))
	}
	one, other := &net.TCPAddr{IP: net.ParseIP("2001:db8::1")}, &net.TCPAddr{IP: net.ParseIP("2001:db8::2:3")}
	if origin(one) != origin(other) {
		t.Errorf("%s is not %s", origin(one), origin(other))
	}
}

func TestTheSlowAndTheIdleAreLetGo(t *testing.T) {
	conn, err := net.Dial("tcp", start(t, func(c *Config) { c.Limits.Login = 10 * time.Millisecond }).address)
	testkit.Must(t, err)
	testkit.Must(t, conn.SetDeadline(time.Now().Add(testkit.Patience)))
	_, err = io.ReadAll(conn)
	testkit.Must(t, err)

	r := start(t, func(c *Config) { c.Limits.Idle = 50 * time.Millisecond })
	wantEnded(t, r.open(ada, ""), "idle for 50ms")
	if answer := r.speak(hello); !strings.Contains(answer, "idle for 50ms") {
		t.Error(answer)
	}
}

func TestAnEscapeSequenceCountsAsOneKey(t *testing.T) {
	for input, want := range map[string]int{"ab": 2, up + "\x1b[57441;2:3u": 2, "\x1b[" + strings.Repeat("1", 100): 68, strings.Repeat("\x1b[", 64): 4} {
		if got := countKeys([]byte(input)); got != want {
			t.Errorf("%q has %d", input, got)
		}
	}
}

func TestAFullShareOfTheDiskKeepsNobodyFromPlaying(t *testing.T) {
	const files = 4
	r := start(t, func(c *Config) { c.Limits.Disk = files * 4096 })
	for range files + 2 { // which all hold scores
		r.marathon(ada, topOut)
	}
	record := r.entries()[0]
	s := r.open(ada, "play zen")
	s.Type(strings.Repeat(" r", 8), "?")
	s.See("PAUSED")
	testkit.Eventually(t, "the replays fit, in mid-session", func() bool { return len(filesIn(t, r.config.Folder, ".replay")) <= files })
	if _, err := r.tables.replay(record.ID); err != nil {
		t.Errorf("the record's replay: %v", err)
	}
	s.Type(ctrlC)
	if code := s.Wait(); code != 0 {
		t.Errorf("it exits with %d:\n%s", code, s.Screen())
	}
}

func TestASessionKnowsWhenTheServerIsCrowded(t *testing.T) {
	r := start(t, func(c *Config) { c.Limits.Crowd = 1 })
	r.open(ada, "")
	alone, second := r.admission.crowded.Load(), r.open(bob, "")
	if alone || !r.admission.crowded.Load() {
		t.Errorf("with one session it is %v, and with two %v", alone, r.admission.crowded.Load())
	}
	second.Type(ctrlC)
	testkit.Eventually(t, "it is no longer", func() bool { return !r.admission.crowded.Load() })
}

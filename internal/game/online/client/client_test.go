package client

import (
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strings"
	"testing"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/online/server"
	"tetris/internal/game/online/sshkey"
	"tetris/internal/game/play"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
	"tetris/internal/textfile"
)

var addresses = map[string]Address{
	"Example.org":        {HostPort: "example.org:2222"},
	"ada@example.org:22": {Name: "ada", HostPort: "example.org:22"},
	"::1/Friday":         {HostPort: "[::1]:2222", Room: "Friday"},
	"ssh://[::1]:9/":     {HostPort: "[::1]:9"},
	"tetris join 192.0.2.5:2222/K3X9-wOc2-m7qa\n": {HostPort: "192.0.2.5:2222", Code: "k3x9w0c2m7qa"},

	"SSH://example.org":                          {HostPort: "example.org:2222"},
	"<ssh://Ada%20L@example.org:9/den/>":         {Name: "Ada L", HostPort: "example.org:9", Room: "den"},
	"Ada L@example.org/den//":                    {Name: "Ada L", HostPort: "example.org:2222", Room: "den"},
	"example.org.":                               {HostPort: "example.org.:2222"},
	"ssh -p 9 example.org":                       {HostPort: "example.org:9"},
	"ssh example.org":                            {HostPort: "example.org:22"},
	"$ ssh -tp9 -l ada ::1 join den":             {Name: "ada", HostPort: "[::1]:9", Room: "den"},
	"`ssh 'Ada L'@example.org -o Port=9`.":       {Name: "Ada L", HostPort: "example.org:9"},
	"“ssh\u00a0-p 9 example.org K3X9-w0c2-m7qa”": {HostPort: "example.org:9", Code: "k3x9w0c2m7qa"},
	"ssh -p 9 example.org/k3x9-w0c2-m7qa/":       {HostPort: "example.org:9", Code: "k3x9w0c2m7qa"},
	"example.org:9 k3x9-w0c2-m7qa":               {HostPort: "example.org:9", Code: "k3x9w0c2m7qa"},
	"example.org -p 9":                           {HostPort: "example.org:9"},
	`.\tetris.exe  join "example.org/den"`:       {HostPort: "example.org:2222", Room: "den"},
}

func TestParseAddress(t *testing.T) {
	for text, want := range addresses {
		if got, err := ParseAddress(text); got != want || err != nil {
			t.Errorf("%q gives %+v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"": "give an address", "/den": "give an address", "a:99999": "not HOST", "a b": "not HOST", "a,b": "not HOST",
		"a/k3x9-w0c2-m7q": "neither a code", "a/../b": "neither a code", "https://a": "write ssh://", "ssh -p x a": "not HOST",
		"ssh -p 9": "give an address", "ssh -J b a": "-J cannot", "ssh -i key a": "--identity", "ssh a play sprint": `"play sprint" cannot follow`,
	} {
		if _, err := ParseAddress(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzParseAddress(f *testing.F) {
	for text := range addresses {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		a, err := ParseAddress(text)
		if err != nil {
			return
		}
		// It becomes a word of known_hosts.
		if _, _, err := net.SplitHostPort(a.HostPort); err != nil || strings.ContainsAny(a.HostPort, " \t\r\n,*") {
			t.Errorf("%q gives %+v", text, a)
		}
	})
}

func TestAnInvitationGivesARealNetworksAddressFirst(t *testing.T) {
	var all []localAddress
	for _, each := range [][2]string{
		{"lo", "127.0.0.1"},
		{"eth0", "fe80::1"},
		{"docker0", "172.17.0.1"},
		{"VMware Network Adapter VMnet8", "192.168.81.1"},
		{"vEthernet (WSL)", "172.29.64.1"},
		{"Ethernet 2", "192.168.56.1"},
		{"WLAN", "2001:db8::5"},
		{"WLAN", "172.20.10.7"},
	} {
		all = append(all, localAddress{netip.MustParseAddr(each[1]), each[0]})
	}
	const want = "[172.20.10.7 192.168.56.1 2001:db8::5 172.17.0.1 192.168.81.1 172.29.64.1]"
	if got := reachable(all); fmt.Sprint(got) != want || !reachable(nil)[0].IsLoopback() {
		t.Error(got)
	}
}

func serve(t *testing.T, listener net.Listener, key string, sessions int) *server.Server {
	c := server.Config{Key: nettest.Key(key), Folder: t.TempDir(), Limits: server.DefaultLimits(), Log: slog.New(slog.DiscardHandler)}
	c.Limits.Sessions = sessions
	s, err := server.Start(listener, c)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = s.Stop("the test is over") })
	return s
}

// visitor is a client with no screen.
type visitor struct {
	*netplay.Client
	netplay.Visit
	t *testing.T
}

func visit(t *testing.T, v netplay.Visit, err error) *visitor {
	t.Helper()
	testkit.Must(t, err)
	t.Cleanup(v.Close)
	return &visitor{netplay.NewClient(play.DefaultHandling, v, nil), v, t}
}

func (n Network) visit(t *testing.T, name, address string) *visitor {
	t.Helper()
	v, err := n.Join(t.Context(), name, address)
	return visit(t, v, err)
}

func (v *visitor) until(what string, met func() bool) {
	v.t.Helper()
	testkit.Eventually(v.t, what, func() bool {
		for _, m := range v.Inbox().Take() {
			v.Receive(0, m)
		}
		return met()
	})
}

func (v *visitor) seeSeats(n int) {
	v.t.Helper()
	v.until("the room has its seats", func() bool { return v.Client.Room != nil && len(v.Client.Room.Seats) == n })
}

func (n Network) wantRefused(t *testing.T, address, why string) {
	t.Helper()
	if _, err := n.Join(t.Context(), "ada", address); err == nil || !strings.Contains(err.Error(), why) {
		t.Errorf("%s gives %v, not %q", address, err, why)
	}
}

// shared is a listener that outlasts a server, so that the next has the same port.
type shared struct {
	net.Listener
	conns  <-chan net.Conn
	closed context.Context
	close  context.CancelFunc
}

func (s shared) Accept() (net.Conn, error) {
	select {
	case conn := <-s.conns:
		return conn, nil
	case <-s.closed.Done():
		return nil, net.ErrClosed
	}
}

func (s shared) Close() error {
	s.close()
	return nil
}

func share(t *testing.T) (next func() net.Listener) {
	listener, conns := nettest.Listen(t), make(chan net.Conn, 8)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			conns <- conn
		}
	}()
	return func() net.Listener {
		closed, cancel := context.WithCancel(t.Context())
		return shared{listener, conns, closed, cancel}
	}
}

func TestAChangedHostKeyIsRefused(t *testing.T) {
	port, n := share(t), Network{Folder: t.TempDir()}
	address := port().Addr().String()
	for range 2 {
		first := serve(t, port(), "first", 9)
		v := n.visit(t, "ada", address)
		v.until("it is in the hall", func() bool { return v.Hall != nil })
		testkit.Must(t, first.Stop("it is moving"))
		v.until("it is told why", func() bool { return v.Bye == "it is moving" })
	}
	serve(t, port(), "second", 9)
	n.wantRefused(t, address, "has changed")
	n.wantRefused(t, address, "line 1 of "+n.path("known_hosts"))
	testkit.Must(t, os.WriteFile(n.path("known_hosts"), []byte("# no line break"), 0o600))
	n.visit(t, "ada", address)
}

func TestAServersRefusalIsPassedOnAndTheNameThatItTookIsRemembered(t *testing.T) {
	listener := nettest.Listen(t)
	serve(t, listener, "host", 2)
	address, first, second := listener.Addr().String(), Network{Folder: t.TempDir()}, Network{Folder: t.TempDir()}
	v := first.visit(t, "ada", address)
	v.until("it has its name", func() bool { return v.Name == "ada" })
	v = second.visit(t, "ada", address+"/den")
	v.until("it is asked for another", func() bool { return strings.Contains(v.NameWanted, "the name ada belongs to another key") })
	v.SetName("Ada L")
	v.seeSeats(1)
	v.Visit.Close()
	if lastAddress, name := second.Last(); lastAddress != address+"/den" || name != "Ada L" {
		t.Errorf("it remembers %q and %q", lastAddress, name)
	}

	full := nettest.Listen(t)
	serve(t, full, "host", 1)
	first.visit(t, "ada", full.Addr().String())
	if _, err := second.Join(t.Context(), "bob", full.Addr().String()); err == nil || !strings.HasPrefix(err.Error(), "the server is full") {
		t.Error(err)
	}
}

func TestAHostsRoomTakesItsCodeAndComesBackFromACut(t *testing.T) {
	v, err := Network{Folder: t.TempDir()}.Host("ada", "127.0.0.1:0")
	host, n := visit(t, v, err), Network{Folder: t.TempDir()}
	host.seeSeats(1)
	address, err := ParseAddress(host.Invitation.Join(""))
	testkit.Must(t, err)
	n.wantRefused(t, address.HostPort, "needs its code")
	n.wantRefused(t, address.HostPort+"/"+sshkey.NewCode(nettest.Key("other").PublicKey()).String(), "is not for the room")

	proxy := nettest.NewProxy(t, address.HostPort, 0, 0)
	friend := n.visit(t, "bob", proxy.Address+"/"+host.Invitation.Code)
	friend.SetStance(netplay.Seated)
	host.seeSeats(2)
	proxy.Cut()
	host.until("bob has dropped", func() bool { return host.Client.Room.Seats[1].Away })
	friend.until("bob knows", func() bool { return friend.Lost })
	proxy.Mend()
	host.until("bob is back", func() bool { return !host.Client.Room.Seats[1].Away })
	friend.Visit.Close()
	host.seeSeats(1)

	friend = n.visit(t, "bob", host.Invitation.Join(""))
	friend.SetStance(netplay.Seated)
	friend.seeSeats(2)
	v.Close()
	friend.until("bob is told", func() bool { return friend.Bye == "the host has closed the room" })
	if _, err := os.Stat(n.path("known_hosts")); err == nil {
		t.Error("a room's key is remembered for its address")
	}
}

func TestVersion1OfTheLastVisitIsWrittenAndRead(t *testing.T) {
	n := Network{Folder: t.TempDir()}
	address, err := ParseAddress("ssh -p 2200 x@Example.org join class")
	testkit.Must(t, err)
	n.remember(address, "Ada L")
	text, err := os.ReadFile(n.path("join.txt"))
	testkit.Must(t, err)
	testkit.Golden(t, "join-1.txt", string(text))
	edited := "\ufeff\r\n" + strings.NewReplacer("\n", " \r\n\r\n", "name", "NAME\t").Replace(string(text))
	for _, text := range []string{edited, "\x00"} { // The second is mended from the backup.
		testkit.Must(t, os.WriteFile(n.path("join.txt"), []byte(text), 0o600))
		if address, name := n.Last(); address != "example.org:2200/class" || name != "Ada L" {
			t.Errorf("%q gives %q and %q", text, address, name)
		}
	}
}

func FuzzLastVisit(f *testing.F) {
	f.Add([]byte("tetris-join 1\naddress [::1]:2222/k3x9-w0c2-m7qa\nname Ada L\n[end]\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		var read lastVisit
		_, _ = lastVisitFormat.Parse(text, read.ReadLine) // Whatever it has read must be fit to show and to store.
		if both := read.address + read.name; both != textfile.Printable(both) {
			t.Errorf("%+v", read)
		}
	})
}

//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tetris/internal/game/online/sshkey"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
	"tetris/internal/testkit/ptytest"
)

// serverProcess is a real tetris serve.
type serverProcess struct {
	*exec.Cmd
	address string
}

func startServer(t testing.TB, dir string, flags ...string) serverProcess {
	t.Helper()
	cmd := testkit.Command(t, program, append([]string{"serve", "--listen", "127.0.0.1:0", "--data-dir", dir}, flags...)...)
	cmd.Env = append(cmd.Env, "NO_COLOR=1", "LANG=C") // neither of which is for its players
	out, err := cmd.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	})
	line, err := bufio.NewReader(out).ReadString('\n')
	address, listening := strings.CutPrefix(strings.TrimSpace(line), "listening on ")
	if !listening {
		t.Fatalf("it first prints %q: %v", line, err)
	}
	return serverProcess{cmd, address}
}

// openSSH runs the real client, with a new key or none, and none of the user's files.
func openSSH(t *testing.T, address, name string, withKey bool, command ...string) *ptytest.Terminal {
	t.Helper()
	if withKey {
		return openSSHWith(t, address, name, filepath.Join(t.TempDir(), "key"), command...)
	}
	return openSSHWith(t, address, name, "", command...)
}

// openSSHWith is openSSH with the key in a file, which it makes if need be, or with "" none.
func openSSHWith(t *testing.T, address, name, path string, command ...string) *ptytest.Terminal {
	t.Helper()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("the OpenSSH client is not installed")
	}
	host, port, _ := net.SplitHostPort(address)
	args := []string{"-t", "-F", os.DevNull, "-p", port, "-l", name}
	options := []string{"UserKnownHostsFile=" + os.DevNull, "StrictHostKeyChecking=no", "LogLevel=ERROR", "IdentitiesOnly=yes", "PubkeyAuthentication=no"}
	if path != "" {
		_, err := sshkey.LoadOrMake(path)
		testkit.Must(t, err)
		options[len(options)-1] = "IdentityFile=" + path
	}
	for _, option := range options {
		args = append(args, "-o", option)
	}
	return ptytest.Start(t, testkit.Command(t, "ssh", append(append(args, host), command...)...), 80, 24)
}

func startAt80x24(t *testing.T, args ...string) *ptytest.Terminal {
	return ptytest.Start(t, testkit.Command(t, program, args...), 80, 24)
}

var matchClock = regexp.MustCompile(`0:(\d\d\.\d)`)

// awaitClock waits until a match has gone on for some seconds.
func awaitClock(s *ptytest.Terminal, seconds string) {
	s.Until("the clock passes "+seconds, func(screen string) bool {
		found := matchClock.FindStringSubmatch(screen)
		return found != nil && found[1] > seconds
	})
}

// keptReplay returns the one replay under a folder, once it verifies, as from its date on.
func keptReplay(t *testing.T, pattern ...string) string {
	t.Helper()
	var paths []string
	testkit.Eventually(t, "a replay is kept", func() bool {
		paths, _ = filepath.Glob(filepath.Join(append(pattern, "replays", "*"+replay.Extension)...))
		return len(paths) == 1
	})
	if r := runProgram(t, "verify", paths[0]); r.Code != 0 || !strings.Contains(r.Stdout, ": verified: versus") {
		t.Errorf("%+v", r)
	}
	text, err := os.ReadFile(paths[0])
	testkit.Must(t, err)
	_, rest, _ := strings.Cut(string(text), "\ndate ")
	return rest
}

var dropAll = strings.Repeat(" ", 20)

func TestJoinTakesAnSSHLineWithOrWithoutQuotes(t *testing.T) {
	t.Parallel()
	host, port, _ := net.SplitHostPort(startServer(t, t.TempDir()).address)
	for name, args := range map[string][]string{
		"Ada L": {"ssh", "-t", "-p", port, "Ada L@" + host, "join", "den"},
		"bob":   {"ssh -p " + port + " -l bob " + host + " join den"},
	} {
		startAt80x24(t, append([]string{"join", "--data-dir", t.TempDir()}, args...)...).Until("the room has "+name, func(screen string) bool {
			return strings.Contains(screen, "den") && strings.Contains(screen, name)
		})
	}
}

func TestOpenSSHAndJoinPlayAMatchBeforeASpectator(t *testing.T) {
	t.Parallel()
	serverDir, adaDir := t.TempDir(), t.TempDir()
	server := startServer(t, serverDir)
	ada := startAt80x24(t, "join", server.address+"/den", "--data-dir", adaDir)
	ada.See("Room den", "ada (you)")
	bob := openSSH(t, server.address, "bob", true, "join", "den")
	bob.See("bob (you)")
	bob.Type(ptytest.Enter)
	sam := openSSH(t, server.address, "sam", false, "join")
	sam.See("den", "ada, bob")
	sam.Type(ptytest.Down, "w")
	ada.See("Seats: 2 of 8", "Spectators: 1")
	ada.Type(ptytest.Enter)

	awaitClock(ada, "00.0")
	ada.Type(ptytest.Left, " ")
	awaitClock(bob, "00.2")
	bob.Type(dropAll)
	for _, s := range []*ptytest.Terminal{ada, bob, sam} {
		s.See("ada wins", "Wins so far: ada 1")
	}
	if mine, theirs := keptReplay(t, adaDir), keptReplay(t, serverDir, "server", "players", "*"); mine != theirs {
		t.Errorf("ada has\n%s\nand bob\n%s", mine, theirs)
	}
	if !strings.Contains(string(bob.Output()), "38;5;") {
		t.Error("the server's NO_COLOR has reached bob")
	}

	testkit.Must(t, server.Process.Signal(syscall.SIGTERM))
	testkit.Must(t, server.Wait())
	for _, s := range []*ptytest.Terminal{ada, bob, sam} {
		s.See("Goodbye")
	}
	ada.Type(ptytest.CtrlC)
	ada.WantRestored()
	bob.WantRestored()
}

func TestAHostsMatchOverABadLinkEndsTheSameForEveryone(t *testing.T) {
	t.Parallel()
	adaDir, bobDir := t.TempDir(), t.TempDir()
	ada := startAt80x24(t, "host", "--listen", "127.0.0.1:0", "--data-dir", adaDir)
	line := regexp.MustCompile(`tetris join (\S+)/(\S+)`).FindStringSubmatch(ada.See("tetris join", "ssh -p"))
	address, code := line[1], line[2]
	proxy := nettest.NewProxy(t, address, 100*time.Millisecond, 40*time.Millisecond)
	bob := startAt80x24(t, "join", "bob@"+proxy.Address+"/"+code, "--data-dir", bobDir)
	bob.See("bob (you)")
	sam := openSSH(t, address, "sam", false)
	sam.See("Room code:")
	sam.Type(code, ptytest.Enter)
	sam.See("sam (you)")
	ada.Type(ptytest.Enter)
	bob.Type(ptytest.Enter)

	awaitClock(bob, "00.0")
	proxy.Stall(700 * time.Millisecond)
	bob.Type(" ")
	sam.Until("bob's first piece arrives", func(screen string) bool { return strings.Count(screen, "PPS 0.00") == 1 })
	proxy.Cut()
	bob.See("The connection is lost")
	ada.See("bob has dropped")
	ada.Type(" ") // the others play on
	proxy.Mend()
	ada.Gone("bob has dropped")
	bob.Gone("The connection is lost")
	testkit.Eventually(t, "bob has his field again, and tops out", func() bool {
		bob.Type(dropAll)
		time.Sleep(100 * time.Millisecond) // or they would be taken for a key that is held
		return strings.Contains(ada.Screen(), "ada wins")
	})
	bob.See("ada wins", "2  bob")
	sam.See("ada wins")
	if mine, theirs := keptReplay(t, adaDir), keptReplay(t, bobDir); mine != theirs || strings.Contains(mine, "[17:") {
		t.Errorf("ada has\n%s\nand bob\n%s", mine, theirs)
	}
	ada.Type(ptytest.CtrlC)
	if ada.Wait() != 0 {
		t.Error(ada.Screen())
	}
	ada.WantRestored()
	bob.See("The host has closed the room")
	sam.See("the host has closed the room")
}

func TestAfterAKillEveryFinishedGameIsRankedAndEveryOtherResumes(t *testing.T) {
	t.Parallel()
	const players = 12
	dir := t.TempDir()
	server, login := startServer(t, dir), func(i int) nettest.Login { return nettest.As(fmt.Sprint("p", i)) }
	var terminals []*nettest.Terminal
	for i := range players {
		terminals = append(terminals, login(i).Open(t, server.address, "play marathon"))
	}
	for i, s := range terminals {
		s.Type([...]string{dropAll, "   "}[i%2])
	}
	for i := 0; i < players; i += 2 {
		terminals[i].See("GAME OVER")
	}
	// A game is finished, or has begun, once its replay says so. Its score entry may be yet to come.
	testkit.Eventually(t, "the replays are written", func() bool {
		paths, _ := filepath.Glob(filepath.Join(dir, "server", "players", "*", "replays", "*"+replay.Extension))
		finished := 0
		for _, path := range paths {
			if r, err := replay.Load(path); err == nil && r.Finished() {
				finished++
			}
		}
		return len(paths) == players && finished == players/2
	})
	for i := 1; i < players; i += 2 {
		terminals[i].Type("\x1b[D", " ")
	}
	testkit.Must(t, server.Process.Kill())
	_ = server.Wait()
	// As if the kill had come before any entry was written.
	files, _ := filepath.Glob(filepath.Join(dir, "server", "players", "*", "scores.txt*"))
	for _, path := range files {
		testkit.Must(t, os.Remove(path))
	}

	server = startServer(t, dir)
	var ranked []savedGame
	testkit.Must(t, json.Unmarshal([]byte(login(0).Run(t, server.address, "scores marathon --json").Stdout), &ranked))
	for i := range players {
		listed := slices.ContainsFunc(ranked, func(g savedGame) bool { return g.Name == login(i).Name })
		if listed != (i%2 == 0) {
			t.Errorf("player %d in %+v: %v", i, ranked, listed)
		}
		if !listed {
			login(i).Open(t, server.address, "resume").See("MARATHON", "PAUSED")
		}
	}
}

func TestTheMenuJoinsByAPastedLine(t *testing.T) {
	t.Parallel()
	server := startServer(t, t.TempDir())
	s := startAt80x24(t, "menu")
	for moved := s.See("Together"); !strings.Contains(moved, "> Together"); {
		s.Type(ptytest.Down)
		before := selected.FindString(moved)
		moved = s.Until("the selection moves", func(screen string) bool {
			now := selected.FindString(screen)
			return now != "" && now != before && strings.Count(screen, "> ") == 1
		})
	}
	s.Type(ptytest.Enter)
	s.See("Host", "Join")
	s.Type(ptytest.Down, ptytest.Enter, ptytest.Enter)
	s.See("Give an address")
	s.Type("\x1b[200~tetris join ", server.address, "/den\n\x1b[201~", ptytest.Enter)
	s.See("Room den")
}

var selected = regexp.MustCompile(`> \w+ `)

func TestOpenSSHReadsTheScoresUnderAnyNameAndFindsTheKeyThatOwnsOne(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("the OpenSSH client is not installed")
	}
	server, keys := startServer(t, t.TempDir()), t.TempDir()
	host, port, _ := net.SplitHostPort(server.address)
	ssh := func(command string, identities ...string) *exec.Cmd {
		args := []string{"-F", os.DevNull, "-p", port, "-l", "ada"}
		for _, option := range []string{"UserKnownHostsFile=" + os.DevNull, "StrictHostKeyChecking=no", "LogLevel=ERROR", "IdentitiesOnly=yes", "BatchMode=yes"} {
			args = append(args, "-o", option)
		}
		for _, name := range identities {
			_, err := sshkey.LoadOrMake(filepath.Join(keys, name))
			testkit.Must(t, err)
			args = append(args, "-i", filepath.Join(keys, name))
		}
		return testkit.Command(t, "ssh", append(args, host, "-t", command)...)
	}
	ptytest.Start(t, ssh("join", "ada"), 80, 24).See("you are ada")
	for _, identities := range [][]string{{"other"}, {"other", "third"}} {
		if r := testkit.Run(t, ssh("scores", identities...)); r.Code != 0 || !strings.Contains(r.Stdout, "No scores yet") {
			t.Errorf("with %q: %+v", identities, r)
		}
	}
	ptytest.Start(t, ssh("join", "other", "third", "ada"), 80, 24).See("you are ada")
	ptytest.Start(t, ssh("join", "other"), 80, 24).See("belongs to another key")
}

func TestJoinAsksForANameAndRemembersItWithTheAddress(t *testing.T) {
	t.Parallel()
	server, dir := startServer(t, t.TempDir()), t.TempDir()
	if r := runProgram(t, "join", "--data-dir", dir); r.Code != 2 {
		t.Errorf("with nowhere to go: %+v", r)
	}
	startAt80x24(t, "join", server.address).See("you are ada")
	s := startAt80x24(t, "join", server.address+"/red", "--data-dir", dir)
	s.See("ada belongs to another key")
	s.Type("Ada L", ptytest.Enter)
	s.See("Room red", "Ada L (you)")
	s.Type(ptytest.CtrlC)
	s.Wait()

	red := startAt80x24(t, "join", "--data-dir", dir)
	red.See("Room red", "Ada L (you)")
	startAt80x24(t, "join", server.address+"/blue", "--data-dir", dir).See("Room blue", "Ada L (you)")
	red.Type("1")
	red.See("Room red", "Bot 1")
	startAt80x24(t, "join", startServer(t, t.TempDir()).address, "--data-dir", dir).See("you are Ada L")
}

package server

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/crypto/ssh"

	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
)

// These lead from the menu to the pages under Records.
var (
	toRecords           = end + up + up + enter
	toScores, toReplays = toRecords + enter, toRecords + end + up + enter
)

func TestTheTablesHaveEachPlayersBestWithAReplayForAnyone(t *testing.T) {
	r := start(t)
	r.marathon(ada, topOut)
	best := r.marathon(ada, topOutLater)
	r.marathon(ada, topOut)
	r.marathon(bob, topOut)
	all := r.entries()
	if len(all) != 2 || all[0].Name != "ada" || all[1].Name != "bob" || !strings.Contains(best, "Score: "+strconv.Itoa(all[0].Score)) {
		t.Fatalf("%+v after\n%s", all, best)
	}
	r = r.restart()
	if diff := cmp.Diff(all, r.entries()); diff != "" {
		t.Error(diff)
	}
	s := r.open(nettest.Login{Name: "sam"}, "")
	s.See("Modes")
	s.Type(toScores, right)
	s.See("everyone's best", "ada", "bob")
	s.Type("m")
	s.See("No scores yet")
	s.Type("m", enter)
	s.See("MARATHON")
}

func TestAScoreThatItsReplayDoesNotProveIsNotInTheTables(t *testing.T) {
	r := start(t)
	r.marathon(ada, topOut)
	path := filesIn(t, r.config.Folder, replay.Extension)[0]
	text, err := os.ReadFile(path)
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(path, bytes.Replace(text, []byte(" score "), []byte(" score 9"), 1), 0o600))
	if all := r.restart().entries(); len(all) > 0 {
		t.Errorf("%+v", all)
	}
}

func TestAPlayerHasTheirOwnGamesAndNobodyElses(t *testing.T) {
	r := start(t)
	r.marathon(ada, "  ")
	path := filesIn(t, r.config.Folder, replay.Extension)[0]
	game, err := replay.Load(path)
	testkit.Must(t, err)
	for _, name := range []string{game.ID, path, ""} {
		if _, err := r.tables.replay(name); err == nil || len(r.entries()) > 0 {
			t.Errorf("an unfinished game can be read as %q", name)
		}
	}
	s := r.open(bob, "resume")
	s.See("Modes")
	s.Type(toReplays)
	s.See("No replays yet")

	r.open(ada, "resume").See("PAUSED")
}

func TestTheListOfReplaysShowsNoSeedAndMakesNoFile(t *testing.T) {
	r := start(t)
	t.Chdir(t.TempDir())
	r.marathon(ada, "  ")
	s := r.open(ada, "")
	s.See("Continue")
	s.Type(toReplays)
	s.See("unfinished")
	s.Type("g", "v")
	if screen := s.See("verified"); strings.Contains(screen, "seed") || strings.Contains(screen, "GIF") || len(filesIn(t, ".", ".gif")) > 0 {
		t.Error(screen)
	}
}

func TestEachTerminalHasItsOwnColoursCharactersAndLanguage(t *testing.T) {
	r := start(t)
	plain, chinese := r.open(ada, "play classic", "NO_COLOR=1", "LANG=C"), r.open(bob, "play classic", "LANG=zh_CN.UTF-8")
	plain.See("Score")
	chinese.See("当前分数")
	if out := string(plain.Output()); strings.ContainsFunc(out, func(r rune) bool { return r > '~' }) || colour.MatchString(out) || !colour.Match(chinese.Output()) {
		t.Errorf("%q", out)
	}
}

func TestOneServerShowsBothLanguagesAndTheSettingComesBeforeTheLocale(t *testing.T) {
	r := start(t)
	english, chinese := r.open(ada, "menu", "LANG=en_GB.UTF-8"), r.open(bob, "menu", "LANG=zh_CN.UTF-8")
	english.See("Modes")
	chinese.See("模式")
	english.Type("\t")
	english.See("模式")
	english.Type("\x1b")
	english.Wait()

	r.open(ada, "play classic", "LANG=en_GB.UTF-8").See("当前分数")
	if result := bob.Run(t, r.address, "play classic"); !strings.Contains(result.Stderr, "needs a terminal") {
		t.Errorf("with no locale: %+v", result)
	}
}

var colour = regexp.MustCompile(`[\[;]([34][0-8]|9[0-7]|10[0-7])(;[0-9;]*)?m`)

func TestAConnectionGetsTheGameAndNothingElse(t *testing.T) {
	r := start(t)
	for _, command := range []string{"sh", "cat host_key", "play sprint; ls", "play --rules host_key", "scores --data-dir x", "scores ../x", "watch last", "join ../x"} {
		if result := ada.Run(t, r.address, command); result.Code != 2 || result.Stdout != "" || result.Stderr == "" {
			t.Errorf("%q gives %+v", command, result)
		}
	}
	if result := ada.Run(t, r.address, "play sprint"); result.Code != 1 || !strings.Contains(result.Stderr, "-t") {
		t.Errorf("without a terminal: %+v", result)
	}

	client, err := ada.Dial(t, r.address)
	testkit.Must(t, err)
	if _, err := client.Dial("tcp", nettest.Listen(t).Addr().String()); err == nil {
		t.Error("it forwards a connection")
	}
	if _, err := client.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("it forwards a port")
	}
	session, err := client.NewSession()
	testkit.Must(t, err)
	for request, payload := range map[string][]byte{
		"subsystem": ssh.Marshal(struct{ Name string }{"sftp"}), "env": ssh.Marshal(struct{ Name, Value string }{"TETRIS_DATA_DIR", "x"}),
		"auth-agent-req@openssh.com": nil, "x11-req": nil, "pty-req": nil,
	} {
		if granted, err := session.SendRequest(request, true, payload); granted || err != nil {
			t.Errorf("%s: %v, %v", request, granted, err)
		}
	}
	if _, err := client.NewSession(); err == nil {
		t.Error("it has a second session")
	}
}

func TestStoppingSavesEveryGameAndSaysGoodbye(t *testing.T) {
	r := start(t)
	s := r.open(ada, "play zen")
	s.See("Hold")
	s.Type("  ?")
	s.See("PAUSED")
	r = r.restart()
	wantEnded(t, s, "it is restarting")
	s.See("Your games are saved")
	r.open(ada, "").See("Continue", "Zen")
}

func TestAPanicEndsOneSession(t *testing.T) {
	r := start(t)
	bystander, s := r.open(bob, "play zen"), r.open(ada, "play marathon")
	r.tables.mu.Lock()
	r.tables.byName = nil // so the end of a game panics
	r.tables.mu.Unlock()
	s.Type(topOut)
	wantEnded(t, s, "has had a fault")
	r.awaitLog("nil map")
	bystander.Type("?")
	bystander.See("PAUSED")
}

func TestSomeoneWhoseSSHDropsComesBackToTheirSeat(t *testing.T) {
	r := start(t)
	client, err := ada.Dial(t, r.address)
	testkit.Must(t, err)
	nettest.Open(t, client, "join den").See("ada (you)")
	other := r.open(bob, "join den")
	other.See("ada", "bob (you)")
	other.Type(enter)
	testkit.Must(t, client.Close())
	other.See("dropped")
	back := r.open(ada, "")
	back.See("Room den", "ada (you)", "add a bot")
	back.Type(ctrlC)
	other.See("add a bot") // as the room's new owner
}

func TestStoppingDoesNotClaimToHaveSavedWhatItCouldNot(t *testing.T) {
	r := start(t)
	r.marathon(ada, "")
	// A file in the place of the folder fails every write, as a full disk does.
	testkit.Must(t, os.WriteFile(filepath.Join(r.folderOf(ada), "replays"), nil, 0o600))
	s, guest := r.open(ada, "play zen"), r.open(nettest.Login{Name: "sam"}, "play zen")
	guest.See("Hold")
	s.Type("  ?")
	s.See("PAUSED")
	if err := r.Stop("it is closing"); err == nil {
		t.Error("Stop reports no loss")
	}
	wantEnded(t, s, "Replays are not being saved")
	wantEnded(t, guest, "not kept")
	if out := string(s.Output()) + string(guest.Output()); strings.Contains(out, "are saved") {
		t.Errorf("%q", out)
	}
}

func TestAHugeWindowIsDrawnInWithinTheLimit(t *testing.T) {
	s := start(t).open(ada, "play zen")
	s.See("Hold")
	testkit.Must(t, s.Session.WindowChange(60_000, 60_000))
	move := regexp.MustCompile(`\x1b\[(\d+);(\d+)H`)
	var rows, cols int
	testkit.Eventually(t, "it draws beyond the old window", func() bool {
		for _, to := range move.FindAllStringSubmatch(string(s.Output()), -1) {
			row, _ := strconv.Atoi(to[1])
			col, _ := strconv.Atoi(to[2])
			rows, cols = max(rows, row), max(cols, col)
		}
		return rows > maxRows/2
	})
	s.Type(ctrlC)
	if code := s.Wait(); code != 0 || rows > maxRows || cols > maxCols {
		t.Errorf("it draws as far as %dx%d, and exits with %d", cols, rows, code)
	}
}

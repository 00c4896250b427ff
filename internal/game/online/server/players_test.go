package server

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/game/online/sshkey"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
	"tetris/scores"
)

func TestANameBelongsToTheFirstKeyThatTakesIt(t *testing.T) {
	r := start(t)
	nettest.Login{Name: "ada", Key: bob.Key}.Run(t, r.address, "scores") // which takes no name
	r.marathon(ada, "")
	r.marathon(nettest.Login{Name: "Zo\u00eb", Key: nettest.Key("zoe")}, "")
	for range 2 {
		for _, name := range []string{"ada", "ADA", " a d a", "a\u200bda", "ａｄａ", "Zoe\u0308", "ZOE\u200d\u0308"} {
			r.wantNoGame(nettest.Login{Name: name, Key: bob.Key}, "belongs to another key")
			r.wantNoGame(nettest.Login{Name: name}, "belongs to another key")
		}
		r.open(nettest.Login{Name: "root", Key: ada.Key}, "join").See("you are ada")
		r = r.restart()
	}
}

func TestANameMustHaveSomethingToSee(t *testing.T) {
	r := start(t)
	for _, name := range []string{"\u200b", "\u3164 \u2060", "\u2800", "\u0301"} {
		r.wantNoGame(nettest.Login{Name: name, Key: bob.Key}, "nothing in it that can be seen")
		r.wantNoGame(nettest.Login{Name: name}, "nothing in it that can be seen")
	}
}

func TestADamagedPlayerFileCostsNobodyTheirNameOrRecord(t *testing.T) {
	// The last two are not repaired: one is too large, and the other is from a newer release.
	texts := []string{"", "\x00\x00\x00", "tetris-pla", "tetris-player 1\nname ada\nrank x\n", strings.Repeat("x", 2<<20), "tetris-player 9\n"}
	for i, text := range texts {
		r := start(t)
		r.marathon(ada, topOut)
		before, path := r.entries(), identityFile(r.folderOf(ada)).Path
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
		testkit.Must(t, os.Remove(path+".bak")) // which earlier releases did not write
		r = r.restart()
		if after := r.entries(); !slices.Equal(before, after) || !r.logged("player.txt") {
			t.Errorf("%.20q: the tables have %+v", text, after)
		}
		r.wantNoGame(nettest.Login{Name: "ada", Key: bob.Key}, "belongs to another key")
		r.marathon(nettest.Login{Name: "root", Key: ada.Key}, "")
		if i < len(texts)-2 {
			wantFile(t, path, string(playerText("ada", ada.Key.PublicKey())))
			path += ".damaged-1"
		}
		wantFile(t, path, text)
	}
}

func playerText(name string, key ssh.PublicKey) []byte {
	id := identity{name, strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))}
	return identityFormat.Encode(id.Lines())
}

func parsePlayer(text []byte) (name string, fault error) {
	var id identity
	damage, err := identityFormat.Parse(text, id.ReadLine)
	return id.name, errors.Join(damage, err)
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want || err != nil {
		t.Errorf("%s has %.40q, want %.40q: %v", path, got, want, err)
	}
}

func TestTwoPlayersWhoseNamesAreNowAlikeBothPlayOn(t *testing.T) {
	r := start(t)
	for name, l := range map[string]nettest.Login{"Zo\u00eb": ada, "Zoe\u0308": bob} {
		r.marathon(l, topOut)
		testkit.Must(t, os.WriteFile(identityFile(r.folderOf(l)).Path, playerText(name, l.Key.PublicKey()), 0o600))
	}
	r = r.restart()
	r.marathon(nettest.Login{Name: "Zo\u00eb", Key: ada.Key}, "")
	r.marathon(nettest.Login{Name: "Zo\u00eb", Key: bob.Key}, "")
	if all := r.entries(); len(all) != 2 {
		t.Errorf("%+v", all)
	}
}

// impostor offers a public key without having its private half.
type impostor struct {
	ssh.Signer
	public ssh.PublicKey
}

func (i impostor) PublicKey() ssh.PublicKey { return i.public }

func TestAKeyMustBeProved(t *testing.T) {
	r := start(t)
	r.marathon(ada, "")
	if _, err := (nettest.Login{Name: "ada", Key: impostor{bob.Key, ada.Key.PublicKey()}}).Dial(t, r.address); err == nil {
		t.Error("a public key is enough")
	}
}

func TestANameIsNeverAPathOrAnEscape(t *testing.T) {
	r := start(t)
	r.marathon(nettest.Login{Name: "../../x\x1b]0;hi\a", Key: ada.Key}, topOut)
	if out := bob.Run(t, r.address, "scores").Stdout; !strings.Contains(out, "../../x") || strings.ContainsAny(out, "\x1b\a") {
		t.Errorf("%q", out)
	}
	if _, err := os.Stat(filepath.Join(r.config.Folder, "players", idOf(ada.Key.PublicKey()), "replays")); err != nil {
		t.Error(err)
	}
}

func TestAGuestsGamesAreNotKeptOrRanked(t *testing.T) {
	r := start(t)
	if screen := r.marathon(nettest.Login{Name: "sam"}, topOut); !strings.Contains(screen, "not kept or ranked") {
		t.Error(screen)
	}
	if all, kept := r.entries(), filesIn(t, r.config.Folder, ".replay"); len(all) > 0 || len(kept) > 0 {
		t.Errorf("%v, %v", all, kept)
	}
}

func TestAGuestIsToldSoOnTheMenuAndOnEachResult(t *testing.T) {
	r, sam := start(t), nettest.Login{Name: "sam"}
	for command, keys := range map[string]string{"menu": "", "play marathon": topOut, "play classic": strings.Repeat(up+left+right, 30)} {
		s := r.open(sam, command)
		s.Type(keys)
		if screen := s.See("not kept", "ssh-keygen"); strings.Contains(screen, "first record") {
			t.Error(screen)
		}
		s.Type(ctrlC)
		s.Wait()
	}
	if screen := r.open(ada, "menu").See("Modes", "Exit"); strings.Contains(screen, "ssh-keygen") {
		t.Error(screen)
	}
}

func filesIn(t *testing.T, folder, extension string) (paths []string) {
	testkit.Must(t, filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == extension {
			paths = append(paths, path)
		}
		return err
	}))
	return paths
}

func TestOnlyAuthorizedKeysAreAdmitted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "keys")
	list := func(l nettest.Login) {
		text := "\ufeff# the club\r\n\r\n" + strings.TrimSpace(string(ssh.MarshalAuthorizedKey(l.Key.PublicKey()))) + " at home\r\n"
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	list(ada)
	r := start(t, func(c *Config) { c.AuthorizedKeys = path })
	r.marathon(ada, "")
	r.wantRefused(bob, "only the keys on its list")
	r.wantRefused(nettest.Login{Name: "sam"}, "only the keys on its list")
	list(bob)
	r.marathon(bob, "")
	r.wantRefused(ada, "only the keys on its list")
}

func TestABadListOfKeysNamesItsLine(t *testing.T) {
	key := string(ssh.MarshalAuthorizedKey(ada.Key.PublicKey()))
	for text, want := range map[string]string{key + "ssh-ed25519 nonsense": "keys:2: want a public key", `from="10.0.0.1" ` + key: "keys:1: options"} {
		if _, err := parseAuthorizedKeys("keys", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestARoomAdmitsOnlyItsCodeAndSlowsWrongOnes(t *testing.T) {
	const wait = 50 * time.Millisecond
	code := sshkey.NewCode(nettest.Key("host").PublicKey())
	r := start(t, func(c *Config) { c.Code, c.Folder, c.Limits.WrongCode = code, "", wait })
	began := time.Now()
	r.wantRefused(nettest.Login{Name: "bob", Key: bob.Key, Answer: "0000-0000-0000"}, "not the room's code")
	r.wantRefused(nettest.Login{Name: "sam"}, "not the room's code")
	if time.Since(began) < 2*wait {
		t.Error("wrong codes are not slowed")
	}
	keyed := nettest.Login{Name: "ada", Key: ada.Key, Answer: code.String()}
	r.open(keyed, "").See("ada (you)")
	r.open(nettest.Login{Name: "sam", Answer: strings.ToUpper(string(code))}, "").See("ada", "sam (you)")
	if result := keyed.Run(t, r.address, "scores"); result.Code != 2 {
		t.Errorf("%+v", result)
	}
}

func TestVersion1OfAPlayersFileIsReadAndWritten(t *testing.T) {
	text := playerText("Ada L", ada.Key.PublicKey())
	testkit.Golden(t, "player-1.txt", string(text))
	edited := "\ufeff\r\n" + strings.NewReplacer("\n", " \r\n\r\n", "name", "NAME\t").Replace(string(text))
	if name, err := parsePlayer([]byte(edited)); name != "Ada L" || err != nil {
		t.Errorf("%q, %v", name, err)
	}
	for text, want := range map[string]string{"": "it is empty", "tetris-player 2\n": "newer", "tetris-player 1\nrank x": "line 2: "} {
		if _, err := parsePlayer([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add(playerText("ada", ada.Key.PublicKey()))
	f.Add(ssh.MarshalAuthorizedKey(ada.Key.PublicKey()))
	f.Add([]byte(sampleBest))
	f.Fuzz(func(t *testing.T, text []byte) {
		games, _ := parseBest(text)
		if again, err := parseBest(bestText(games)); err != nil || len(again) != len(games) {
			t.Errorf("%+v is written as %+v: %v", games, again, err)
		}
		if name, err := parsePlayer(text); err == nil && name != "" && name != scores.CleanName(name) {
			t.Errorf("the name is %q", name)
		}
		if _, err := parseAuthorizedKeys("f", text); err != nil && !strings.HasPrefix(err.Error(), "f:") {
			t.Error(err)
		}
	})
}

func TestTwoServersCannotShareAFolder(t *testing.T) {
	if _, err := Start(nettest.Listen(t), start(t).config); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Error(err)
	}
}

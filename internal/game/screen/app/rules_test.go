package app

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/custom"
	"tetris/internal/game/screen/menu"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func openCustom(t *testing.T, dir string) *player {
	p := open(t, dir, 0)
	p.Open(menu.Custom)
	p.settle()
	return p
}

func TestTheCustomPagePlaysItsRulesAndKeepsThem(t *testing.T) {
	dir := t.TempDir()
	p := openCustom(t, dir)
	testkit.Golden(t, "custom.txt", p.canvas(compact).String())
	p.tap(tui.Down, tui.Left, tui.Left, tui.Down, tui.Right, tui.Enter)
	p.settle()
	played := p.match().Game
	if r := played.Mode.Config.Rules; r.Width != 8 || r.Height-r.Hidden != 21 || !strings.HasPrefix(played.Table(), "custom-") {
		t.Fatalf("%+v, in the table %s", r, played.Table())
	}
	stored, err := rulefile.Load(filepath.Join(dir, custom.FileName))
	testkit.Must(t, err)
	again := openCustom(t, dir)
	again.see("your own")
	again.tap(tui.Enter)
	if again.match().Game.Table() != played.Table() || stored.Custom.Hash != played.Mode.Custom.Hash {
		t.Errorf("the file has %v", stored.Custom.Lines)
	}
}

func TestTheCustomPageRefusesAClashAndSparesAFileThatItCannotRead(t *testing.T) {
	dir, broken := t.TempDir(), "[field]\nwidth = 99 # mine\n"
	path := filepath.Join(dir, custom.FileName)
	testkit.Must(t, os.WriteFile(path, []byte(broken), 0o666))
	p := openCustom(t, dir)
	p.see("custom.toml:2: field.width")
	p.tap(tui.Down, tui.Left, tui.Enter, tui.Esc)
	p.settle()
	if text, _ := os.ReadFile(path); string(text) != broken {
		t.Errorf("the file now has:\n%s", text)
	}
	p = openCustom(t, t.TempDir())
	p.tap(tui.Right, tui.Right, tui.Right, tui.Right, tui.Down, tui.Down)
	for range 12 {
		p.tap(tui.Left)
	}
	p.tap(tui.Enter)
	if !p.shows("cannot be played") || p.Session() != nil {
		t.Errorf("a dig of nine rows in eight:\n%s", p.canvas(compact))
	}
}

func TestTheCustomPageEditsAHandWrittenFileAndAsksBeforeItReplacesRules(t *testing.T) {
	const mine = "# for the club\nname = 'Club'\n[field]\nwidth = 6 # narrow\n[time]\ngravity_ms = [900, 90]\n"
	toGravity := slices.Repeat([]tui.Code{tui.Down}, 9)
	for name, c := range map[string]struct {
		keys     []tui.Code
		asks     bool
		answer   tui.Code
		old, new string
	}{
		"one row":                             {keys: []tui.Code{tui.Down, tui.Right, tui.Esc}, old: "6 #", new: "7 #"},
		"only trying a mode":                  {keys: []tui.Code{tui.Right, tui.Enter}},
		"another start, and no":               {keys: []tui.Code{tui.Right, tui.Down, tui.Left, tui.Enter}, asks: true, answer: 'n'},
		"another start, and the program ends": {keys: []tui.Code{tui.Right, tui.Down, tui.Left, tui.Esc}, asks: true, answer: tui.Enter},
		"a value that no row offers, and no":  {keys: append(toGravity, tui.Right, tui.Left, tui.Esc), asks: true, answer: 'n'},
		"a value that no row offers, and yes": {
			keys: append(slices.Clone(toGravity), tui.Right, tui.Right, tui.Right, tui.Right, tui.Esc), asks: true, answer: 'y', old: "[900, 90]", new: `["never"]`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), custom.FileName)
			testkit.Must(t, os.WriteFile(path, []byte(mine), 0o666))
			p := openCustom(t, filepath.Dir(path))
			p.tap(c.keys...)
			if c.asks {
				p.see("Replace your own rules?")
				p.tap(c.answer)
			}
			p.Close()
			if got, _ := os.ReadFile(path); string(got) != strings.Replace(mine, c.old, c.new, 1) {
				t.Errorf("the file now has:\n%s", got)
			}
		})
	}
}

func TestRulesThatReplaceTheFilesKeepItsNameAndComments(t *testing.T) {
	path := filepath.Join(t.TempDir(), custom.FileName)
	testkit.Must(t, os.WriteFile(path, []byte("name = 'Club' # ours\nbase = 'nes'\n"), 0o666))
	p := openCustom(t, filepath.Dir(path))
	p.tap(tui.Right, tui.Down, tui.Left, tui.Enter, 'y')
	played := p.match().Game.Mode
	p.Close()
	stored, err := rulefile.Load(path)
	testkit.Must(t, err)
	if text, _ := os.ReadFile(path); stored.Custom.Hash != played.Custom.Hash || played.Label != "Club" || !strings.HasPrefix(string(text), "name = 'Club' # ours\n") {
		t.Errorf("%s was played, and the file has:\n%s", played.Label, text)
	}
}

func TestNESScreenShowsTheRowsGoingDuringTheClearDelay(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.NES, Setup: engine.Setup{Pieces: "ITO", ExtraLevels: 18}}, scores.Entry{})
	enginetest.Fill(p.engine(), "JJJ....... "+strings.Repeat("LLLSS.ZZOO ", 4))
	p.tap('x')
	for !p.match().Player().BetweenPieces() {
		p.tap(tui.Down)
	}
	p.tap('h') // there is no piece to give a hint for
	p.wait(150 * ms)
	testkit.Golden(t, "nes.txt", p.canvas(compact).String())
}

func TestATerminalsRepeatOfDownDoesNotPushTheNextNESPiece(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.NES, Setup: engine.Setup{Pieces: "O"}}, scores.Entry{})
	for range 40 {
		p.tap(tui.Down)
		p.wait(30 * ms)
	}
	if g := p.engine(); g.Placed != 1 || g.Piece != g.Rules.SpawnPosition(engine.O, 0) {
		t.Fatalf("%d pieces are down, and the next is at %+v", g.Placed, g.Piece)
	}
	p.wait(100 * ms)
	p.tap(tui.Down)
	if p.engine().Piece == p.engine().Rules.SpawnPosition(engine.O, 0) {
		t.Error("a fresh tap does nothing")
	}
}

func TestEightSeatsFit80x23(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus, Setup: engine.Setup{Seed: 42}}.Against(1, 2, 3, 4, 5, 5, 5), scores.Entry{})
	for range 50 {
		p.settle()
		p.wait(100 * ms)
	}
	p.match().Seats[0].Receive(p.match().Now()-play.Second, 3)
	p.match().Seats[0].Receive(p.match().Now(), 2)
	testkit.Golden(t, "crowd.txt", p.canvas(compact).String())
	low := compact
	low.Rows = 23
	if !low.Holds(p.Layout(low)) {
		t.Errorf("it takes %+v", p.Layout(low))
	}
}

func TestTheMenuCountsWinsAndLossesAgainstEachLevel(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus}.Against(1), scores.Entry{})
	for !p.match().Ended() {
		p.tap(tui.Space)
		p.settle()
		p.wait(200 * ms)
	}
	p.choose("Modes")
	p.see("0 won, 1 lost")
	p.Open(menu.Statistics)
	p.settle()
	p.see("0 won, 1 lost")
}

func TestAnOldGameResumesUnderItsOwnVersionAndRestartsUnderTheNewest(t *testing.T) {
	p := open(t, dataFolder(t, "zen-1"), 0)
	p.Menu()
	p.tap(tui.Enter, 'x', tui.Space)
	p.settle()
	r, err := p.Session().Replay()()
	testkit.Must(t, err)
	if _, err := match.Verify(r); err != nil || r.Game.Mode.Version != 1 {
		t.Errorf("it goes on under version %d: %v", r.Game.Mode.Version, err)
	}
	p.tap('r')
	if p.match().Game.Mode != mode.Zen {
		t.Errorf("it restarts under version %d", p.match().Game.Mode.Version)
	}
}

func TestAMatchsResultNamesTheKeysWastedInAllItsRounds(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.Versus, Setup: engine.Setup{Pieces: "O"}}.Against(3), scores.Entry{})
	for range 4 { // Holding the key would have done. The last round has no move, and so does not show that keys can be held.
		p.key(tui.Left, tui.Press)
		p.key(tui.Left, tui.Release)
	}
	for !p.match().Ended() {
		p.tap(tui.Space)
		p.settle()
		p.wait(200 * ms)
	}
	p.wait(time.Second)
	p.seeRows("│██········│ +3", "to the left wall")
}

package app

import (
	"strings"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestOneKeyInTheMenuChoosesThePlusRulesAndTheirTable(t *testing.T) {
	p := open(t, t.TempDir(), 1)
	p.choose("Modes")
	p.moveTo("Sprint")
	p.see("R rules")
	p.tap(tui.Left, 'r')
	p.see("> Sprint+")
	p.see("Versus+")
	screentest.CheckChinese(t, p)
	p.tap(tui.Enter)
	p.settle()
	if g := p.match().Game; g.Mode != mode.SprintPlus || g.Table() != "sprint-plus-20" {
		t.Errorf("it plays %s, for the table %s", g.Mode.Name, g.Table())
	}
}

func TestTheCustomPageCanMakeThePlusRules(t *testing.T) {
	p := openCustom(t, t.TempDir())
	p.tap(tui.Right, tui.Down, tui.Down, tui.Down, tui.Right, tui.End, tui.Right, tui.Up, tui.Right, tui.Up, tui.Right)
	screentest.CheckChinese(t, p)
	p.tap(tui.Enter)
	p.settle()
	want, err := rulefile.Parse([]byte("base = 'sprint-plus'"))
	if got := p.match().Game.Mode.Custom; err != nil || got.Hash != want.Custom.Hash {
		t.Errorf("%v: it plays %v", err, got.Lines)
	}
}

func TestASpinIsNamedAfterItsPiece(t *testing.T) {
	p := playModern(t, mode.SprintPlus, "S")
	enginetest.Pose(t, p.engine(), "#.s....... ##ss...... ###s.##### ##..######")
	p.tap('x', tui.Space)
	p.see("S-SPIN DOUBLE")
	if screen := screentest.Canvas(screentest.InChinese(p), compact).String(); !strings.Contains(screen, "S 旋双消") {
		t.Errorf("in Chinese:\n%s", screen)
	}
}

func TestASoftDropEndsWithItsPieceInARoomAsAlone(t *testing.T) {
	const ownSide = 48 // which leaves out the rival's well
	for _, field := range []string{"game", "room"} {
		for _, ends := range []bool{false, true} {
			p := open(t, t.TempDir(), 42)
			p.settings.current.Handling = play.Handling{DAS: play.MaxDAS, SoftDropEnds: ends}
			wait := fields[field](p)
			_, top := p.highestCell(ownSide)
			p.key(tui.Down, tui.Press)
			wait(100 * ms)
			p.key(tui.Space, tui.Press)
			wait(400 * ms)
			if _, y := p.highestCell(ownSide); (y <= top+1) != ends {
				t.Errorf("%s: ends is %v:\n%s", field, ends, p.canvas(compact))
			}
		}
	}
}

func TestATerminalsRepeatOfDownEndsWithItsPieceToo(t *testing.T) {
	p := open(t, t.TempDir(), 42)
	p.settings.current.Handling.SoftDropEnds = true
	p.Play(mode.Game{Mode: mode.Marathon, Setup: engine.Setup{Pieces: "O"}})
	for range 45 {
		p.tap(tui.Down)
		p.wait(30 * ms)
	}
	if g := p.engine(); g.Placed != 1 || g.Piece.Y != g.Rules.SpawnPosition(engine.O, 0).Y+1 {
		t.Errorf("%d pieces are down, and the next is at %+v", g.Placed, g.Piece)
	}
}

func TestTheNESPanelShowsTheChargeFrameByFrameIfAsked(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.NES, Setup: engine.Setup{Pieces: "O"}}, scores.Entry{})
	p.key(tui.Left, tui.Press)
	if wakes := p.runUntil(p.now + 90*ms); wakes > 0 || p.shows("DAS") {
		t.Errorf("without the meter it wakes %d times:\n%s", wakes, p.canvas(compact))
	}
	p.settings.current.ShowDAS = true
	if wakes := p.runUntil(p.now + 100*ms); wakes < 5 || wakes > 7 {
		t.Errorf("the meter wakes it %d times in six frames", wakes)
	}
	p.see("━    11")
}

func TestTheNESResultHasTheLongestDrought(t *testing.T) {
	p := playGame(t, mode.Game{Mode: mode.NES, Setup: engine.Setup{Pieces: "OOOIOI", ExtraLevels: 29}}, scores.Entry{})
	p.wait(20_000 * ms)
	p.settle()
	p.wait(2000 * ms)
	if screen := strings.Join(strings.Fields(p.canvas(compact).String()), " "); !strings.Contains(screen, "Longest drought 3") {
		t.Errorf("no drought in:\n%s", p.canvas(compact))
	}
	screentest.CheckChinese(t, p)
}

package app

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/game/screen/watch"
	"tetris/internal/game/session"
	"tetris/internal/game/store/records"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const ms = time.Millisecond

var full, roomy, compact = screentest.Display(60, 29), screentest.Display(120, 40), screentest.Display(80, 24)

// player plays an App by hand, with a clock of its own. Background work reaches the
// App only through settle, so a test decides when it has finished.
type player struct {
	*App
	t   *testing.T
	dir string
	now time.Duration
}

// atOnce is the settings for tests of other things than the countdown and the effects.
func atOnce() config.Settings {
	s := config.Default()
	s.Countdown, s.Effects = 0, false
	return s
}

func optionsFor(dir string, seed uint64) Options {
	return Options{
		Folder: session.In(dir), Settings: atOnce(), SettingsPath: filepath.Join(dir, "config.toml"),
		Name: func(config.Settings) string { return "ada" },
		Seed: func() (uint64, bool) { return seed, false }, Today: time.Now, Zone: time.UTC,
	}
}

// open returns a player with no screen yet.
func open(t *testing.T, dir string, seed uint64) *player {
	p := &player{App: New(t.Context(), optionsFor(dir, seed), func() {}), t: t, dir: dir}
	t.Cleanup(func() { p.Close() })
	return p
}

func playClassic(t *testing.T, setup engine.Setup, record int) *player {
	return playGame(t, mode.Game{Mode: mode.Classic, Setup: setup}, scores.Entry{Score: record})
}

func playModern(t *testing.T, m *mode.Mode, pieces engine.Sequence) *player {
	return playGame(t, mode.Game{Mode: m, Setup: engine.Setup{Seed: 42, Pieces: pieces}}, scores.Entry{})
}

func playGame(t *testing.T, game mode.Game, record scores.Entry) *player {
	dir := t.TempDir()
	record.ID = "old"
	if record.Score > 0 {
		if _, err := scores.NewStore(dir).Save(game.Table(), records.RankingOf(game.Mode.Rank), record); err != nil {
			t.Fatal(err)
		}
	}
	p := open(t, dir, game.Setup.Seed)
	p.Play(game)
	return p
}

func (p *player) key(code tui.Code, phase tui.Phase) { p.Key(p.now, tui.Key{Code: code, Phase: phase}) }

func (p *player) tap(codes ...tui.Code) {
	for _, code := range codes {
		p.Key(p.now, screentest.Key(code))
	}
}

func (p *player) wait(d time.Duration) {
	p.now += d
	p.Stack.Advance(p.now)
}

// settle waits until all background work has been done and taken in.
func (p *player) settle() {
	for range 3 { // keys that were held may start more
		p.Do(p.now, p.jobs.Finish)
		p.wait(0)
	}
}

func (p *player) match() *match.Match { return p.Session().Match }

func (p *player) engine() *engine.Game { return &p.match().Player().Game }

func (p *player) canvas(d tui.Display) *tui.Canvas { return screentest.Canvas(p, d) }

func (p *player) see(text string) {
	p.t.Helper()
	if screen := p.canvas(roomy).String(); !strings.Contains(screen, text) {
		p.t.Errorf("no %q in:\n%s", text, screen)
	}
}

func (p *player) topOut() {
	for !p.match().Player().Ended() {
		p.Session().Act(p.now, 0, play.Drop)
	}
	p.wait(0)
}

// choose opens the menu, and follows some items from page to page.
func (p *player) choose(labels ...string) {
	p.t.Helper()
	if !p.Done() {
		p.Pause(p.now)
	}
	p.Menu()
	p.settle()
	for _, label := range labels {
		p.moveTo(label)
		p.tap(tui.Enter)
		p.settle()
	}
}

// moveTo selects an item of the list that is shown.
func (p *player) moveTo(label string) {
	p.t.Helper()
	for range 20 {
		if strings.Contains(p.canvas(roomy).String(), "> "+label) {
			return
		}
		p.tap(tui.Down)
	}
	p.t.Fatalf("no %s in:\n%s", label, p.canvas(roomy))
}

// tables returns what the score file holds once everything is written.
func (p *player) tables() []scores.Table {
	p.settle()
	board, err := scores.NewStore(p.dir).Load()
	if err != nil {
		p.t.Fatal(err)
	}
	return board.Tables
}

func goldenReplay(t *testing.T, name string) *replay.Replay {
	t.Helper()
	r, err := replay.Load("../../match/testdata/" + name + replay.Extension)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func (p *player) watch(r *replay.Replay) { p.Show(watch.Prepare(r), false) }

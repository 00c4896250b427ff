package app

import (
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/play"
	"tetris/internal/game/screen/menu"
	"tetris/internal/game/screen/practice"
	"tetris/internal/tui"
)

// fields opens each kind of screen on which a piece is moved. Each function returns
// the way to let time pass there.
var fields = map[string]func(*player) (wait func(time.Duration)){
	"game": func(p *player) func(time.Duration) {
		p.Play(mode.Game{Mode: mode.Zen})
		return p.wait
	},
	"room": openRoom,
	"drill": func(p *player) func(time.Duration) {
		p.Push(practice.NewFinesse(p.App))
		p.settle()
		return p.wait
	},
	"trial": func(p *player) func(time.Duration) {
		p.Open(menu.Settings)
		p.tap(tui.Tab, tui.Up, tui.Enter)
		return p.wait
	},
}

// hallLink joins a player to a hall without a network.
type hallLink struct {
	hall *netplay.Hall
	now  *time.Duration
	peer netplay.Peer
}

func (l *hallLink) Send(m netplay.Message)  { l.hall.Receive(*l.now, &l.peer, m) }
func (l *hallLink) Inbox() *netplay.Mailbox { return &l.peer.Inbox }
func (*hallLink) Close()                    {}

// openRoom starts a duel against someone who presses no key, and returns as its countdown ends.
func openRoom(p *player) (wait func(time.Duration)) {
	hall := netplay.NewHall(netplay.Options{
		Private: true, Seed: func() uint64 { return 7 }, NewID: func() string { return "k3x9w0c2m7qa" },
		Today: time.Now, Log: slog.New(slog.DiscardHandler),
	})
	rival := open(p.t, p.t.TempDir(), 7)
	wait = func(d time.Duration) {
		for range d / (10 * ms) {
			hall.Advance(p.now + 10*ms)
			p.wait(10 * ms)
			rival.wait(10 * ms)
		}
	}
	for i, each := range []*player{p, rival} {
		link, name := &hallLink{hall: hall, now: &p.now}, []string{"ada", "bob"}[i]
		link.peer.Person = netplay.Person{ID: name, Name: name}
		each.Visit(netplay.Visit{Link: link})
	}
	wait(200 * ms)
	p.tap(tui.Enter)
	rival.tap(tui.Enter)
	wait(netplay.Countdown.Duration() + 50*ms)
	return wait
}

// withSlowRepeat returns a player whose moves repeat after 200 ms and then every 100 ms,
// and who has J as a second key for Left.
func withSlowRepeat(t *testing.T) *player {
	p := open(t, t.TempDir(), 42)
	s := &p.settings.current
	s.Keys, s.Handling.DAS, s.Handling.ARR = s.Keys.Bind(config.Left, "j"), 200*play.Millisecond, 100*play.Millisecond
	return p
}

// pieceColumn reads from the screen where the piece is. It is the highest cell that is drawn.
func (p *player) pieceColumn() int {
	p.t.Helper()
	column, _ := p.highestCell(compact.Cols)
	return column
}

// highestCell looks only in so many columns from the left.
func (p *player) highestCell(cols int) (column, row int) {
	p.t.Helper()
	c := p.canvas(compact)
	for y := range c.Rows {
		for x := range min(c.Cols, cols) {
			if text, _ := c.At(x, y); text == "▕" {
				return x / 2, y
			}
		}
	}
	p.t.Fatalf("no piece in:\n%s", c)
	return 0, 0
}

func TestTheSameKeysMakeTheSameMovesOnEveryField(t *testing.T) {
	// A step is a wait, then perhaps a key, and then how far the piece is from where it began.
	type step struct {
		waitMS int
		key    tui.Key
		want   int
	}
	var none tui.Key
	tap := func(code tui.Code) tui.Key { return tui.Key{Code: code} }
	press := func(code tui.Code) tui.Key { return tui.Key{Code: code, Phase: tui.Press} }
	repeat := func(code tui.Code) tui.Key { return tui.Key{Code: code, Phase: tui.Repeat} }
	release := func(code tui.Code) tui.Key { return tui.Key{Code: code, Phase: tui.Release} }
	for name, steps := range map[string][]step{
		"a tap moves once": {{0, tap(tui.Left), -1}, {400, none, -1}, {0, tap(tui.Right), 0}},
		"a held key repeats after the delay": {
			{0, press(tui.Right), 1}, {190, none, 1}, {20, none, 2}, {100, none, 3},
		},
		"a release ends the repeat": {{0, press(tui.Left), -1}, {250, release(tui.Left), -2}, {300, none, -2}},
		"the keyboard's own repeats are ignored": {
			{0, press(tui.Left), -1}, {50, repeat(tui.Left), -1}, {30, repeat(tui.Left), -1},
		},
		"a second key for the same move starts the delay afresh": {
			{0, press(tui.Left), -1}, {50, press('j'), -2}, {190, none, -2}, {20, none, -3},
		},
		"releasing either key for a move ends the repeat": {
			{0, press(tui.Left), -1}, {50, press('j'), -2}, {50, release(tui.Left), -2}, {300, none, -2},
		},
		"the last direction wins, and then the first takes over": {
			{0, press(tui.Right), 1}, {50, press(tui.Left), 0}, {250, release(tui.Left), -1}, {190, none, -1}, {20, none, 0},
		},
		"a desktop's shortcut is no move": {{0, tui.Key{Code: tui.Left, Alt: true, Phase: tui.Press}, 0}, {300, none, 0}},
	} {
		for field, openField := range fields {
			t.Run(name+"/"+field, func(t *testing.T) {
				p := withSlowRepeat(t)
				wait := openField(p)
				start := p.pieceColumn()
				var got, want []int
				for _, s := range steps {
					wait(time.Duration(s.waitMS) * ms)
					if s.key != none {
						p.Key(p.now, s.key)
					}
					got, want = append(got, p.pieceColumn()-start), append(want, s.want)
				}
				if !slices.Equal(got, want) {
					t.Errorf("the piece went %v, want %v", got, want)
				}
			})
		}
	}
}

func TestEveryFieldExplainsAnInputMethodAndLetsGoOfTheKeys(t *testing.T) {
	for field, openField := range fields {
		t.Run(field, func(t *testing.T) {
			p := withSlowRepeat(t)
			wait := openField(p)
			p.key(tui.Left, tui.Press)
			before := p.pieceColumn()
			p.Key(p.now, tui.Key{Code: '你', FromInputMethod: true})
			screen := p.canvas(compact).String()
			if !strings.Contains(screen, "An input method") || !strings.Contains(screen, "English.") {
				t.Errorf("no advice in:\n%s", screen)
			}
			p.tap('9')
			wait(400 * ms)
			if p.shows("An input method") || p.pieceColumn() != before {
				t.Errorf("the advice stays, or the key is still held:\n%s", p.canvas(compact))
			}
		})
	}
}

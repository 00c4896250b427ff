package together

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/game/store/records"
	"tetris/internal/testkit"
	"tetris/internal/tui"
	"tetris/scores"
)

func TestMain(m *testing.M) { testkit.Main(m) }

// party is a hall and its players' screens, with a clock of its own.
type party struct {
	hall    *netplay.Hall
	now     time.Duration
	players []*player
}

func newParty(private bool) *party {
	ids := 0
	o := netplay.Options{
		Private: private, Seed: func() uint64 { return 7 }, Today: time.Now, Log: slog.New(slog.DiscardHandler), Storage: storage{},
		Invitation: netplay.Invitation{Host: "192.0.2.5", Port: "2222"},
		NewID: func() string {
			ids++
			return fmt.Sprintf("%012d", ids)
		},
	}
	if private {
		o.Invitation.Code = "k3x9-w0c2-m7qa"
	}
	return &party{hall: netplay.NewHall(o)}
}

// storage keeps nothing, and has one score.
type storage struct{}

func (storage) SaveContest(contest.Record) error { return nil }
func (storage) CheckRoomForContest() error       { return nil }
func (storage) Board(context.Context) (scores.Board, error) {
	return scores.Board{Tables: []scores.Table{{Name: "marathon", Entries: []scores.Entry{{Name: "bob", Score: 1230}}}}}, nil
}

// player is a screen, and both its Host and its Link.
type player struct {
	screentest.Host
	screen *Screen
	party  *party
	peer   netplay.Peer
	down   []tui.Key
	kept   int
	closed bool
}

func (p *player) Now() time.Duration   { return p.party.now }
func (*player) Post(func())            {}
func (*player) Records() *records.Book { return new(records.Book) }
func (*player) Zone() *time.Location   { return time.UTC }
func (p *player) KeysDown() []tui.Key  { return p.down }
func (p *player) Keep(_ replay.Header, _ []byte, over bool) {
	if over {
		p.kept++
	}
}
func (p *player) Send(m netplay.Message)  { p.party.hall.Receive(p.party.now, &p.peer, m) }
func (p *player) Inbox() *netplay.Mailbox { return &p.peer.Inbox }
func (p *player) Close()                  { p.closed = true }

func (a *party) join(name string, v netplay.Visit) *player {
	p := &player{party: a}
	p.peer.Person, v.Link = netplay.Person{ID: name, Name: name, Key: name}, p
	p.screen, a.players = New(p, v), append(a.players, p)
	a.wait(100 * time.Millisecond)
	return p
}

func (a *party) wait(d time.Duration) {
	for end := a.now + d; a.now < end; {
		a.now += 25 * time.Millisecond
		a.hall.Advance(a.now)
		for _, p := range a.players {
			p.screen.Advance(a.now)
		}
	}
}

func (p *player) tap(codes ...tui.Code) {
	for _, code := range codes {
		p.screen.Key(p.party.now, screentest.Key(code))
		p.party.wait(100 * time.Millisecond)
	}
}

func (p *player) field() *play.Player { return p.screen.client.Match.Own(p.party.now) }

func (p *player) picture() string {
	c := screentest.Canvas(p.screen, screentest.Display(80, 24))
	for i := 0; p.screen.view() == projectorView && i < c.Rows*c.Cols; i++ { // Large type is made of reversed blanks.
		if text, style := c.At(i%c.Cols, i/c.Cols); text == " " && style.Attr == tui.Reverse {
			c.Set(i%c.Cols, i/c.Cols, '█', style)
		}
	}
	return c.String()
}

func duel() (ada, bob *player) {
	a := newParty(false)
	ada, bob = a.join("ada", netplay.Visit{}), a.join("bob", netplay.Visit{})
	ada.tap(tui.Enter, tui.Enter)
	bob.tap(tui.Down, tui.Enter, tui.Enter)
	ada.tap(tui.Enter)
	return ada, bob
}

var hosting = netplay.Visit{Hosting: true, OtherAddresses: []string{"2001:db8::5"}}

// page keeps a screen up with what its keys have done.
type page struct {
	*Screen
	party *party
}

func (p page) Key(_ time.Duration, k tui.Key) {
	p.Screen.Key(p.party.now, k)
	p.party.wait(50 * time.Millisecond)
}

func TestHall(t *testing.T) {
	screentest.CheckPage(t, "hall.txt", func() tui.Scene {
		ada, _ := duel()
		ada.party.join("李雷\x1b[2J", netplay.Visit{Room: "friday"})
		ada.party.hall.PlaysAlone(&netplay.Peer{Person: netplay.Person{Name: "eve"}}, "Sprint")
		return ada.party.join("sam", netplay.Visit{}).screen
	})
}

func TestAHostsRoom(t *testing.T) {
	open := func() page {
		a := newParty(true)
		ada := a.join("ada", hosting)
		a.join("bob", netplay.Visit{}).tap(tui.Enter)
		a.join("sam", netplay.Visit{})
		a.join("cy", netplay.Visit{}).tap(tui.Enter)
		a.hall.Drop(a.now, &a.players[3].peer)
		ada.tap('3', '5', 'x')
		return page{ada.screen, a}
	}
	screentest.CheckPage(t, "room.txt", func() tui.Scene {
		p := open()
		p.confirming = tui.Esc // as if Esc had been struck once
		return p
	})
	p := open()
	screentest.Tap(p, tui.Esc, 'x', tui.Esc)
	if p.Done() {
		t.Error("one Esc closes a room with others in it")
	}
	screentest.See(t, p, confirmClosing)
}

func TestARaceOfEightAt80x24(t *testing.T) {
	a := newParty(true)
	for name := range strings.FieldsSeq("ada bob cy di ed flo gus Henrietta-Maria") {
		a.join(name, netplay.Visit{})
	}
	ada := a.players[0]
	ada.tap('g')
	for _, p := range slices.Backward(a.players) {
		p.tap(tui.Enter)
	}
	a.wait(3 * time.Second)
	for i, p := range a.players {
		p.tap(slices.Repeat([]tui.Code{tui.Left, tui.Space}, i+1)...)
	}
	pictures := ada.picture()
	for _, p := range a.players[1:] {
		for p.field() != nil {
			p.tap(tui.Space)
		}
	}
	a.wait(2 * time.Second)
	testkit.Golden(t, "race.txt", pictures+ada.picture())
}

func TestNothingPausesAMatchAndHeldKeysFollowTheKeyboard(t *testing.T) {
	ada, _ := duel()
	screentest.See(t, ada.screen, "READY")
	ada.down = []tui.Key{{Code: tui.Left, Phase: tui.Press}}
	ada.party.wait(3100 * time.Millisecond)
	if !ada.field().Holds(play.Left) || ada.field().Game.CanMove(-1, 0) {
		t.Error("a direction held through the countdown is not charged")
	}
	ada.screen.Pause(ada.party.now)
	before := ada.field().Now()
	ada.tap('p', 's', 'm', 'r', '?')
	if ada.field().Holds(play.Left) || ada.field().Now() != before+500*play.Millisecond {
		t.Errorf("the field has gone from %v to %v", before, ada.field().Now())
	}
	screentest.See(t, ada.screen, "THE GAME GOES ON")
}

func TestItTakesTwoEscapesToForfeit(t *testing.T) {
	ada, bob := duel()
	ada.party.wait(4 * time.Second)
	bob.tap(tui.Space, tui.Esc, tui.Left, tui.Esc)
	screentest.See(t, bob.screen, "Esc again forfeits")
	bob.tap(tui.Esc)
	screentest.See(t, bob.screen, "Hall", "You forfeit: you left the room")
	ada.tap(tui.Enter) // which is too soon to be meant for the result
	ada.party.wait(time.Second)
	screentest.See(t, ada.screen, "ada wins", "Enter: rematch")
	ada.tap(tui.Enter)
	screentest.See(t, ada.screen, "Enter not ready")
	ada.screen.Close()
	if ada.kept != 1 || bob.kept != 1 || !ada.closed || ada.screen.Summary(nil) != "ada wins" {
		t.Errorf("%d and %d replays are kept, and the summary is %q", ada.kept, bob.kept, ada.screen.Summary(nil))
	}
}

// launcher is a Launcher, and a Network that reaches one address.
type launcher struct {
	screentest.Host
	top     tui.Scene
	visited []string
}

func (*launcher) PlayerName() string        { return "ada" }
func (l *launcher) Await(w background.Work) { l.Go(w) }
func (l *launcher) Push(s tui.Scene)        { l.top = s }
func (l *launcher) Top() tui.Scene          { return l.top }
func (l *launcher) Visit(v netplay.Visit)   { l.visited = append(l.visited, v.Room) }

type network struct{}

func (network) Host(name, address string) (netplay.Visit, error) {
	return netplay.Visit{Room: name + " at " + address}, nil
}

func (network) Last() (address, name string) { return "old", "Ada L" }

func (network) Join(_ context.Context, name, address string) (netplay.Visit, error) {
	if address != "club" {
		return netplay.Visit{}, errors.New("cannot reach " + address)
	}
	return netplay.Visit{Room: name + " in " + address}, nil
}

func TestTheChoiceHostsAndJoins(t *testing.T) {
	l := new(launcher)
	l.top = NewChoice(l, network{})
	screentest.Tap(l.top, tui.Enter, tui.Right, tui.Enter, tui.Down, tui.Enter)
	screentest.Tap(l.top, tui.Enter)
	screentest.See(t, l.top, "Cannot reach old.", "Ada L")
	screentest.Tap(l.top, 'c', 'x', tui.Enter)
	screentest.See(t, l.top, "Cannot reach cx.")
	screentest.Tap(l.top, tui.Backspace)
	l.top.(tui.PasteTaker).Paste("lub\r\n")
	screentest.Tap(l.top, tui.Tab, tui.Backspace, 'K', tui.Enter)
	if got := strings.Join(l.visited, ", "); got != "ada at , ada at 127.0.0.1, Ada K in club" || !l.top.Done() {
		t.Error(got)
	}
}

func TestPrompt(t *testing.T) {
	screentest.CheckPage(t, "prompt.txt", func() tui.Scene {
		return newPrompt(new(launcher), network{}, "tetris join 192.0.2.5:2222/k3x9-w0c2-m7qa", "")
	})
}

func TestTheLeaderChoosesThePlusRulesWithOneKey(t *testing.T) {
	for want, keys := range map[*mode.Mode][]tui.Code{mode.VersusPlus: {'r'}, mode.RacePlus: {'r', 'g'}, mode.Versus: {'r', 'r'}} {
		a := newParty(true)
		ada, bob := a.join("ada", netplay.Visit{}), a.join("bob", netplay.Visit{})
		ada.tap(keys...)
		if strings.Contains(bob.picture(), "SRS+") != (want.Usual != nil) {
			t.Errorf("for %s, the other player sees:\n%s", want.Name, bob.picture())
		}
		screentest.CheckChinese(t, ada.screen)
		bob.tap(tui.Enter)
		ada.tap(tui.Enter)
		a.wait(3 * time.Second)
		if got := bob.screen.client.Match.Header.Game.Mode; got != want {
			t.Errorf("they play %s, want %s", got.Name, want.Name)
		}
	}
}

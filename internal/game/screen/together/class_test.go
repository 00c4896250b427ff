package together

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

var inClass = netplay.Visit{Room: "class"}

// class is a contest that is about to start.
type class struct {
	*party
	teacher, projector *player
	students           []*player
}

// newClass presses the teacher's keys after G G, and then seats the students.
func newClass(names []string, keys ...tui.Code) class {
	c := class{party: newParty(false)}
	c.teacher = c.join("ada", inClass)
	c.projector = c.join("", netplay.Visit{Room: "class", Projector: true})
	c.teacher.tap(append([]tui.Code{'g', 'g'}, keys...)...)
	for _, name := range names {
		c.students = append(c.students, c.join(name, inClass))
		c.students[len(c.students)-1].tap(tui.Enter)
	}
	return c
}

func (c class) start() {
	c.teacher.tap('s')
	c.wait(netplay.StartCount)
}

func roll(size int) []string {
	names := []string{"Henrietta-Maria de Vries", "李雷", "Zoë", "bob"}
	for i := len(names); i < size; i++ {
		names = append(names, fmt.Sprint("player ", i))
	}
	return names[:size]
}

func TestAContestFromEachSide(t *testing.T) {
	c := newClass(roll(40), 'c')
	bob, pictures := c.students[3], ""
	look := func(players ...*player) {
		for _, p := range players {
			pictures += p.picture() + "\n"
		}
	}
	look(c.teacher, c.projector)
	c.start()
	for i, p := range c.students[:8] {
		p.tap(slices.Repeat([]tui.Code{tui.Left, tui.Space}, (9-i)/2)...)
	}
	c.wait(2 * time.Second)
	screentest.See(t, bob.screen, "Place", "4/40", "Ends in")
	look(c.join("late", inClass), c.projector)
	c.teacher.tap('e', 'e')
	look(bob)
	testkit.Golden(t, "contest.txt", pictures)
	if got := bob.screen.Summary(nil); got != "Your place: 4 of 40" || bob.kept != 1 {
		t.Errorf("%d replays are kept, and the summary is %q", bob.kept, got)
	}
}

func TestTheClassicGameOfAContestHasItsOwnKeysAndNoPause(t *testing.T) {
	c := newClass(roll(4))
	c.start()
	bob := c.students[3]
	bob.tap(tui.Up, 's', 'r', 'm', tui.Space, tui.Up)
	if pieces := bob.field().Stats.Pieces; pieces != 2 {
		t.Errorf("%d pieces have locked", pieces)
	}
	testkit.Golden(t, "contest-classic.txt", bob.picture())
	for bob.field() != nil {
		bob.tap(tui.Up, tui.Left, tui.Right)
	}
	c.wait(2 * time.Second)
	screentest.See(t, bob.screen, "GAME OVER", "Your place: 1 of 4")
	c.wait(resultStays)
	screentest.See(t, bob.screen, "Classic:", "left", "is out")
}

func TestTheStandingsComeUpThoughTheyArriveBeforeTheRoomsNews(t *testing.T) {
	c := newClass(roll(1))
	c.teacher.tap('s')
	c.now += netplay.StartCount
	c.hall.Advance(c.now)
	for _, m := range c.teacher.Inbox().Take() {
		c.teacher.Inbox().Put(m)
		c.teacher.screen.Advance(c.now)
	}
	screentest.See(t, c.teacher.screen, "Classic: 5:00 left")
}

func TestTheFinalStandingsStartWithTheWinnerAndScrollToTheLast(t *testing.T) {
	c := newClass(roll(40))
	c.start()
	c.teacher.tap('e', 'e')
	last := c.students[1]
	c.wait(time.Second)
	screentest.See(t, last.screen, "Henrietta", "Your place: 1 of 40")
	last.tap(tui.End)
	screentest.See(t, last.screen, "李雷", "player 30")
}

func TestAProjectorShowsEveryNameAndEachLeadingWellInTurn(t *testing.T) {
	c := newClass(roll(40))
	c.start()
	seen := ""
	for range 8 {
		seen += screentest.Text(c.projector.screen)
		if next := c.projector.screen.Deadline(); next <= c.now || next > c.now+turnLasts {
			t.Fatalf("at %v, it next draws at %v", c.now, next)
		}
		c.wait(turnLasts)
	}
	for _, want := range []string{"ssh -t -p 2222 NAME@192.0.2.5 join class", "李雷", "player 39", "1 Zoë", "1 bob", "1 player 10"} {
		if !strings.Contains(seen, want) {
			t.Errorf("it never shows %q:\n%s", want, seen)
		}
	}
}

func TestALargeWindowCutsNoNameShort(t *testing.T) {
	names := make([]string, 100)
	for i := range names {
		names[i] = fmt.Sprintf("Henrietta-Maria Vries %02d", i)
	}
	c := newClass(names)
	wantAll := func(p *player, names []string) {
		t.Helper()
		picture := screentest.Canvas(p.screen, screentest.Display(200, 55)).String()
		if i := slices.IndexFunc(names, func(name string) bool { return !strings.Contains(picture, name) }); i >= 0 {
			t.Errorf("no %q in\n%s", names[i], picture)
		}
	}
	wantAll(c.teacher, names)
	wantAll(c.join("sam", netplay.Visit{}), append(names[:5:5], "100/100"))
	c.start()
	wantAll(c.teacher, names)
}

func TestTheLeaderSelectsUnseatsAndRemoves(t *testing.T) {
	c := newClass(roll(4))
	zoe, bob := c.students[2], c.students[3]
	bob.tap(tui.Down, 'm', 'x', 'x', 's')
	screentest.See(t, bob.screen, "Only ada can change the room")
	c.teacher.tap('x')
	screentest.See(t, c.teacher.screen, "First select someone", "Seats: 4 of 100")
	c.teacher.tap(tui.Down, tui.Down, tui.Down, 'm')
	screentest.See(t, zoe.screen, "moved you to the spectators")
	c.teacher.tap('x', tui.Unnamed, 'x')
	screentest.See(t, c.teacher.screen, "again removes Zoë")
	c.teacher.tap('x')
	screentest.See(t, zoe.screen, "Hall", "removed you")
	screentest.See(t, c.teacher.screen, "Seats: 3 of 100", "Removed: 1", "U readmit")
	c.teacher.tap('p', 's')
	screentest.See(t, c.teacher.screen, "To join", "S call off")
	screentest.See(t, bob.screen, "Starting in 5")
}

func TestTheLargeViewMovesOnFromAPlayerWhoIsOut(t *testing.T) {
	a := newParty(false)
	var players []*player
	for name := range strings.FieldsSeq("ada bob cy di") {
		players = append(players, a.join(name, inClass))
	}
	for _, p := range slices.Backward(players) {
		p.screen.Key(a.now, screentest.Key(tui.Enter))
	}
	sam := a.join("sam", inClass)
	a.wait(4 * time.Second)
	for _, p := range []*player{players[1], players[0]} {
		for p.field() != nil {
			p.tap(tui.Space, tui.Left)
		}
	}
	a.wait(1200 * time.Millisecond)
	for _, p := range []*player{sam, players[0]} {
		if top, _, _ := strings.Cut(p.picture(), "│"); !strings.Contains(top, "cy") {
			t.Errorf("%s sees\n%s", p.peer.Name, p.picture())
		}
	}
}

func TestTheHallNamesARoomAndLeadsToTheTables(t *testing.T) {
	ada := newParty(false).join("ada", netplay.Visit{})
	ada.tap('t', tui.Right)
	screentest.See(t, ada.screen, "everyone's best", "bob", "1230")
	ada.tap(tui.Esc, tui.Enter, 'W', ' ', '1', tui.Enter)
	screentest.See(t, ada.screen, "A room's name has")
	ada.tap(tui.Backspace, tui.Backspace, '1', tui.Enter, 'n')
	screentest.See(t, ada.screen, "Room w1", "(first to 2)")
}

func TestAVisitAsksForANameUntilOneWillDo(t *testing.T) {
	p := &player{party: newParty(false)}
	var names []string
	p.screen = New(p, netplay.Visit{Link: overheard{p, func(m netplay.Message) { names = append(names, m.Hello.Name) }}})
	p.party.players = append(p.party.players, p)
	for _, keys := range [][]tui.Code{{tui.Enter, 'a', tui.Enter}, {'b', tui.Enter}, {'c', tui.Esc}} {
		p.Inbox().Put(netplay.Message{AskName: "it is taken"})
		p.party.wait(50 * time.Millisecond)
		screentest.See(t, p.screen, "Your name", "It is taken.")
		p.tap(keys...)
	}
	if !slices.Equal(names, []string{"", "a", "b"}) || !p.screen.Done() {
		t.Errorf("%q", names)
	}
}

// overheard is a link whose messages go nowhere else.
type overheard struct {
	netplay.Link
	hear func(netplay.Message)
}

func (o overheard) Send(m netplay.Message) { o.hear(m) }

func TestNamePrompt(t *testing.T) {
	screentest.CheckPage(t, "name.txt", func() tui.Scene {
		return NewNamePrompt("someone called ada is here already; take another name", func(string) string { return "no" })
	})
}

func TestAnyKeysInAnyWindowLeaveEveryViewDrawable(t *testing.T) {
	codes := []tui.Code{tui.Up, tui.Down, tui.Right, tui.End, tui.Enter, tui.Tab, tui.Space, tui.Esc, 'g', 'c', 'p', 'w', 'm', 'x', 'e', 's', '1'}
	rapid.Check(t, func(t *rapid.T) {
		c := newClass(roll(rapid.IntRange(1, 12).Draw(t, "students")), slices.Repeat([]tui.Code{'c'}, rapid.IntRange(0, 7).Draw(t, "mode"))...)
		d := tui.Display{Colors: 256, HalfBlock: rapid.IntRange(0, 2).Draw(t, "half"), Wide: rapid.Bool().Draw(t, "wide")}
		d.Cols, d.Rows = rapid.IntRange(40, 220).Draw(t, "cols"), rapid.IntRange(14, 60).Draw(t, "rows")
		if rapid.Bool().Draw(t, "started") {
			c.start()
		}
		everyone := []*player{c.teacher, c.projector, c.students[0]}
		for _, code := range rapid.SliceOfN(rapid.SampledFrom(codes), 1, 8).Draw(t, "keys") {
			everyone[2*rapid.IntRange(0, 1).Draw(t, "who")].tap(code, code)
			for _, p := range everyone {
				screentest.Canvas(p.screen, d)
				if p.screen.view() != matchView && !d.Holds(p.screen.Layout(d)) || p.screen.Deadline() <= c.now {
					t.Fatalf("view %d takes %v, and is next due at %v of %v", p.screen.view(), p.screen.Layout(d), p.screen.Deadline(), c.now)
				}
			}
		}
	})
}

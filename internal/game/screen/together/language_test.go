package together

import (
	"testing"
	"time"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen/screentest"
	"tetris/internal/tui"
)

func TestAVisitInChinese(t *testing.T) {
	a := newParty(false)
	ada, bob := a.join("ada", hosting), a.join("bob", netplay.Visit{})
	step := func(p *player, keys ...tui.Code) {
		t.Helper()
		p.tap(keys...)
		screentest.CheckChinese(t, ada.screen)
		screentest.CheckChinese(t, bob.screen)
	}
	step(ada)
	step(ada, 't')
	step(ada, tui.Esc, tui.Enter)
	step(ada, tui.Enter, '1', 'n')
	step(bob, tui.Down, 'w')
	step(bob, 'g')
	step(bob, tui.Enter)
	step(ada, tui.Enter)
	a.wait(5 * time.Second)
	step(ada, '?')
	step(bob, tui.Esc)
	step(bob, tui.Esc)
	for range 20 {
		step(ada, tui.Space)
	}
	a.wait(3 * time.Second)
	step(ada)
}

func TestAContestInChinese(t *testing.T) {
	for _, modeKeys := range [][]tui.Code{nil, {'c', 'c'}} {
		c := newClass([]string{"bob", "cy", "di"}, modeKeys...)
		step := func(p *player, keys ...tui.Code) {
			t.Helper()
			p.tap(keys...)
			for _, each := range c.players {
				screentest.CheckChinese(t, each.screen)
			}
		}
		step(c.teacher, tui.Down, tui.Down, 'x')
		step(c.teacher, 'x', 's')
		c.wait(netplay.StartCount)
		step(c.students[0], tui.Esc)
		for c.students[0].field() != nil {
			c.students[0].tap(tui.Up, tui.Space)
		}
		c.wait(2 * time.Second)
		step(c.teacher, 'e')
		step(c.teacher, 'e')
	}
}

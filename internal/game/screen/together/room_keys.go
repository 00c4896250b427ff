package together

import (
	"fmt"
	"slices"
	"strconv"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/netplay"
	"tetris/internal/tui"
)

// The leader's keys go through these in turn.
var (
	seriesLengths  = []int{0, 2, 3, 5, 7, 10}
	contestSeconds = []int{60, 2 * 60, 3 * 60, 5 * 60, 10 * 60, 15 * 60, 20 * 60}
)

// after returns the choice that follows one, or the first.
func after[T comparable](choices []T, current T) T {
	return choices[tui.Cycle(slices.Index(choices, current), 1, len(choices))]
}

func contestModeNames() (names []mode.Name) {
	for _, m := range netplay.ContestModes() {
		names = append(names, m.Name)
	}
	return names
}

func (s *Screen) isReady() bool { return s.hasSeat() && s.client.Room.Seats[s.client.Room.You].Ready }

func (s *Screen) plansContest() bool { return s.client.Room.Plan.Game == netplay.Contest }

const confirmClosing = "Esc again closes the room, for everyone."

func (s *Screen) hasCompany() bool {
	people := 0
	for _, each := range everyoneIn(s.client.Room) {
		if each.Bot == 0 {
			people++
		}
	}
	return people > 1
}

// escape leaves the room. A host is first warned that this closes it.
func (s *Screen) escape(again bool) {
	if s.visit.Hosting && s.hasCompany() && !again {
		s.confirm(tui.Esc, confirmClosing)
	} else {
		s.leaveRoom()
	}
}

func (s *Screen) keyInRoom(k tui.Key, again bool) {
	switch c, code := s.client, k.PlainCode(); {
	case c.Room.Leads && k.Phase != tui.Release && s.room.move(code, everyoneIn(c.Room)):
	case !k.WentDown():
	case code == tui.Esc:
		s.escape(again)
	case code == tui.Enter && (s.isReady() || s.plansContest()):
		c.SetStance(netplay.Seated)
	case code == tui.Enter:
		c.SetStance(netplay.Ready)
	case code == 'w':
		c.SetStance(netplay.Watching)
	case code == 'p' && !s.hasSeat():
		s.projecting = true
	case code == tui.Tab:
		s.contest.shown = c.Standings != nil
	case code == 'm' || code == 'x' || code == tui.Backspace || code == tui.Delete:
		s.keyOnSelected(code, again)
	default:
		s.leaderKey(code, again)
	}
}

// leaderKey handles the leader's keys that need no selection. The server answers anyone else with the leader's name.
func (s *Screen) leaderKey(code tui.Code, again bool) {
	c := s.client
	plan := c.Room.Plan
	switch {
	case code == 's' && !c.Room.Playing:
		c.Arrange(netplay.Arrange{Start: c.Room.StartsIn == 0, Stop: c.Room.StartsIn > 0})
	case code == 'e' && c.Room.Playing && c.Room.Leads && !again:
		s.confirm(code, "E again ends the contest now, for everyone.")
	case code == 'e' && c.Room.Playing:
		c.Arrange(netplay.Arrange{Stop: true})
	case code == 'u':
		c.Arrange(netplay.Arrange{Readmit: true})
	case code == 'g':
		plan.Game = after(netplay.Games(), plan.Game)
	case code == 'c' && s.plansContest():
		plan.Mode = after(contestModeNames(), plan.Mode)
	case code == 't' && s.plansContest():
		plan.Seconds = after(contestSeconds, plan.Seconds)
	case s.plansContest():
	case code == 'r':
		plan.Plus = !plan.Plus
	case code == 'n':
		plan.FirstTo = after(seriesLengths, plan.FirstTo)
	case code >= '1' && code <= '0'+mode.MaxBot:
		c.Arrange(netplay.Arrange{AddBot: int(code - '0')})
	}
	if plan != c.Room.Plan {
		c.Arrange(netplay.Arrange{Plan: &plan})
	}
}

// keyOnSelected unseats or removes whoever is selected. With nobody selected, the last bot is removed.
func (s *Screen) keyOnSelected(code tui.Code, again bool) {
	c := s.client
	target, found := s.room.selectedAmong(everyoneIn(c.Room))
	if seats := c.Room.Seats; !found && code != 'm' && len(seats) > 0 && seats[len(seats)-1].Bot > 0 {
		target, found = seats[len(seats)-1], true
	}
	switch {
	case !found && c.Room.Leads:
		c.Notice = "First select someone, with the arrow keys."
	case !found:
	case code == 'm':
		c.Arrange(netplay.Arrange{Unseat: target.Number})
	case target.Bot == 0 && !again:
		s.confirm(code, fmt.Sprintf("The same key again removes %s, who cannot then come back.", target.Name))
	default:
		c.Arrange(netplay.Arrange{Remove: target.Number})
	}
}

func (s *Screen) roomHints() (hints []tui.Line) {
	room, watch := s.client.Room, tui.Hint("W", "watch")
	switch {
	case !s.hasSeat():
		hints = []tui.Line{tui.Hint("Enter", "take part"), tui.Hint("P", "projector")}
	case s.plansContest():
		hints = []tui.Line{watch}
	case s.isReady():
		hints = []tui.Line{tui.Hint("Enter", "not ready"), watch}
	default:
		hints = []tui.Line{tui.Hint("Enter", "ready"), watch}
	}
	if s.client.Standings != nil {
		hints = append(hints, tui.Hint("Tab", "standings"))
	}
	if room.Leads {
		hints = slices.Concat(hints, s.leaderHints(), s.selectionHints())
	}
	return append(hints, s.escapeHint())
}

func (s *Screen) escapeHint() tui.Line {
	if s.visit.Hosting {
		return tui.Hint("Esc", "close")
	}
	return tui.Hint("Esc", "leave")
}

func (s *Screen) leaderHints() []tui.Line {
	room := s.client.Room
	start, game := tui.Hint("S", "start"), tui.Hint("G", string(after(netplay.Games(), room.Plan.Game)))
	switch {
	case room.Playing && s.plansContest():
		return []tui.Line{tui.Hint("E", "end now")}
	case room.Playing:
		return nil
	case room.StartsIn > 0:
		return []tui.Line{tui.Hint("S", "call off")}
	case s.plansContest():
		return []tui.Line{start, game, tui.Hint("C", "mode"), tui.Hint("T", "time")}
	}
	return []tui.Line{start, game, tui.Hint("R", "rules"), tui.Hint("N", "first to"), tui.Hint("1-"+strconv.Itoa(mode.MaxBot), "add a bot")}
}

func (s *Screen) selectionHints() []tui.Line {
	people := everyoneIn(s.client.Room)
	hints := []tui.Line{tui.Hint(tui.UpDown, "select a player")}
	if _, found := s.room.selectedAmong(people); found {
		hints = append(hints, tui.Hint("M", "move to spectators"), tui.Hint("X", "remove"))
	} else if slices.ContainsFunc(people, func(each netplay.PersonView) bool { return each.Bot > 0 }) {
		hints = append(hints, tui.Hint("X", "remove"))
	}
	if s.client.Room.Removed > 0 {
		hints = append(hints, tui.Hint("U", "readmit"))
	}
	return hints
}

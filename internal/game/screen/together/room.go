package together

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tetris/internal/game/draw"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// roomPage is the leader's selection among the people in a room.
type roomPage struct {
	// selected is a person's number, so that it follows them as others come and go. It is 0 for nobody.
	selected int
	people   columns
}

func everyoneIn(room *netplay.RoomView) []netplay.PersonView {
	return slices.Concat(room.Seats, room.Spectators)
}

func (p *roomPage) index(people []netplay.PersonView) int {
	return slices.IndexFunc(people, func(each netplay.PersonView) bool { return each.Number == p.selected })
}

func (p *roomPage) selectedAmong(people []netplay.PersonView) (selected netplay.PersonView, found bool) {
	if i := p.index(people); i >= 0 {
		return people[i], true
	}
	return selected, false
}

// move reports whether a key is one that moves the selection.
func (p *roomPage) move(code tui.Code, people []netplay.PersonView) bool {
	i, moves := p.people.move(code, p.index(people), len(people))
	if moves && len(people) > 0 {
		p.selected = people[i].Number
	}
	return moves
}

// modeTitle names a contest's mode, which may be one that this build lacks.
func modeTitle(name mode.Name) string {
	if m, found := mode.Builtin.Find(string(name)); found {
		return m.Title()
	}
	return string(name)
}

// describe says what a room plays.
func describe(d *tui.Display, plan netplay.Plan) string {
	about := d.T("Versus: the last one standing wins")
	switch plan.Game {
	case netplay.Contest:
		return d.Catalog.Sprintf("Contest: %v, with the same pieces for all, for %s", modeTitle(plan.Mode), text.Clock(plan.Length(), 0))
	case netplay.Race:
		about = d.T("Race: the first to 40 lines wins")
	}
	if plan.Plus {
		about += "  " + d.T("(SRS+ and all spins)")
	}
	if plan.FirstTo > 0 {
		about += "  " + d.Catalog.Sprintf("(first to %d)", plan.FirstTo)
	}
	return about
}

func (s *Screen) roomTitle(d *tui.Display) string {
	return strings.TrimSpace(d.T("Room") + " " + s.client.Room.Name)
}

func (s *Screen) drawRoom(c *tui.Canvas) {
	d, room, theme := &c.Display, s.client.Room, s.host.Settings().Theme
	body := s.frame(s.roomTitle(d), s.roomHints()...).Draw(c)
	roomy := body.Rows >= mode.MaxSeats+10
	space := func() {
		if roomy {
			body.TakeRows(1)
		}
	}
	if s.visit.Hosting || room.Leads && roomy {
		s.drawInvitation(c, &body, roomy)
	}
	space()
	c.Paragraph(body.TakeRows(1), describe(d, room.Plan), draw.Accent(*d, theme))
	if news := s.news(); news != "" {
		c.Paragraph(body.TakeRows(1), " "+d.T(news)+" ", draw.Selection(*d, theme))
	} else {
		c.Paragraph(body.TakeRows(1), s.waitingFor(d), tui.Plain)
	}
	space()
	if body.Rows > 4 {
		body.Rows--
		c.Paragraph(tui.Rect(body.X, body.Y+body.Rows, body.Cols, 1), s.headcount(d), tui.Faint)
	}
	if room.StartsIn > 0 && s.hasSeat() && !room.Leads { // Nobody must miss that their game is about to start.
		s.drawLargeCount(c, body)
		return
	}
	s.drawPeople(c, body)
}

// drawPeople lists the seats and then the spectators.
func (s *Screen) drawPeople(c *tui.Canvas, a tui.Area) {
	d, room, theme := &c.Display, s.client.Room, s.host.Settings().Theme
	people := everyoneIn(room)
	names, widest := make([]string, len(people)), 0
	for i, each := range people {
		names[i] = s.label(d, each)
		if state := stateOf(each, i < len(room.Seats)); s.plansContest() && (each.Away || i >= len(room.Seats)) {
			names[i] = each.Name + " (" + d.T(state) + ")"
		}
		widest = max(widest, d.Width(names[i]))
	}
	grid := tui.Grid{{Title: "Player"}, {Width: len("not ready")}, {Title: "Wins", Width: 4, Right: true}}
	if s.plansContest() {
		grid = grid[:1] // A class fits only if the names stand close together.
	}
	selected := -1
	if room.Leads {
		selected = s.room.index(people)
	}
	s.room.people.draw(c, a, table{
		grid: grid, nameCols: widest, count: len(people), selected: selected, inView: selected, bar: draw.Selection(*d, theme),
		cell: func(i, column int) (string, tui.Style) {
			switch each, seated := people[i], i < len(room.Seats); {
			case column == 0 && seated:
				return names[i], tui.Plain
			case column == 0:
				return names[i], tui.Faint
			case column == 2 && seated:
				return strconv.Itoa(each.Wins), tui.Strong
			case column == 2:
				return "", tui.Plain
			case each.Away:
				return d.T(stateOf(each, seated)), draw.Alarm(*d, theme)
			case each.Ready:
				return d.T(stateOf(each, seated)), draw.Accent(*d, theme)
			default:
				return d.T(stateOf(each, seated)), tui.Faint
			}
		},
	})
}

func stateOf(person netplay.PersonView, seated bool) string {
	switch {
	case person.Away:
		return "dropped"
	case !seated:
		return "watching"
	case person.Ready:
		return "ready"
	}
	return "not ready"
}

// nameOf returns a name to show. Only a bot's name is translated.
func nameOf(d *tui.Display, person netplay.PersonView) string {
	if person.Bot > 0 {
		return d.T(person.Name)
	}
	return person.Name
}

func (s *Screen) label(d *tui.Display, person netplay.PersonView) string {
	switch {
	case person.Name == s.client.Name && person.Bot == 0:
		return d.Catalog.Sprintf("%s (you)", person.Name)
	case person.Guest:
		return d.Catalog.Sprintf("%s (guest)", person.Name)
	}
	return nameOf(d, person)
}

func (s *Screen) waitingFor(d *tui.Display) string {
	switch room := s.client.Room; {
	case room.Elsewhere:
		return d.T(playsElsewhere)
	case room.Playing:
		return d.T("A game is on. Whoever has a seat plays in the next.")
	case s.plansContest() && room.Leads:
		return d.T("Press S to start, once everyone has a seat.")
	case !s.hasSeat():
		return d.T("You are watching. Press Enter to play.")
	case s.plansContest():
		return d.Catalog.Sprintf("You are in. %s will start the contest.", room.Leader)
	case len(room.Seats) < mode.MinMatchSeats:
		return d.T("A match needs two: a friend, or a bot.")
	case !s.isReady():
		return d.T("Press Enter when you are ready.")
	}
	return d.T("The match begins when everyone is ready, or when the leader starts it.")
}

func (s *Screen) headcount(d *tui.Display) string {
	room := s.client.Room
	parts := []string{fmt.Sprintf("Seats: %d of %d", len(room.Seats), room.Plan.Game.Seats()), fmt.Sprintf("Spectators: %d", len(room.Spectators))}
	if room.Leader != "" {
		parts = append(parts, fmt.Sprintf("Leader: %s", room.Leader))
	}
	if room.Removed > 0 {
		parts = append(parts, fmt.Sprintf("Removed: %d", room.Removed))
	}
	for i, part := range parts {
		parts[i] = d.T(part)
	}
	return strings.Join(parts, "   ")
}

// joinLines returns what others type to come to the room, and what they must know besides.
func (s *Screen) joinLines(d *tui.Display) (join, ssh, note string) {
	in, room := s.client.Invitation, s.client.Room.Name
	if in.Code != "" {
		note = d.Catalog.Sprintf("and then the code %s", in.Code)
	}
	return in.Join(room), in.SSH(room), note
}

// drawInvitation takes the rows that it needs from the top of an area.
func (s *Screen) drawInvitation(c *tui.Canvas, a *tui.Area, roomy bool) {
	d := &c.Display
	line := func(text string, style tui.Style) { c.Paragraph(a.TakeRows(len(d.Wrap(text, a.Cols))), text, style) }
	if roomy && s.visit.Hosting {
		line(d.T("A friend types either line. Let tetris through the firewall, if asked."), tui.Faint)
	}
	join, ssh, note := s.joinLines(d)
	line(join, tui.Strong)
	line(strings.TrimSpace(ssh+"   "+note), tui.Strong)
	if others := s.visit.OtherAddresses; roomy && len(others) > 0 {
		c.Paragraph(a.TakeRows(1), d.Catalog.Sprintf("This machine is also at %s", strings.Join(others, ", ")), tui.Faint)
	}
}

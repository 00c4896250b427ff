// Package together has the screens for playing with others: the choice to host or to join, a
// server's hall, a room with its matches and contests, and the view for a projector.
package together

import (
	"time"
	"unicode"
	"unicode/utf8"

	"tetris/internal/game/draw"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/replay"
	"tetris/internal/game/screen"
	"tetris/internal/game/screen/playing"
	"tetris/internal/game/screen/scoreboard"
	"tetris/internal/tui"
)

// Host is what a visit's screen needs of the program.
type Host interface {
	screen.Host
	scoreboard.Host
	Post(func())
	Keep(h replay.Header, text []byte, over bool)
}

// Screen is one visit to a server or a room, from connecting to leaving. No other screen ever covers
// it, since the other players play on. It implements tui.Scene.
type Screen struct {
	screen.Page
	host   Host
	visit  netplay.Visit
	client *netplay.Client
	now    time.Duration

	// naming is nil unless the server has asked for a name.
	naming *NamePrompt
	hall   hallPage
	room   roomPage
	// match is the room's latest match or the player's game of a contest, which is shown until it is dismissed.
	match     *playing.RoomMatch
	dismissed bool
	contest   contestPage
	// projecting is set while a spectator has the view for a projector.
	projecting bool
	// confirming is the key that does something drastic if it is pressed again, and no other key first.
	confirming tui.Code
	// summary words the latest result, or is nil.
	summary func(*tui.Catalog) string
}

// New starts a visit over a link. The screen closes the link when the player leaves.
func New(host Host, v netplay.Visit) *Screen {
	s := &Screen{host: host, visit: v, now: host.Now(), projecting: v.Projector, confirming: tui.Unnamed}
	s.client = netplay.NewClient(host.Settings().Handling, v, host.Keep)
	v.Inbox().OnArrival(func() { host.Post(func() {}) })
	return s
}

// Close implements screen.Closer.
func (s *Screen) Close() {
	s.client.Close()
	hangUp(s.host, s.visit)
}

// Summary is the line to leave on the terminal, if any.
func (s *Screen) Summary(c *tui.Catalog) string {
	switch {
	case s.client.Bye != "":
		return c.Translate(sentence(s.client.Bye))
	case s.summary != nil:
		return s.summary(c)
	}
	return ""
}

// sentence gives an error's words a capital and a full stop.
func sentence(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:] + "."
}

// view is what the screen shows.
type view uint8

const (
	messageView view = iota
	nameView
	hallView
	newRoomView
	tablesView
	roomView
	matchView
	standingsView
	projectorView
)

func (s *Screen) view() view {
	switch c := s.client; {
	case c.Bye != "":
		return messageView
	case s.match != nil && !s.dismissed:
		return matchView
	case c.Lost || c.Room == nil && c.Hall == nil && s.naming == nil:
		return messageView
	case s.naming != nil:
		return nameView
	case c.Room != nil && s.projecting:
		return projectorView
	case c.Room != nil && s.contest.shown:
		return standingsView
	case c.Room != nil:
		return roomView
	case s.hall.tables != nil:
		return tablesView
	case s.hall.newName != nil:
		return newRoomView
	}
	return hallView
}

// Advance implements tui.Scene.
func (s *Screen) Advance(now time.Duration) {
	s.now = now
	for _, m := range s.visit.Inbox().Take() {
		s.client.Receive(now, m)
	}
	s.client.Advance(now)
	if why := s.client.NameWanted; why != "" && s.naming == nil {
		s.naming = NewNamePrompt(why, func(name string) string {
			s.client.SetName(name)
			return ""
		})
		s.naming.theme = s.host.Settings().Theme
	}
	if s.client.Room == nil {
		s.room, s.projecting = roomPage{}, s.visit.Projector
	}
	s.projecting = s.projecting && !s.hasSeat()
	s.updateTables()
	s.followMatch(now)
	s.followContest(now)
}

func (s *Screen) followMatch(now time.Duration) {
	m := s.client.Match
	switch {
	case m == nil:
		s.match = nil
		return
	case s.match == nil || s.match.Match != m:
		s.match, s.dismissed, s.confirming = playing.NewRoomMatch(s.host, m), false, tui.Unnamed
	}
	s.match.Advance(now)
	if m.Result != nil && !m.InContest() {
		s.summary = func(c *tui.Catalog) string { return draw.MatchScore(c, m.State(now)) }
		s.dismissed = s.dismissed || s.projecting && now >= s.match.EndedAt()+resultStays
	}
}

// resultStays is how long a result is shown where no key need dismiss it.
const resultStays = 5 * time.Second

// Deadline implements tui.Scene.
func (s *Screen) Deadline() time.Duration {
	deadline := s.client.Deadline()
	if s.countLeft() > 0 {
		deadline = min(deadline, s.now+untilNextSecond(s.client.CountEnds-s.now))
	}
	switch s.view() {
	case matchView:
		deadline = min(deadline, s.match.Deadline())
		if ended := s.match.EndedAt(); ended != tui.Never && s.now < ended+resultStays {
			deadline = min(deadline, ended+resultStays)
		}
	case standingsView, projectorView:
		if s.client.Standings != nil {
			deadline = min(deadline, s.contest.since+time.Duration(s.turn()+1)*turnLasts)
		}
	}
	return deadline
}

// untilNextSecond is how long a time that runs down stays the same in whole seconds.
func untilNextSecond(left time.Duration) time.Duration { return (left-1)%time.Second + 1 }

// wholeSeconds rounds a time that runs down, so that it shows 0 only at the end.
func wholeSeconds(left time.Duration) time.Duration {
	return max(left+time.Second-1, 0).Truncate(time.Second)
}

// countLeft is the whole seconds that are left of the room's count, or 0.
func (s *Screen) countLeft() int {
	if room := s.client.Room; room == nil || room.StartsIn == 0 {
		return 0
	}
	return int(wholeSeconds(s.client.CountEnds - s.now).Seconds())
}

// Pause implements tui.Scene.
func (s *Screen) Pause(now time.Duration) {
	if s.view() == matchView {
		s.match.Controller.ReleaseAll(now)
	}
}

// GoesOn implements tui.Unpausable.
func (s *Screen) GoesOn() bool { return true }

// UsesCtrl implements tui.CtrlUser.
func (s *Screen) UsesCtrl() bool { return s.view() == matchView && s.match.Controller.UsesCtrl() }

// Paste implements tui.PasteTaker.
func (s *Screen) Paste(text string) {
	switch s.view() {
	case nameView:
		s.naming.Paste(text)
	case newRoomView:
		s.hall.newName.paste(text)
	}
}

// Key implements tui.Scene.
func (s *Screen) Key(now time.Duration, k tui.Key) {
	view, again := s.view(), k.WentDown() && k.PlainCode() == s.confirming && s.confirming != tui.Unnamed
	if k.WentDown() {
		s.confirming = tui.Unnamed
	}
	if k.WentDown() && view != matchView {
		s.client.Notice = ""
	}
	switch view {
	case matchView:
		s.keyInMatch(now, k, again)
	case nameView:
		s.keyInName(now, k)
	case hallView:
		s.keyInHall(k)
	case newRoomView:
		s.keyInNewRoom(k)
	case tablesView:
		s.hall.tables.Key(now, k)
		if s.hall.tables.Done() {
			s.hall.tables = nil
		}
	case roomView:
		s.keyInRoom(k, again)
	case standingsView:
		s.keyInStandings(k, again)
	case projectorView:
		s.keyInProjector(k, again)
	case messageView:
		if struck(k, tui.Esc) {
			s.Leave()
		}
	}
}

func (s *Screen) keyInName(now time.Duration, k tui.Key) {
	s.naming.Key(now, k)
	switch {
	case !s.naming.Done():
	case s.client.NameWanted != "": // The player has given up.
		s.Leave()
	default:
		s.naming = nil
	}
}

// confirm warns of what a key will do, and has it count as confirmed if it is the next key.
func (s *Screen) confirm(code tui.Code, warning string) {
	s.confirming, s.client.Notice = code, warning
}

func (s *Screen) hasSeat() bool { return s.client.Room != nil && s.client.Room.You != netplay.NoSeat }

// leaveRoom ends the visit too, unless the player came in through the hall.
func (s *Screen) leaveRoom() {
	if s.client.Private || s.visit.Room != "" || s.client.Lost {
		s.Leave()
	} else {
		s.client.Leave()
	}
}

// widestPage keeps a row of the hall or of a room short enough to follow.
const widestPage = 200

// Layout implements tui.Scene.
func (s *Screen) Layout(d tui.Display) tui.Size {
	switch s.view() {
	case matchView:
		return s.matchLayout(d)
	case tablesView:
		return s.hall.tables.Layout(d)
	case hallView, roomView, standingsView:
		return screen.PageWithin(d, tui.Size{Cols: widestPage, Rows: d.Rows})
	case projectorView:
		page := s.Page.Layout(d)
		return tui.Size{Cols: max(d.Cols, page.Cols), Rows: max(d.Rows, page.Rows)}
	}
	return s.Page.Layout(d)
}

// Draw implements tui.Scene.
func (s *Screen) Draw(c *tui.Canvas) {
	switch s.view() {
	case matchView:
		s.drawMatch(c)
	case nameView:
		s.naming.Draw(c)
	case hallView:
		s.drawHall(c)
	case newRoomView:
		s.drawNewRoom(c)
	case tablesView:
		s.hall.tables.Draw(c)
	case roomView:
		s.drawRoom(c)
	case standingsView:
		s.drawStandings(c)
	case projectorView:
		s.drawProjector(c)
	case messageView:
		s.drawMessage(c)
	}
}

const reconnecting = "The connection is lost. Trying again..."

func (s *Screen) frame(title string, hints ...tui.Line) screen.Frame {
	return screen.Frame{Title: title, Theme: s.host.Settings().Theme, Hints: hints, Alert: s.client.Notice}
}

func (s *Screen) drawMessage(c *tui.Canvas) {
	text := "Connecting..."
	if s.client.Bye != "" {
		text = sentence(s.client.Bye)
	} else if s.client.Lost {
		text = reconnecting
	}
	body := s.frame("Together", tui.Hint("Esc", s.host.EscLabel())).Draw(c)
	lines := c.Display.WrapTo(c.Display.T(text), tui.Size{Cols: body.Cols, Rows: body.Rows * 2 / 3})
	c.CenteredLines(body.X, body.Y+body.Rows/3, body.Cols, lines, tui.Strong)
}

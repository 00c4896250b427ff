package together

import (
	"fmt"
	"strings"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/online/netplay"
	"tetris/internal/tui"
)

func (s *Screen) keyInMatch(now time.Duration, k tui.Key, again bool) {
	esc, enter := k.WentDown() && k.PlainCode() == tui.Esc, k.WentDown() && k.PlainCode() == tui.Enter
	switch over := s.match.Match.Result != nil; {
	case s.visit.Projector && esc:
		s.Leave()
	case s.visit.Projector:
		s.match.Key(now, k)
	case over && s.match.ResultTakesKeys() && (esc || enter):
		s.dismissed, s.client.Notice = true, ""
		if enter && s.hasSeat() && !s.match.Match.InContest() {
			s.client.SetStance(netplay.Ready)
		}
	case over && esc:
	case esc && (again || !s.match.IsPlaying() && !s.visit.Hosting):
		s.leaveRoom()
	case esc:
		s.confirming = tui.Esc
	case enter && s.client.Room != nil && s.client.Room.Elsewhere:
		s.client.SetStance(netplay.Seated)
	default:
		s.match.Key(now, k)
	}
}

func (s *Screen) matchLayout(d tui.Display) tui.Size {
	size := s.match.Layout(d)
	if s.match.Match.InContest() {
		size.Cols += sidebarCols(d, size)
	}
	return size
}

func (s *Screen) drawMatch(c *tui.Canvas) {
	if s.match.Match.InContest() {
		s.drawOwnGame(c)
	} else {
		s.match.Draw(c, nil, s.afterMatch(&c.Display)...)
	}
	if status := s.status(); status != "" {
		c.Fill(0, c.Rows-1, tui.Size{Cols: c.Cols, Rows: 1}, tui.Plain)
		draw.Warning{Brief: status, Full: status}.Draw(c, c.Rows)
	}
}

// afterMatch is what the room adds to a match's result.
func (s *Screen) afterMatch(d *tui.Display) []tui.Line {
	lines := []tui.Line{{}}
	if room := s.client.Room; room != nil {
		lines = append(lines, tui.Line{Text: tally(d, room)})
		if news := s.news(); news != "" {
			lines = append(lines, tui.Title(news))
		}
	}
	switch {
	case s.projecting:
		return lines
	case s.hasSeat():
		return append(lines, tui.Prompt("Enter: rematch  Esc: to the room"))
	}
	return append(lines, tui.Prompt("Enter: to the room"))
}

// news is the count before a start, or else who has won the series, if anyone.
func (s *Screen) news() string {
	switch room := s.client.Room; {
	case room.StartsIn > 0:
		return fmt.Sprintf("Starting in %d", max(s.countLeft(), 1))
	case room.Champion != "":
		return fmt.Sprintf("%s takes the series", room.Champion)
	}
	return ""
}

// status is what the player should know that the wells do not show.
func (s *Screen) status() string {
	m, room := s.match.Match, s.client.Room
	switch confirming := s.confirming == tui.Esc && m.Result == nil; {
	case confirming && s.visit.Hosting:
		return confirmClosing
	case confirming && m.InContest():
		return "Esc again leaves the room. Your pieces go on falling."
	case confirming:
		return "Esc again forfeits the match and leaves the room."
	case s.client.Lost:
		return reconnecting
	case m.Stalled(s.now):
		return "There is no word from the server. Waiting..."
	case s.match.Controller.InputMethodOn():
		return tui.InputMethodAdvice
	case s.client.Notice != "" || room == nil || m.Result != nil || m.InContest():
		return s.client.Notice
	case room.Elsewhere && !s.projecting:
		return playsElsewhere
	}
	for _, seat := range room.Seats {
		if seat.Away {
			return fmt.Sprintf("%s has dropped, and has %.0f seconds to come back.", seat.Name, netplay.ReconnectWindow.Seconds())
		}
	}
	return ""
}

const playsElsewhere = "Your seat is in another window. Enter moves it here."

// tally lists the players who have won a match in the room, with their wins.
func tally(d *tui.Display, room *netplay.RoomView) string {
	var winners []string
	for _, seat := range room.Seats {
		if seat.Wins > 0 {
			winners = append(winners, fmt.Sprintf("%s %d", nameOf(d, seat), seat.Wins))
		}
	}
	if len(winners) == 0 {
		return ""
	}
	return fmt.Sprintf("Wins so far: %s", strings.Join(winners, ", "))
}

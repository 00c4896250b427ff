package together

import (
	"fmt"
	"strconv"
	"time"

	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// contestPage is how far the player has followed the room's contest.
type contestPage struct {
	// name and final are those of the latest standings.
	name  string
	final bool
	// shown is set while the standings take the place of the room.
	shown bool
	// since is when the contest was first seen, or seen to end.
	since time.Duration
	// scrolledTo is the row that the player has moved to, or negative.
	scrolledTo int
	rows       columns
}

// followContest brings up the standings when a contest starts and when it ends, and the room when the next is about to.
func (s *Screen) followContest(now time.Duration) {
	p, st, room := &s.contest, s.client.Standings, s.client.Room
	switch {
	case st == nil || room == nil:
		*p = contestPage{}
		return
	case st.Contest != p.name:
		*p = contestPage{name: st.Contest, final: st.Final, shown: !st.Final || st.You != netplay.NoSeat, scrolledTo: -1, since: now}
	case st.Final && !p.final:
		p.final, p.shown, p.scrolledTo, p.since = true, true, -1, now
	}
	if s.match != nil && s.match.Match.InContest() && s.match.EndedAt() != tui.Never {
		s.dismissed = s.dismissed || st.Final || now >= s.match.EndedAt()+resultStays
	}
	p.shown = p.shown && (room.StartsIn == 0 || !st.Final)
	if st.Final && st.You != netplay.NoSeat {
		s.summary = func(c *tui.Catalog) string { return c.Translate(ownResult(st)) }
	}
}

// figure is what ranks a game.
func figure(rank mode.Rank, row contest.Standing) string {
	switch {
	case rank == mode.ByTime && row.Status == contest.Finished:
		return text.Clock(row.Played(), 3)
	case rank == mode.ByTime:
		return strconv.Itoa(-row.ToGo)
	case rank == mode.ByLines:
		return strconv.Itoa(row.Lines)
	}
	return strconv.Itoa(row.Score)
}

// widestFigure is the text of the figure that takes the most room.
func widestFigure(st *netplay.Standings) (widest string) {
	for _, row := range st.Rows {
		if each := figure(st.Rank, row); len(each) > len(widest) {
			widest = each
		}
	}
	return widest
}

// briefGrid has the columns of standings with no titles, and briefCells has one row's place, name and figure for them.
func briefGrid(st *netplay.Standings) tui.Grid {
	return tui.Grid{{Width: len(strconv.Itoa(len(st.Rows))), Right: true}, {}, {Width: len(widestFigure(st)), Right: true}}
}

func briefCells(st *netplay.Standings, row contest.Standing) [3]string {
	return [...]string{strconv.Itoa(row.Place), row.Name, figure(st.Rank, row)}
}

// ownResult needs the player to have a row.
func ownResult(st *netplay.Standings) string {
	return fmt.Sprintf("Your place: %d of %d", st.Rows[st.You].Place, len(st.Rows))
}

func (s *Screen) timeLeft() string {
	return text.Clock(wholeSeconds(s.client.ContestEnds-s.now), 0)
}

// contestHeading says what is played, and how it stands.
func (s *Screen) contestHeading(d *tui.Display) string {
	st := s.client.Standings
	if st.Final {
		return d.Catalog.Sprintf("%v: final standings", modeTitle(st.Mode))
	}
	return d.Catalog.Sprintf("%v: %s left", modeTitle(st.Mode), s.timeLeft())
}

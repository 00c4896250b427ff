package playing

import (
	"time"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/play"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// lingerOnLoser is how long the large view stays on a player who is out, to show how it ended.
const lingerOnLoser = time.Second

// RoomMatch is a room's match, for a player or a spectator, or a player's game of a contest. Nothing
// pauses it. It is part of the room's screen, which handles Esc and whatever comes after the end.
type RoomMatch struct {
	Match      *netplay.Match
	Controller *screen.Controller

	host screen.Host
	// viewer is the seat that is shown at full size.
	viewer int
	// moveOnAt is when the view leaves a seat that is out, or tui.Never.
	moveOnAt time.Duration
	// lease is the netplay.Match.Lease under which the held keys were last pressed.
	lease int
	// endedAt is tui.Never until the match is over.
	now, endedAt time.Duration
	help         bool
}

// ownField is the player's field in a room's match, as a screen.Field.
type ownField struct{ *netplay.Match }

func (f ownField) Player(now time.Duration) *play.Player { return f.Own(now) }

// NewRoomMatch returns the view of a match.
func NewRoomMatch(host screen.Host, m *netplay.Match) *RoomMatch {
	var keys *config.Keys
	if m.Header.Game.Mode.Keys == mode.CourseKeys {
		keys = &courseKeys
	}
	return &RoomMatch{
		Match: m, Controller: screen.NewController(host, ownField{m}, keys),
		host: host, viewer: max(m.Seat, 0), endedAt: tui.Never, moveOnAt: tui.Never,
	}
}

// EndedAt is when the result came, or tui.Never.
func (s *RoomMatch) EndedAt() time.Duration { return s.endedAt }

// IsPlaying reports whether the player is still in the match.
func (s *RoomMatch) IsPlaying() bool {
	m := s.Match
	return m.Seat != netplay.NoSeat && m.Result == nil && !m.State(s.now).Seats[m.Seat].Ended()
}

// ResultTakesKeys reports whether the match has been over for so long that a key is meant for its
// result.
func (s *RoomMatch) ResultTakesKeys() bool { return s.now-s.endedAt >= ignoreAfterEnd }

// Key handles any key but Esc.
func (s *RoomMatch) Key(now time.Duration, k tui.Key) {
	command := s.Controller.Key(now, k)
	if !k.WentDown() {
		return
	}
	s.help = !s.help && command == screen.Unbound && k.PlainCode() == '?'
	if k.PlainCode() == tui.Tab && !s.IsPlaying() {
		s.viewNext()
	}
}

// viewNext shows the next seat that is still in the match, or after the match simply the next.
func (s *RoomMatch) viewNext() {
	seats := s.Match.State(s.now).Seats
	for range seats {
		s.viewer = tui.Cycle(s.viewer, 1, len(seats))
		if s.Match.Result != nil || !seats[s.viewer].Ended() {
			break
		}
	}
	s.moveOnAt = tui.Never
}

// Advance is called after the netplay.Client has been advanced.
func (s *RoomMatch) Advance(now time.Duration) {
	s.now = now
	if s.Match.Result != nil {
		s.endedAt, s.moveOnAt = min(s.endedAt, now), tui.Never
	} else if !s.Match.InContest() && s.Match.IsOut(s.viewer) {
		s.moveOnAt = min(s.moveOnAt, now+lingerOnLoser)
	}
	if now >= s.moveOnAt {
		s.viewNext()
	}
	if s.Match.Own(now) != nil && s.lease != s.Match.Lease() {
		s.lease = s.Match.Lease()
		s.Controller.EndCountdown(now)
	}
}

// banner returns the countdown's word, and the time on the match's clock at which the word changes.
func (s *RoomMatch) banner() (word string, until play.Time) {
	clock := s.Match.Clock(s.now)
	if clock >= 0 || s.Match.Result != nil {
		return "", play.Never
	}
	word, stays := screen.CountdownWord(-clock.Duration(), netplay.Countdown.Duration())
	return word, clock + play.TimeOf(stays)
}

func (s *RoomMatch) gameView() draw.GameView {
	view := draw.GameView{State: s.Match.State(s.now), Look: draw.LookOf(s.host.Settings()), Viewer: s.viewer}
	view.Banner, _ = s.banner()
	if s.Match.Result != nil {
		view.SinceStop = play.TimeOf(s.now - s.endedAt)
	}
	return view
}

// Deadline is when the picture next changes by itself.
func (s *RoomMatch) Deadline() time.Duration {
	view := s.gameView()
	switch word, until := s.banner(); {
	case word != "":
		return s.Match.WallTime(until)
	case s.Match.Result == nil:
		return min(s.Match.WallTime(view.NextRedraw()), s.moveOnAt)
	case view.SinceStop < draw.FinalEffectsTime:
		return nextAfterglowFrame(view, s.endedAt)
	}
	return tui.Never
}

// Layout returns the size of the frame.
func (s *RoomMatch) Layout(d tui.Display) tui.Size {
	return draw.Size(s.Match.Header.Game, draw.LookOf(s.host.Settings()), d)
}

// Draw paints the match. Notes are those of a contest. Once the result is shown, afterResult is added to its dialog.
func (s *RoomMatch) Draw(c *tui.Canvas, notes []tui.Line, afterResult ...tui.Line) {
	view, keys := s.gameView(), s.Controller.Keys()
	view.Notes, view.Legend = notes, s.legend(&c.Display)
	if s.Match.Header.Game.Mode.Layout == mode.CourseLayout && len(notes) > 1 { // Its panel has room for one note.
		view.Legend = append(view.Legend, notes[1:]...)
	}
	if s.IsPlaying() {
		view.Footnote = screen.LiveFault(&c.Display, s.host.Settings(), &view.State.Seats[s.Match.Seat].Player)
	}
	place := view.Draw(c)
	switch {
	case s.Match.Result != nil && (view.SinceStop >= draw.FinalEffectsTime || !view.Look.Effects):
		s.advice(&c.Display, view).DrawUnder(c, place, s.result(&c.Display, view.State), afterResult)
	case s.help:
		lines := []tui.Line{tui.Title("THE GAME GOES ON"), {}}
		for command := range s.moves {
			lines = append(lines, tui.Hint(screen.FittingLabels(&c.Display, keys[command], screen.HelpKeyCols), command.Label()))
		}
		c.Dialog(place, lines)
	}
}

// moves iterates over the commands that have a key, and do something to a piece under the game's rules.
func (s *RoomMatch) moves(yield func(config.Command) bool) {
	rules := &s.Match.Header.Game.Mode.Config
	for c, keys := range s.Controller.Keys() {
		action, isMove := config.Command(c).Action()
		if isMove && len(keys) > 0 && rules.Allows(action) && !yield(config.Command(c)) {
			return
		}
	}
}

func (s *RoomMatch) legend(d *tui.Display) (lines []tui.Line) {
	keys := s.Controller.Keys()
	switch {
	case s.IsPlaying() && !s.host.Settings().Legend && s.Match.Header.Game.Mode.Layout != mode.CourseLayout:
	case s.Match.InContest():
		for command := range s.moves {
			lines = append(lines, tui.Hint(screen.FittingLabels(d, keys[command], draw.LegendKeyCols), command.Legend()))
		}
		return append(lines, tui.Hint("Esc", "leave"))
	case s.IsPlaying():
		return append(moveLegend(d, keys), tui.Hint("?", "all keys"), tui.Hint("Esc", "forfeit"))
	case s.Match.Result == nil:
		return []tui.Line{tui.Hint("Tab", "next player"), tui.Hint("Esc", "leave")}
	}
	return nil
}

func (s *RoomMatch) result(d *tui.Display, state *match.State) []tui.Line {
	switch {
	case s.Match.InContest() && state.Ended():
		return []tui.Line{tui.Title(draw.Outcome(state.Player())), {}}
	case s.Match.InContest():
		return []tui.Line{tui.Title("TIME UP"), {}}
	}
	return draw.MatchResult(d, state)
}

// advice is on the player's own finesse, after a match.
func (s *RoomMatch) advice(d *tui.Display, view draw.GameView) draw.Advice {
	if s.Match.InContest() || s.Match.Seat == netplay.NoSeat {
		return draw.Advice{}
	}
	seat := &view.State.Seats[s.Match.Seat]
	return screen.Advice(d, view.Look.Theme, &seat.Player, seat.TotalWaste())
}

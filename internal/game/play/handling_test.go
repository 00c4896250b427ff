package play_test

import (
	"testing"

	"tetris/internal/engine"
	"tetris/internal/engine/enginetest"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
)

// wait in place of an action only lets time pass.
const wait = play.Action(play.Actions)

// moment is an action at some millisecond, and the piece's column after it.
type moment struct {
	at     play.Time
	action play.Action
	column int8
}

func TestHeldMoves(t *testing.T) {
	instant := play.DefaultHandling
	instant.ARR = 0
	cut, keep := play.DefaultHandling, play.DefaultHandling
	cut.Cut, keep.KeepCharge = 50*ms, true
	tests := []struct {
		name     string
		mode     *mode.Mode
		handling play.Handling
		moments  []moment
	}{
		{"delay and repeat", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressRight, 4},
			{166, wait, 4},
			{167, wait, 5},
			{199, wait, 5},
			{200, wait, 6},
			{210, play.ReleaseRight, 6},
			{900, wait, 6},
		}},
		{"a tap does not repeat", mode.Sprint, play.DefaultHandling, []moment{{0, play.Right, 4}, {900, wait, 4}}},
		{"the last direction wins, then the first takes over", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressRight, 4},
			{170, play.PressLeft, 4},
			{336, wait, 4},
			{337, wait, 3},
			{370, wait, 2},
			{380, play.ReleaseLeft, 2},
			{546, wait, 2},
			{547, wait, 3},
		}},
		{"letting go of the first leaves the last alone", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressRight, 4}, {10, play.PressLeft, 3}, {100, play.ReleaseRight, 3}, {177, wait, 2},
		}},
		{"a turn does not interrupt", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressLeft, 2}, {100, play.TurnClockwise, 2}, {167, wait, 1}, {180, play.TurnClockwise, 1}, {200, wait, 0},
		}},
		{"a turn at the wall frees a column", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressLeft, 2}, {500, wait, 0}, {500, play.TurnClockwise, -1},
		}},
		{"a repeat of 0", mode.Sprint, instant, []moment{{0, play.PressRight, 4}, {166, wait, 4}, {167, wait, 7}}},
		{"held across a new piece", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressRight, 4}, {500, play.Drop, 4}, {533, wait, 5},
		}},
		{"held across a new piece with a repeat of 0", mode.Sprint, instant, []moment{
			{0, play.PressLeft, 2}, {500, play.Hold, 0}, {600, play.Drop, 0},
		}},
		{"a second press charges", mode.Sprint, play.DefaultHandling, []moment{
			{0, play.PressRight, 4}, {0, play.PressRight, 4}, {32, wait, 4}, {33, wait, 5}, {66, wait, 6},
		}},
		{"but not in version 1", modetest.First(mode.Sprint), play.DefaultHandling, []moment{
			{0, play.PressRight, 4}, {0, play.PressRight, 5}, {166, wait, 5},
		}},
		{"the cut after a turn", mode.Sprint, cut, []moment{
			{0, play.PressRight, 4}, {167, wait, 5}, {190, play.TurnClockwise, 5}, {239, wait, 5}, {240, wait, 6},
		}},
		{"the cut after a new piece", mode.Sprint, cut, []moment{
			{0, play.PressRight, 4}, {400, play.Drop, 3}, {449, wait, 3}, {450, wait, 4},
		}},
		{"no cut in version 1", modetest.First(mode.Sprint), cut, []moment{{0, play.PressRight, 4}, {400, play.Drop, 4}}},
		{"a change of direction keeps the charge", mode.Sprint, keep, []moment{
			{0, play.PressRight, 4}, {400, play.PressLeft, 6}, {433, wait, 5}, {440, play.ReleaseLeft, 5}, {472, wait, 5}, {473, wait, 6},
		}},
		{"but letting go loses it", mode.Sprint, keep, []moment{
			{0, play.PressRight, 4}, {400, play.ReleaseRight, 7}, {401, play.PressLeft, 6}, {567, wait, 6}, {568, wait, 5},
		}},
		{"the classic game repeats too", mode.Classic, play.DefaultHandling, []moment{
			{0, play.PressLeft, 6}, {167, wait, 5}, {450, wait, 0},
		}},
	}
	for _, tt := range tests {
		p := play.New(mode.Game{Mode: tt.mode, Setup: engine.Setup{Pieces: "T"}}.WithHandling(tt.handling).Config(0))
		for _, m := range tt.moments {
			p.Advance(m.at * ms)
			if m.action != wait {
				p.Apply(m.at*ms, m.action)
			}
			if p.Game.Piece.X != m.column {
				t.Errorf("%s: at %d ms the piece is in column %d, want %d", tt.name, m.at, p.Game.Piece.X, m.column)
			}
		}
	}
}

func TestSoftDropIsTwentyTimesGravity(t *testing.T) {
	p := start(mode.Sprint, "O")
	p.Apply(0, play.PressDown)
	wantRow(t, p, 49*ms, 20)
	wantRow(t, p, 100*ms, 22)
	p.Apply(120*ms, play.ReleaseDown)
	wantRow(t, p, 1099*ms, 22)
	wantRow(t, p, 1100*ms, 23)
	if p.Game.Score != 3 {
		t.Errorf("score %d", p.Game.Score)
	}
}

func TestAHeldSoftDropLocksNoSoonerInTheClassicGame(t *testing.T) {
	p := start(mode.Classic, "O")
	p.Apply(0, play.PressDown)
	wantRow(t, p, 24*25*ms, 25)
	wantPlaced(t, p, 24*25*ms+499*ms, 0)
	wantPlaced(t, p, 24*25*ms+500*ms, 1)
}

func TestUnderInstantGravityAHeldMoveFallsIntoTheFirstGap(t *testing.T) {
	p := play.New(mode.Game{
		Mode: mode.Master, Setup: engine.Setup{Pieces: "O"}, Position: "X..XXXXXX./X..XXXXXX.",
	}.WithHandling(play.Handling{}).Config(0))
	p.Apply(0, play.PressLeft)
	enginetest.WantFloor(t, &p.Game, "#oo######. #oo######.")
}

func TestAHeldSoftDropEndsWithItsPieceIfThePlayerChooses(t *testing.T) {
	for _, ends := range []bool{false, true} {
		for name, leave := range map[string]func(*play.Player){
			"hard drop":  func(p *play.Player) { do(p, play.Drop) },
			"lock delay": func(p *play.Player) { p.Advance(600 * ms) },
			"hold":       func(p *play.Player) { do(p, play.Hold) },
		} {
			p := new(play.New(mode.Game{Mode: mode.Sprint}.WithHandling(play.Handling{SoftDropEnds: ends}).Config(0)))
			do(p, play.PressDown)
			leave(p)
			if p.Game.CanMove(0, 1) != ends {
				t.Errorf("ends is %v, and after the %s the next piece is at %+v", ends, name, p.Game.Piece)
			}
			do(p, play.ReleaseDown, play.PressDown)
			if p.Game.CanMove(0, 1) {
				t.Errorf("ends is %v, and after the %s a new press does nothing", ends, name)
			}
		}
	}
}

func TestASoftDropThatIsPressedBetweenPiecesIsForTheNext(t *testing.T) {
	c := mode.Game{Mode: mode.Sprint}.WithHandling(play.Handling{SoftDropEnds: true}).Config(0)
	c.Timing = new(*c.Timing)
	c.Timing.EntryDelay = []play.Time{100 * ms}
	for _, pressesAgain := range []bool{false, true} {
		p := new(play.New(c))
		do(p, play.PressDown, play.Drop)
		if pressesAgain {
			do(p, play.ReleaseDown, play.PressDown)
		}
		p.Advance(100 * ms)
		if p.Game.CanMove(0, 1) == pressesAgain {
			t.Errorf("pressed again is %v, and the piece is at %+v", pressesAgain, p.Game.Piece)
		}
	}
}

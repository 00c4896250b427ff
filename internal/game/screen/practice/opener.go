package practice

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/movegen"
	"tetris/internal/game/practice/opener"
	"tetris/internal/game/practice/progress"
	"tetris/internal/tui"
)

// openerScreen lets the player build an opener again and again.
type openerScreen struct {
	trainer
	opener *opener.Opener
	dealer *opener.Trainer
	// seeds gives a seed for each deal, and built counts the builds finished on this screen.
	seeds engine.Random
	built int

	// turns has the state at the arrival of each piece so far.
	turns []openerTurn
	// mistake is the piece that was last taken back, and verdict says why.
	mistake, hint engine.Piece
	verdict       opener.Verdict
	mistakes      int
}

type openerTurn struct {
	game  engine.Game
	build opener.Build
}

// NewOpener returns the screen for an opener. At least one order of the bags must be able to build the
// opener.
func NewOpener(host Host, o *opener.Opener) tui.Scene {
	s := &openerScreen{opener: o, seeds: engine.Random(host.Seed())}
	s.init(host, s)
	host.AwaitPractice(s.deal)
	return s
}

func (s *openerScreen) deal() {
	o, dealer, seed := s.opener, s.dealer, s.seeds.Next()
	s.await(func(ctx context.Context) func() {
		if dealer == nil {
			var err error
			if dealer, err = opener.NewTrainer(ctx, o); err != nil { // the program is ending
				return func() {}
			}
		}
		build := dealer.Deal(seed)
		return func() {
			s.dealer, s.mistakes = dealer, 0
			s.goBackTo([]openerTurn{{build.Start(), *build}})
		}
	})
}

func (s *openerScreen) turn() *openerTurn { return &s.turns[len(s.turns)-1] }

func (s *openerScreen) goBackTo(turns []openerTurn) {
	s.turns, s.mistake, s.hint, s.verdict = turns, engine.Piece{}, engine.Piece{}, opener.Right
	s.setGame(s.turn().game)
}

func (s *openerScreen) pieceLocked(*engine.Game) {
	build := s.turn().build
	verdict := build.Judge(s.player.Last, s.player.Game.Held)
	if verdict != opener.Right {
		s.goBackTo(s.turns)
		s.mistake, s.verdict = s.player.Last.Piece, verdict
		s.mistakes++
		return
	}
	s.turns = append(s.turns, openerTurn{s.player.Game, build})
	s.mistake, s.hint, s.verdict = engine.Piece{}, engine.Piece{}, verdict
	if build.Done() {
		s.finish()
		s.built++
		if s.opener.Name != "" {
			s.host.Practice().Record(progress.Built(s.opener.Name))
		}
	}
}

// askHint shows where the next piece goes. It first takes back a hold, if the hold was the wrong move.
func (s *openerScreen) askHint() {
	next, g := s.turn().build.Next(), &s.player.Game
	i := slices.IndexFunc(next, func(p movegen.Placement) bool { return p.Piece.Kind == g.Piece.Kind })
	if i < 0 && !g.CanHold() {
		s.goBackTo(s.turns)
	}
	s.mistake, s.hint, s.verdict = engine.Piece{}, next[max(i, 0)].Piece, opener.Right
}

func (s *openerScreen) controls() []control {
	controls := []control{
		commandControl(config.Restart, "same bags", func() { s.goBackTo(s.turns[:1]) }),
		fixedKeyControl('n', "new bags", s.deal),
	}
	if s.turn().build.Done() {
		return append(controls, fixedKeyControl(tui.Enter, "", s.deal))
	}
	undo := func() { s.goBackTo(s.turns[:max(len(s.turns)-1, 1)]) }
	return slices.Insert(controls, 0, commandControl(config.Undo, "undo", undo), commandControl(config.Hint, "hint", s.askHint))
}

func (s *openerScreen) describe(d *tui.Display, v *draw.Lesson) {
	build := &s.turn().build
	v.Title, v.Hint, v.Mistake, v.Plan = strings.ToUpper(d.T(s.opener.Title)), s.hint, s.mistake, new(draw.Plan)
	v.Label, v.Count = "Times built", max(s.built, s.host.Practice().Progress.Builds[s.opener.Name])
	if build.Mirrored {
		v.Name = d.T("mirrored")
	}
	build.Outline(func(x, y int, kind engine.Kind) { v.Plan[y][x] = kind })

	notes := []tui.Line{tui.Prompt(s.opener.About)}
	switch {
	case build.Done():
		v.Banner, v.Celebrating = "BUILT", s.mistakes == 0
		notes = []tui.Line{tui.Hint("Mistakes", fmt.Sprint(s.mistakes)), {}, tui.Hint("Enter", "new bags")}
	case s.verdict != opener.Right:
		what, why := s.explainMistake()
		notes = []tui.Line{s.alarm(d, what), {Text: why}}
	case s.hint.Kind != engine.None:
		notes = []tui.Line{hintNote(&s.player.Game, s.hint)}
	case build.Clearing():
		notes = []tui.Line{tui.Title("Now clear it all."), tui.Prompt("There is a way with these pieces.")}
	}
	v.Notes = append([]tui.Line{{Text: fmt.Sprintf("%v of all bags can build it.", percentage(s.dealer.Share))}, {}}, notes...)
}

func (s *openerScreen) explainMistake() (what, why string) {
	switch kind := s.mistake.Kind.Letter(); {
	case s.verdict == opener.NoSpin:
		return "Not a T-spin.", "The last move must be a turn."
	case s.verdict == opener.TooSoon:
		return "Too soon.", fmt.Sprintf("The %c goes there, but another piece must come first.", kind)
	case s.turn().build.Clearing():
		return "Not there.", "It would leave no perfect clear."
	default:
		return "Not there.", fmt.Sprintf("Put the %c on its shaded cells, or hold it.", kind)
	}
}

// percentage formats a fraction, and never rounds it to 0% or 100%.
func percentage(part float64) string {
	switch {
	case part < 0.001:
		return "Under 0.1%"
	case part > 0.999 && part < 1-1e-9:
		return "Over 99.9%"
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", 100*part), ".0") + "%"
}

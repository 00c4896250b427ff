package practice

import (
	"fmt"

	"tetris/internal/engine"
	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/play"
	"tetris/internal/game/practice/puzzle"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
)

// finesseScreen runs drills.
type finesseScreen struct {
	trainer
	drill *puzzle.Drill
	seeds engine.Random
	// missed is the last failed try at the current target, and helped is set once the target's keys
	// are shown.
	missed play.Lock
	helped bool
}

// NewFinesse returns the screen of the finesse trainer.
func NewFinesse(host Host) tui.Scene {
	s := &finesseScreen{seeds: engine.Random(host.Seed()), drill: new(puzzle.Drill)}
	s.init(host, s)
	host.AwaitPractice(s.start)
	return s
}

func (s *finesseScreen) start() {
	s.drill = puzzle.NewDrill(s.seeds.Next(), s.host.Practice().Progress)
	s.missed, s.helped = play.Lock{}, false
	s.setGame(s.drill.Game())
}

func (s *finesseScreen) pieceLocked(*engine.Game) {
	s.missed, s.helped = s.player.Last, true
	if s.drill.Judge(s.player.Last) {
		s.missed, s.helped = play.Lock{}, false
	}
	s.host.Practice().Record(s.drill.Changes...)
	s.drill.Changes = nil
	if s.drill.Over() {
		s.finish()
		return
	}
	s.setGame(s.drill.Game())
}

func (s *finesseScreen) controls() []control {
	again := commandControl(config.Restart, "new drill", s.start)
	if s.drill.Over() {
		return []control{again, fixedKeyControl(tui.Enter, "", s.start)}
	}
	return []control{commandControl(config.Hint, "show keys", func() { s.helped = true }), again}
}

func (s *finesseScreen) describe(d *tui.Display, v *draw.Lesson) {
	drill, rules, keys := s.drill, s.player.Game.Rules, s.host.Settings().Keys
	v.Title, v.Label, v.Count = d.T("FINESSE"), "Still to go", puzzle.DrillLength-drill.Done
	v.Notes = []tui.Line{tui.Hint("First time", fmt.Sprintf("%d of %d", drill.Clean, drill.Done)), tui.Hint("In a row", fmt.Sprint(drill.Run)), {}}
	if drill.Over() {
		v.Advice = screen.Advice(d, v.Theme, &s.player, drill.Waste)
		if v.Advice.Cards == nil {
			v.Banner, v.Celebrating = "FLAWLESS", true
		}
		v.Notes = append(v.Notes, tui.Title("Drill done."), tui.Line{}, tui.Hint("Enter", "another drill"))
		return
	}
	target := drill.Target()
	v.Name, v.Hint = d.T(target.Name(rules)), target.OnFloor(rules)
	switch missed := s.missed; {
	case !s.helped:
		v.Notes = append(v.Notes, tui.Prompt("Bring the piece over the marks with as few keys as you can, and drop it."))
		return
	case missed.Piece.Kind == engine.None:
	case play.SpotOf(rules, missed.Piece) != target:
		v.Mistake = missed.Piece
		v.Notes = append(v.Notes, s.alarm(d, "Not there."))
	case missed.Faults == 1:
		v.Notes = append(v.Notes, s.alarm(d, "One key too many."))
	default:
		v.Notes = append(v.Notes, s.alarm(d, fmt.Sprintf("%d keys too many.", missed.Faults)))
	}
	v.Notes = append(v.Notes, tui.Title("The shortest way:"))
	v.Notes = append(v.Notes, screen.FewestKeys(d, &keys, &s.player, target)...)
	v.Notes = append(v.Notes, s.keyFor(d, config.HardDrop, config.HardDrop.Legend()))
}

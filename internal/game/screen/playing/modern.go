package playing

import (
	"fmt"

	"tetris/internal/game/config"
	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/game/text"
	"tetris/internal/tui"
)

// modernLayout is the screen of a modern mode for one player.
type modernLayout struct{ *Screen }

func newModernLayout(s *Screen) layout {
	s.session.LoadBestRun()
	return modernLayout{s}
}

func (l modernLayout) drawPlay(c *tui.Canvas) tui.Area {
	view := l.gameView()
	view.Legend, view.Footnote = l.legend(&c.Display), l.fault(&c.Display)
	if m := l.session.Match; m.Over() {
		view.Banner = l.outcome()
	} else {
		// A pause hides the field of a ranked game. It would otherwise be thinking time that the clock
		// does not count.
		view.Concealed = m.Paused() && (!l.inCountdown() || l.countdownHidesField) && l.session.Ranking().Ranked()
	}
	if record, found := l.session.Record(); found && view.Notes == nil {
		view.Notes = append(view.Notes, tui.Line{Key: "Record", Text: text.Achievement(view.State.Game.Mode.Rank, record)})
		view.Notes = append(view.Notes, l.leadNote()...)
	}
	if answer := l.perfectClear(); answer != nil {
		view.Notes = answer
	}
	return view.Draw(c)
}

// perfectClear returns the solver's answer, if the player has asked for a perfect clear during this
// piece.
func (l modernLayout) perfectClear() []tui.Line {
	const question = "Perfect clear"
	switch placements, answered := l.session.PerfectClear(); {
	case !answered:
		return nil
	case placements == nil:
		return []tui.Line{tui.Hint(question, ""), {Text: "not with these", Style: tui.Strong}}
	default:
		answer := []tui.Line{{Key: question, Text: fmt.Sprintf("in %d", len(placements)), Style: tui.Strong}}
		if kind := placements[0].Piece.Kind; kind != l.session.Match.Player().Game.Piece.Kind {
			answer = append(answer, tui.Hint(fmt.Sprintf("Hold, for the %c", kind.Letter()), ""))
		}
		return answer
	}
}

func (l modernLayout) legend(d *tui.Display) (lines []tui.Line) {
	if !l.host.Settings().Legend {
		return nil
	}
	for command, keys := range l.commands {
		if command == config.Hint {
			lines = append(lines, tui.Line{})
		}
		lines = append(lines, tui.Hint(screen.FittingLabels(d, keys, draw.LegendKeyCols), command.Legend()))
	}
	return append(lines, tui.Hint("?", "all keys"), tui.Hint("Esc", l.host.EscLabel()))
}

func (l modernLayout) leadNote() []tui.Line {
	lead, racing := l.session.Lead()
	if !racing {
		return nil
	}
	word := "Ahead"
	if lead < 0 {
		word, lead = "Behind", -lead
	}
	return []tui.Line{{Key: word, Text: fmt.Sprintf("%.2f s", lead.Duration().Seconds())}}
}

func (l modernLayout) summary(c *tui.Catalog) string {
	r := l.session.Ranking().Result
	line := l.scoreSummary(c) + "  " + c.Sprintf("Lines: %d  Time: %s", r.Lines, text.Clock(r.At.Duration(), 3))
	if _, found := l.session.Record(); found || !l.host.Records().Readable() {
		line += l.recordSummary(c)
	}
	return line
}

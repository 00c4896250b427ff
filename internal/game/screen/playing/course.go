package playing

import (
	"fmt"

	"tetris/internal/engine"
	"tetris/internal/tui"
)

// course is the screen of the C course.
type course struct{ *Screen }

func (l course) drawPlay(c *tui.Canvas) tui.Area {
	b := l.board()
	b.Record = -1
	if record, _ := l.session.Record(); l.host.Records().Readable() {
		b.Record = record.Score
	}
	return b.Draw(c)
}

func (l course) drawEnd(c *tui.Canvas) {
	previous, _ := l.session.PreviousBest()
	score := l.session.Match.Player().Game.Score
	verdict, margin := "Record tied", fmt.Sprintf("at %d points", score)
	switch lead := score - previous.Score; {
	case l.session.Match.Unranked:
		verdict, margin = "Not ranked", fmt.Sprintf("Score %d", score)
	case !l.host.Records().Readable():
		verdict, margin = "Record unknown", fmt.Sprintf("Score %d", score)
	case lead > 0:
		verdict, margin = "Record beaten", fmt.Sprintf("by %d points!", lead)
	case lead < 0:
		verdict, margin = "Record missed", fmt.Sprintf("by %d points", -lead)
	}
	c.Dialog(l.drawPlay(c), []tui.Line{tui.Title(l.outcome()), {}, {Text: verdict}, {Text: margin}, {}, {Text: "Play again? (y/n)"}})
}

// previews is whatever the rules deal: the setting is for the modern modes.
func (course) previews() int { return engine.MaxPreviews }

func (l course) summary() string { return l.scoreSummary() + l.recordSummary() }

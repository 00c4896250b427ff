package playing

import (
	"fmt"

	"tetris/internal/game/replay"
	"tetris/internal/tui"
)

// classicLayout is the screen of the C course's game.
type classicLayout struct{ *Screen }

func (l classicLayout) drawPlay(c *tui.Canvas) tui.Area {
	view := l.gameView()
	view.Record = -1
	if l.offersResume && view.State.Locks() == 0 && !l.session.Match.Paused() { // A dialog would cover a part of the note.
		view.WellNote = "To resume your last game, press M"
	}
	if record, _ := l.session.Record(); l.host.Records().Readable() {
		view.Record = record.Score
	}
	return view.Draw(c)
}

func (l classicLayout) drawEnd(c *tui.Canvas) {
	title := "GAME OVER"
	if l.session.Match.Closed == replay.Full {
		title = replayIsFull
	}
	headline, detail := l.verdict()
	c.Dialog(l.drawPlay(c), []tui.Line{tui.Title(title), {}, {Text: headline}, {Text: detail}, {}, {Text: "Play again? (y/n)"}})
}

// verdict compares a game that is over with the record, in two lines.
func (l classicLayout) verdict() (headline, detail string) {
	previous, _ := l.session.PreviousBest()
	points := l.session.Match.Player().Game.Score
	score := fmt.Sprintf("Score %d", points)
	switch lead := points - previous.Score; {
	case l.session.Match.Unranked || l.host.IsGuest():
		return "Not ranked", score
	case !l.host.Records().Readable():
		return "Record unknown", score
	case lead > 0:
		return "Record beaten", fmt.Sprintf("by %d points!", lead)
	case lead < 0:
		return "Record missed", fmt.Sprintf("by %d points", -lead)
	case points == 0:
		return "No record yet", score
	}
	return "Record tied", fmt.Sprintf("at %d points", points)
}

func (l classicLayout) summary(c *tui.Catalog) string { return l.scoreSummary(c) + l.recordSummary(c) }

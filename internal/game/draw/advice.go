package draw

import (
	"slices"
	"strconv"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/play"
	"tetris/internal/tui"
)

// Advice shows the placements on which most keys were wasted. Each has a card, with a small picture of the piece in
// its columns and the shortest way there.
type Advice struct {
	Rules *engine.Rules
	Theme Theme
	Cards []AdviceCard
}

// AdviceCard is one placement.
type AdviceCard struct {
	play.Cost
	// Steps says what each of the fewest keys does, in the display's language.
	Steps []string
}

const (
	adviceTitle = "Keys wasted, and the shortest way"
	// A card's picture is as high as an upright I, in half cells.
	cardCells, cardPictureRows = 4, 2
	cardCols, cardGap          = 18, 2
)

func (card AdviceCard) rows() int { return cardPictureRows + len(card.Steps) }

func (a Advice) drawCard(c *tui.Canvas, x, y int, card AdviceCard) {
	var ts tiles
	r, box := a.Rules, c.Display.BoxChars()
	ts.put(r, card.OnFloor(r), tile{shape: block})
	for dy := range cardPictureRows {
		c.Set(x, y+dy, box.Down, tui.Faint)
		c.Set(x+1+r.Width, y+dy, box.Down, tui.Faint)
	}
	c.Text(x+1, y+cardPictureRows-1, strings.Repeat(string(box.Dot), r.Width), tui.Faint)
	tilePainter{c, Look{Theme: a.Theme}, halfScale}.paint(x+1, y, &ts, cellRange{top: r.Height - cardCells, width: r.Width, height: cardCells})
	c.Text(x+r.Width+3, y+cardPictureRows-1, "+"+strconv.Itoa(card.Keys), Alarm(c.Display, a.Theme))
	for i, step := range card.Steps {
		c.Text(x, y+cardPictureRows+i, step, tui.Plain)
	}
}

// drawInWell puts the cards one under another in a dialog, as many as fit.
func (a Advice) drawInWell(c *tui.Canvas, inside tui.Area) {
	var lines []tui.Line
	for _, text := range c.Display.Wrap(c.Display.T(adviceTitle), cardCols) {
		lines = append(lines, tui.Line{Text: text, Style: tui.Strong, Verbatim: true})
	}
	titleRows, shown := len(lines), 0
	for ; shown < len(a.Cards) && len(lines)+1+a.Cards[shown].rows()+2 <= inside.Rows; shown++ {
		lines = append(lines, roomInDialog(cardCols, 1+a.Cards[shown].rows())...)
	}
	if shown == 0 {
		return
	}
	text := c.Dialog(inside, lines)
	text.TakeRows(titleRows)
	for _, card := range a.Cards[:shown] {
		a.drawCard(c, text.X+(text.Cols-cardCols)/2, text.TakeRows(1+card.rows()).Y+1, card)
	}
}

// DrawUnder draws a dialog that has the cards side by side, between a result and the lines that end it. It leaves
// out the cards that have no room.
func (a Advice) DrawUnder(c *tui.Canvas, place tui.Area, result, end []tui.Line) {
	cards, rows := a.Cards[:min(len(a.Cards), (min(place.Cols, c.Cols)-4+cardGap)/(cardCols+cardGap))], 0
	for _, card := range cards {
		rows = max(rows, card.rows())
	}
	cols, heading := len(cards)*(cardCols+cardGap)-cardGap, []tui.Line{{}, tui.Title(adviceTitle)}
	if rows == 0 || len(result)+len(heading)+rows+len(end)+2 > c.Rows {
		c.Dialog(place, slices.Concat(result, end))
		return
	}
	text := c.Dialog(place, slices.Concat(result, heading, roomInDialog(cols, rows), end))
	top := text.Y + c.Display.DialogRows(slices.Concat(result, heading), text.Cols)
	for i, card := range cards {
		a.drawCard(c, text.X+(text.Cols-cols)/2+i*(cardCols+cardGap), top, card)
	}
}

// roomInDialog returns blank lines that keep room for a drawing.
func roomInDialog(cols, rows int) []tui.Line {
	return slices.Repeat([]tui.Line{{Room: cols}}, rows)
}

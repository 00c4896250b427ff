package solve

import (
	"fmt"
	"strings"

	"tetris/internal/engine"
	"tetris/internal/game/bot"
	"tetris/internal/game/fumen"
)

// fumenLines is the fewest lines to clear in a fumen, which does not say how many.
const fumenLines = 4

// ParseField reads a fumen, or rows with "/" between them. It returns the cells, which may
// include full rows, and how many lines are meant.
func ParseField(r *engine.Rules, text string) (position engine.Position, lines int, err error) {
	if fumen.Resembles(text) {
		page, err := fumen.First(text)
		position = engine.Position(strings.Join(page.Field.Lines(), "/"))
		p := Problem{Rules: r, Position: position}
		return position, p.fewestLines(fumenLines), err
	}
	rows := strings.Fields(strings.ReplaceAll(text, "/", " "))
	if len(rows) == 0 || len(rows) > MaxLines {
		return "", 0, fmt.Errorf("the field has %d rows, and must have 1 to %d", len(rows), MaxLines)
	}
	for i := range rows {
		if rows[i], err = bot.ParseRow(rows[i], r.Width); err != nil {
			return "", 0, fmt.Errorf("row %d of the field: %w", i+1, err)
		}
	}
	return engine.Position(strings.Join(rows, "/")), len(rows), nil
}

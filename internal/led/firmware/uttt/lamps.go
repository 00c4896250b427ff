package uttt

import rules "tetris/internal/led/uttt"

// The board fills the first nine columns; the panel and the indicator follow.
const (
	boardSide       = 9
	panelColumn     = 9
	indicatorColumn = 12
)

// lamps has a mask of columns for each row and colour.
type lamps struct{ red, green [boardSide]uint16 }

// light turns on a side's colour: both for a draw, neither for nobody.
func (l *lamps) light(row, column int, side rules.Side) {
	if side&rules.Red != 0 {
		l.red[row] |= 1 << column
	}
	if side&rules.Green != 0 {
		l.green[row] |= 1 << column
	}
}

func (l *lamps) panel(positions rules.Set, side rules.Side) {
	for position := range 9 {
		if positions.Has(position) {
			l.light(position/3, panelColumn+position%3, side)
		}
	}
}

func (s *set) lamps() (l lamps) {
	for row := range boardSide {
		for column := range boardSide {
			l.light(row, column, s.boardLamp(row, column))
		}
	}
	_, chosen := s.boards.Only()
	switch {
	case s.game.Result() != rules.Nobody:
		l.panel(1<<s.wins[rules.Red]-1, rules.Red)
		l.panel((1<<s.wins[rules.Green]-1)<<6, rules.Green)
	case s.inError:
		l.panel(rules.All, rules.Red)
		l.light(0, indicatorColumn, rules.Red|rules.Green)
	case chosen:
		l.panel(s.boards, s.game.Turn())
		l.light(0, indicatorColumn, rules.Green)
	default:
		l.panel(s.boards, s.game.Turn())
		l.light(0, indicatorColumn, rules.Red)
	}
	return l
}

func (s *set) boardLamp(row, column int) rules.Side {
	board, cell := row/3*3+column/3, row%3*3+column%3
	switch holder := s.game.Holder(board); {
	case s.done() && !inW(row, column):
		return rules.Nobody
	case s.game.Result() != rules.Nobody:
		return s.game.Result()
	case holder == rules.Red || holder == rules.Green:
		return holder
	}
	return s.game.Mark(board, cell)
}

// inW draws the letter W: two uprights, and two diagonals down from the centre.
func inW(row, column int) bool {
	const last, centre = boardSide - 1, boardSide / 2
	return column == 0 || column == last || row >= centre && (column == row || column == last-row)
}

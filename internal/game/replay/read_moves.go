package replay

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/game/play"
)

func (p *parser) readMoves(text string) (err error) {
	for text != "" && err == nil {
		switch text[0] {
		case ' ', '\t':
			text = text[1:]
		case seatMark:
			text, err = p.readSeatChange(text[1:])
		case actionOpen:
			text, err = p.readOutsideAction(text[1:])
		case waitOpen:
			text, err = p.readWait(text[1:])
		default:
			text, err = p.readMove(text)
		}
	}
	return err
}

func (p *parser) readWait(text string) (rest string, err error) {
	digits, rest, closed := strings.Cut(text, string(waitClose))
	switch ms, err := strconv.ParseUint(digits, 10, 64); {
	case errors.Is(err, strconv.ErrSyntax) && (closed || digits != ""):
		return "", fmt.Errorf("the wait %.24q is not a number of milliseconds", digits)
	case !closed:
		return "", errUnfinished
	default:
		return rest, p.wait(ms)
	}
}

func (p *parser) wait(ms uint64) error {
	if ms > uint64((MaxTime-p.End)/play.Millisecond) {
		return errTooLong
	}
	p.End += play.Time(ms) * play.Millisecond
	return nil
}

func (p *parser) readMove(text string) (rest string, err error) {
	bits := 0
	for i := range 2 {
		if i == len(text) {
			return "", errUnfinished
		}
		digit := strings.IndexByte(alphabet, text[i])
		if digit < 0 {
			return "", fmt.Errorf("%.1q cannot be part of a move", text[i:])
		}
		bits = bits<<6 | digit
	}
	if err := p.wait(uint64(bits & maxDelay)); err != nil {
		return "", err
	}
	return text[2:], p.add(play.Action(bits>>8), 0)
}

func (p *parser) add(action play.Action, value uint16) error {
	switch {
	case int(p.seat) >= len(p.Game.Seats) && p.format == 1:
		return fmt.Errorf("%s has no second player", p.Game.Mode.Name)
	case int(p.seat) >= len(p.Game.Seats):
		return fmt.Errorf("the header has no seat %d", p.seat)
	case action != noAction:
		p.Events = append(p.Events, Event{At: p.End, Seat: p.seat, Action: action, Value: value})
	}
	return nil
}

func (p *parser) readSeatChange(text string) (rest string, err error) {
	switch {
	case p.format == 1:
		p.seat ^= 1
		return text, nil
	case text == "":
		return "", errUnfinished
	case text[0] < '0' || text[0] > '9':
		return "", fmt.Errorf("%.1q is not the number of a seat", text)
	}
	p.seat = text[0] - '0'
	return text[1:], nil
}

func (p *parser) readOutsideAction(text string) (rest string, err error) {
	token, rest, closed := strings.Cut(text, string(actionClose))
	actionText, valueText, _ := strings.Cut(token, string(actionValue))
	action, badAction := strconv.ParseUint(actionText, 10, 8)
	value, badValue := strconv.ParseUint(valueText, 10, 16)
	switch {
	case p.format == 1:
		return "", fmt.Errorf(`"%c" cannot be part of a move`, actionOpen)
	case !closed && strings.Trim(token, "0123456789:") == "":
		return "", errUnfinished
	case !closed || badAction != nil || badValue != nil:
		return "", fmt.Errorf("%.24q is not an action and its value, such as [16:4]", token)
	case play.Action(action) != play.Receive && play.Action(action) != play.Forfeit:
		return "", fmt.Errorf("there is no action %d; it may be from a newer tetris", action)
	case !p.Game.Linked:
		return "", fmt.Errorf(`only a game that is "linked" has action %d`, action)
	}
	return rest, p.add(play.Action(action), uint16(value))
}

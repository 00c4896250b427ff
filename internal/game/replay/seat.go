package replay

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tetris/internal/game/mode"
	"tetris/internal/game/play"
)

func handlingText(h play.Handling) string {
	return fmt.Sprint(int64(h.DAS/play.Millisecond), int64(h.ARR/play.Millisecond), h.SoftDrop)
}

func readHandling(words []string) (play.Handling, error) {
	if len(words) != 3 {
		return play.Handling{}, errors.New("want the delay, the repeat and the soft drop")
	}
	das, err1 := number("the delay", words[0], int64(play.MaxDAS/play.Millisecond))
	arr, err2 := number("the repeat", words[1], int64(play.MaxARR/play.Millisecond))
	soft, err3 := number("the soft drop", words[2], play.MaxSoftDrop)
	h := play.Handling{DAS: play.Time(das) * play.Millisecond, ARR: play.Time(arr) * play.Millisecond, SoftDrop: int(soft)}
	return h, cmp.Or(err1, err2, err3)
}

func seatLine(s mode.Seat, withName bool) string {
	text := "seat " + handlingText(s.Handling)
	if cut := s.Handling.Cut; cut > 0 {
		text += fmt.Sprint(" cut ", int64(cut/play.Millisecond))
	}
	if s.Handling.KeepCharge {
		text += " keep"
	}
	if s.Handling.SoftDropEnds {
		text += " ends"
	}
	if s.Bot > 0 {
		text += fmt.Sprint(" bot ", s.Bot)
	}
	if withName && s.Name != "" {
		text += " " + strconv.Quote(s.Name)
	}
	return text + "\n"
}

func (p *parser) readSeat(text string) (err error) {
	if len(p.Game.Seats) == mode.MaxSeats {
		return fmt.Errorf("a match has at most %d seats", mode.MaxSeats)
	}
	var seat mode.Seat
	if quote := strings.IndexByte(text, '"'); quote >= 0 {
		text, seat.Name = text[:quote], readName(text[quote:])
	}
	words := strings.Fields(strings.ToLower(text))
	basic := min(len(words), 3)
	seat.Handling, err = readHandling(words[:basic])
	for words = words[basic:]; len(words) > 0 && err == nil; {
		var n int64
		switch {
		case words[0] == "keep":
			seat.Handling.KeepCharge, words = true, words[1:]
		case words[0] == "ends":
			seat.Handling.SoftDropEnds, words = true, words[1:]
		case words[0] == "cut" && len(words) > 1:
			n, err = number("the cut", words[1], int64(play.MaxCut/play.Millisecond))
			seat.Handling.Cut, words = play.Time(n)*play.Millisecond, words[2:]
		case words[0] == "bot" && len(words) > 1:
			n, err = number("the bot's level", words[1], mode.MaxBot)
			seat.Bot, words = int(n), words[2:]
		default:
			err = fmt.Errorf(`%.20q is not "cut N", "keep", "ends", "bot N" or a name in quotes`, words[0])
		}
	}
	p.Game.Seats = append(p.Game.Seats, seat)
	return err
}

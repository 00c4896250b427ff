package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/textfile"
)

// Choices returns the lines of the header that decide the game.
func Choices(g mode.Game) string {
	h, opponent := g.Seats[0].Handling, g.Seats[len(g.Seats)-1]
	text := fmt.Sprintf("mode %s %d\nseed %d\nhandling %d %d %d\n", g.Mode.Name, g.Mode.Version, g.Setup.Seed,
		h.DAS/play.Millisecond, h.ARR/play.Millisecond, h.SoftDrop)
	if g.Setup.Pieces != "" {
		text += "pieces " + string(g.Setup.Pieces) + "\n"
	}
	if g.Setup.ExtraLevels > 0 {
		text += fmt.Sprintln("level", 1+g.Setup.ExtraLevels)
	}
	if g.Endless {
		text += "endless\n"
	}
	if opponent.Bot > 0 {
		text += fmt.Sprintln("bot", opponent.Bot)
	}
	if g.Position != "" {
		text += "field " + string(g.Position) + "\n"
	}
	return text
}

const maxIDLength = 64

// readHeaderLine takes in one line of the header. rest is all after its keyword.
func (p *parser) readHeaderLine(keyword, rest string) (err error) {
	h, g, words := &p.Header, &p.Game, strings.Fields(rest)
	switch keyword {
	case "id":
		h.ID = strings.ToLower(rest)
		// It goes into file names.
		if h.ID == "" || len(h.ID) > maxIDLength || strings.Trim(h.ID, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return fmt.Errorf("an id is up to %d letters and digits", maxIDLength)
		}
	case "name":
		h.Name = readName(rest)
	case "date":
		if h.Date, err = time.Parse(time.RFC3339, strings.ToUpper(rest)); err != nil || h.Date.UTC().Year() > 9999 || h.Date.UTC().Year() < 1 {
			return errors.New("want a date such as 2026-03-14T15:09:26Z")
		}
	case "mode":
		g.Mode, err = readMode(p.modes, words)
	case "seed":
		if g.Setup.Seed, err = strconv.ParseUint(rest, 10, 64); err != nil {
			return fmt.Errorf("the seed must be a whole number up to %d", uint64(math.MaxUint64))
		}
	case "handling":
		p.handling, err = readHandling(words)
	case "pieces":
		var ok bool
		if g.Setup.Pieces, _, ok = engine.SequenceOf(rest); !ok {
			return errors.New("the pieces are I, O, T, S, Z, J and L")
		}
	case "level":
		var level int64
		level, err = number("the level", rest, mode.MaxLevel)
		g.Setup.ExtraLevels = int(level) - 1
	case "bot":
		var level int64
		level, err = number("the bot's level", rest, mode.MaxBot)
		if level > 0 {
			*g = g.Against(int(level))
		}
	case "endless":
		g.Endless = true
	case "field":
		g.Position = engine.Position(strings.ToUpper(rest))
	default:
		return fmt.Errorf("%.20q is not a line of a replay", keyword)
	}
	return err
}

func readName(text string) string {
	if name, err := strconv.Unquote(text); err == nil {
		text = name
	}
	name := []rune(textfile.Printable(text))
	return string(name[:min(len(name), textfile.MaxName)])
}

func readMode(modes mode.Catalog, words []string) (*mode.Mode, error) {
	if len(words) != 2 {
		return nil, errors.New("want the mode's name and the version of its rules")
	}
	newest, ok := modes.Find(words[0])
	if !ok {
		return nil, fmt.Errorf("there is no mode %.20q; it may be from a newer tetris", words[0])
	}
	version, _ := strconv.Atoi(words[1]) // no mode has version 0
	m, ok := modes.Lookup(newest.Name, version)
	if !ok {
		return nil, fmt.Errorf("it needs version %.10q of the rules of %s, and this tetris has %d; a newer one may play it", words[1], newest.Name, newest.Version)
	}
	return m, nil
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

func number(what, word string, limit int64) (int64, error) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < 0 || n > limit {
		return 0, fmt.Errorf("%s must be a whole number up to %d, not %.24q", what, limit, word)
	}
	return n, nil
}

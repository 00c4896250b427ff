package replay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/rulefile"
	"tetris/internal/game/play"
	"tetris/internal/textfile"
	"tetris/internal/tomlfile"
)

// Choices returns the lines of the header that decide the game, as they are hashed.
func Choices(g mode.Game) string { return choices(g, hashedFormat(g), false) }

// hashedFormat is 1 for a game that format 1 could hold, so that its claims verify in either format.
// Format 1 has a built-in mode, one basic handling, a bot only in the second of two seats, and
// no name but the header's.
func hashedFormat(g mode.Game) int {
	first, last := g.Seats[0], g.Seats[len(g.Seats)-1]
	named := last.Name != "" || first.Name != "" && last.Bot == 0
	if g.Mode.Custom != nil || g.Length != 0 || g.Linked || g.Setup.Finite || named ||
		len(g.Seats) > 2 || first.Bot != 0 || first.Handling != last.Handling || first.Handling != first.Handling.Basic() {
		return 2
	}
	return 1
}

// writtenFormat is 3 for a game that a reader of format 2 would take for a damaged file. Such a
// reader already says of an unknown mode or version of rules that it is from a newer tetris.
func writtenFormat(g mode.Game) int {
	softDropEnds := func(s mode.Seat) bool { return s.Handling.SoftDropEnds }
	if g.Setup.ExtraLevels >= mode.UsualLevels || slices.ContainsFunc(g.Seats, softDropEnds) {
		return 3
	}
	return 2
}

func choices(g mode.Game, format int, withNames bool) string {
	text := fmt.Sprintf("mode %s %d\n", g.Mode.Name, g.Mode.Version)
	if custom := g.Mode.Custom; custom != nil {
		text = "rule " + strings.Join(custom.Lines, "\nrule ") + "\n"
	}
	text += fmt.Sprintln("seed", g.Setup.Seed)
	if format == 1 {
		text += "handling " + handlingText(g.Seats[0].Handling) + "\n"
	} else {
		for _, seat := range g.Seats {
			text += seatLine(seat, withNames)
		}
	}
	if g.Setup.Pieces != "" {
		text += "pieces " + string(g.Setup.Pieces) + "\n"
	}
	if g.Setup.ExtraLevels > 0 {
		text += fmt.Sprintln("level", g.FirstLevel())
	}
	if g.Endless {
		text += "endless\n"
	}
	if opponent := g.Seats[len(g.Seats)-1]; format == 1 && opponent.Bot > 0 {
		text += fmt.Sprintln("bot", opponent.Bot)
	}
	if g.Position != "" {
		text += "field " + string(g.Position) + "\n"
	}
	if g.Length != 0 {
		text += fmt.Sprintln("lines", g.Length)
	}
	if g.Setup.Finite {
		text += "finite\n"
	}
	if g.Linked {
		text += "linked\n"
	}
	return text
}

// pendingHeader holds the values that can be applied only after the whole header has been read.
type pendingHeader struct {
	// handling applies to every seat. Only format 1 has it.
	handling play.Handling
	level    int
	// rules is the text of the "rule" lines, padded so that each keeps its line number in errors.
	rules     []byte
	rulesLine int
}

// allows reports whether the file's format has a keyword, if any format has.
func (p *parser) allows(keyword string) bool {
	switch keyword {
	case "handling", "bot":
		return p.format == 1
	case "seat", "rule", "lines", "finite", "linked":
		return p.format > 1
	}
	return true
}

// finishHeader makes the game of a header that has been read.
func (p *parser) finishHeader() (err error) {
	if !p.seen[magic] {
		return errNotAReplay
	}
	g := &p.Game
	if p.seen["rule"] {
		if err := p.readRules(); err != nil {
			return err
		}
	}
	for _, keyword := range [...]string{"id", "mode", "seed", "handling", "seat"} {
		if !p.seen[keyword] && p.allows(keyword) {
			return fmt.Errorf("the header has no %q", keyword)
		}
	}
	if p.seen["level"] {
		g.Setup.ExtraLevels = p.level - g.Mode.LowestLevel()
	}
	*g = g.WithLength(g.Length)
	if p.format == 1 {
		*g = g.WithHandling(p.handling).PlayedBy(p.Name)
	} else if g.Mode.IsMatch() && len(g.Seats) < mode.MinMatchSeats {
		return fmt.Errorf("a match has at least %d seats", mode.MinMatchSeats)
	}
	if err := g.Check(); err != nil {
		return err
	}
	if needed := writtenFormat(*g); needed > max(p.format, 2) {
		return fmt.Errorf("this header needs format %d, and the first line says %d", needed, p.format)
	}
	return nil
}

func (p *parser) readRules() (err error) {
	if p.seen["mode"] {
		return errors.New(`a header has "mode" or "rule", not both`)
	}
	p.seen["mode"] = true
	p.Game.Mode, err = rulefile.Parse(p.rules)
	if fault, ok := errors.AsType[*tomlfile.Error](err); ok {
		p.line, err = fault.Line, fault.Cause
	}
	return err
}

const maxIDLength = 64

// readHeaderLine takes in one line of the header. rest is all after its keyword.
func (p *parser) readHeaderLine(keyword, rest string) (err error) {
	h, g, words := &p.Header, &p.Game, strings.Fields(rest)
	if !p.allows(keyword) {
		return fmt.Errorf("%q is not a line of a replay in format %d", keyword, p.format)
	}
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
		level, err = number("the level", rest, rulefile.MaxLevels)
		p.level = int(level)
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
	case "seat":
		err = p.readSeat(rest)
	case "rule":
		p.rules = append(append(p.rules, strings.Repeat("\n", p.line-1-p.rulesLine)...), rest+"\n"...)
		p.rulesLine, err = p.line, rulefile.MaxSize.Check(len(p.rules))
	case "lines":
		var length int64
		length, err = number("the lines", rest, math.MaxInt32)
		g.Length = int(length)
	case "finite":
		g.Setup.Finite = true
	case "linked":
		g.Linked = true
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
	newest, ok := modes.Newest(words[0])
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

func number(what, word string, limit int64) (int64, error) {
	n, err := strconv.ParseInt(word, 10, 64)
	if err != nil || n < 0 || n > limit {
		return 0, fmt.Errorf("%s must be a whole number up to %d, not %.24q", what, limit, word)
	}
	return n, nil
}

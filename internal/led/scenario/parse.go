package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"tetris/internal/engine"
	"tetris/internal/led/avr"
	"tetris/internal/led/board"
	"tetris/internal/led/firmware/hal"
	"tetris/internal/led/part"
	"tetris/internal/led/sim"
	"tetris/internal/textfile"
)

type parser struct {
	// boardless and draft relax the rules for LoadPictures and LoadDraft.
	boardless, draft bool

	Scenario
	line, firmwareLine int
	postponed          []postponedLine
	// open is the step whose picture is being read.
	open *Step
}

func (p *parser) parse(name string, data []byte) (*Scenario, error) {
	p.File, p.source = name, data
	if err := p.readLines(string(textfile.Decode(data))); err != nil {
		return nil, fmt.Errorf("%s:%d: %w", name, max(p.line, 1), err)
	}
	return &p.Scenario, nil
}

func (p *parser) readLines(text string) error {
	for line := range strings.Lines(text) {
		p.line++
		read := p.statement
		if p.open != nil {
			read = p.pictureLine
		}
		if err := read(line); err != nil {
			return err
		}
	}
	if err := p.loadSketch(); err != nil {
		return err
	}
	switch {
	case p.open != nil:
		return fmt.Errorf(`the file stops inside the picture of line %d, before its "end"`, p.open.Line)
	case p.Board == nil && !p.boardless:
		return errNoBoard()
	}
	return nil
}

func errNoBoard() error {
	return fmt.Errorf(`a scenario starts with "board NAME" or "firmware FILE"; the boards are %s`, board.Names())
}

// quote quotes a word from the file, cut short enough for a message.
func quote(word string) string { return fmt.Sprintf("%.40q", word) }

func (p *parser) statement(line string) error {
	words := strings.Fields(uncommented(line))
	if len(words) == 0 {
		return nil
	}
	keyword, rest := strings.ToLower(words[0]), words[1:]
	if keyword == "at" || keyword == "pieces" {
		if err := p.loadSketch(); err != nil {
			return err
		}
	}
	switch {
	case slices.Contains(sketchKeywords, keyword), keyword == "board" && isArduino(rest):
		return p.sketchLine(keyword, afterWords(line, 1))
	case keyword == "board":
		return p.board(rest)
	case keyword != "at" && keyword != "pieces" && keyword != "seed":
		return fmt.Errorf("%s is not one of board, pieces, seed, %s and at", quote(words[0]), strings.Join(sketchKeywords, ", "))
	case keyword == "at" && (p.Board != nil || p.boardless):
		return p.at(rest, line)
	case keyword == "seed" && p.Board == nil: // a sketch's lines come in any order
		return p.seed(rest)
	case p.Board == nil:
		return errNoBoard()
	case !p.Board.DealsPieces && (keyword == "pieces" || p.Sketch == nil):
		return fmt.Errorf("the %s board deals no pieces, so it takes no %q", p.Board.Name, keyword)
	case len(p.Steps) > 0:
		return fmt.Errorf(`%q must come before the first "at"`, keyword)
	case keyword == "pieces":
		return p.pieces(rest)
	}
	return p.seed(rest)
}

func isArduino(words []string) bool {
	_, err := avr.FindArduino(strings.Join(words, " "))
	return err == nil
}

func (p *parser) board(words []string) error {
	name := strings.Join(words, " ")
	if _, builtIn := board.Find(name); p.Sketch != nil && builtIn {
		return errors.New(`a scenario has a "board" or a "firmware", not both, unless the board is an Arduino`)
	}
	if p.Sketch != nil {
		return p.Sketch.ChooseByName(name)
	}
	if p.Board != nil || len(p.Steps) > 0 || p.Options.Seed != nil {
		return errors.New(`"board" comes once, at the start`)
	}
	var ok bool
	if p.Board, ok = board.Find(name); !ok {
		return fmt.Errorf("there is no board %s; the boards are %s, and for a sketch %s", quote(name), board.Names(), avr.ArduinoIDs())
	}
	return nil
}

func (p *parser) pieces(words []string) error {
	pieces, bad, ok := engine.SequenceOf(strings.Join(words, ""))
	switch {
	case !ok:
		return fmt.Errorf("%q %s", bad, engine.NotAPiece)
	case pieces == "":
		return errors.New(`"pieces" needs at least one letter`)
	case p.Options.Pieces != "":
		return errors.New(`there is a "pieces" already`)
	}
	p.Options.Pieces = pieces
	return nil
}

func (p *parser) seed(words []string) error {
	seed, err := strconv.ParseUint(strings.Join(words, " "), 10, 64)
	switch {
	case err != nil:
		return errors.New(`"seed" needs one whole number from 0 to 18446744073709551615`)
	case p.Options.Seed != nil:
		return errors.New(`there is a "seed" already`)
	}
	p.Options.Seed = &seed
	return nil
}

// ParseTime reads whole milliseconds since power-on, up to MaxTime.
func ParseTime(word string) (sim.Time, error) {
	const limit = uint64(MaxTime / sim.Millisecond)
	ms, err := strconv.ParseUint(word, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("the time %s is not a whole number of milliseconds", quote(word))
	case ms > limit:
		return 0, fmt.Errorf("the time %s is past the limit of a day (%d ms)", quote(word), limit)
	}
	return sim.Time(ms) * sim.Millisecond, nil
}

func (p *parser) at(words []string, line string) error {
	const usage = `want "at MS set INPUT VALUE" or "at MS expect"; or after the time, "send TEXT", ` +
		`"expect serial TEXT", "expect variable NAME = VALUE" or "expect png FILE"`
	if len(words) == 0 {
		return errors.New(usage)
	}
	at, err := ParseTime(words[0])
	if err != nil {
		return err
	}
	if at < p.End() {
		return fmt.Errorf("time goes back, from %d to %d", p.End()/sim.Millisecond, at/sim.Millisecond)
	}
	p.Steps = append(p.Steps, Step{At: at, Line: p.line})
	step := &p.Steps[len(p.Steps)-1]
	switch {
	case len(words) == 2 && strings.EqualFold(words[1], "expect"):
		p.open = step
		return nil
	case len(words) == 4 && strings.EqualFold(words[1], "set"):
		return p.set(step, words[2], words[3])
	case startsWith(words[1:], "send"):
		return p.serial(step, Send, afterWords(line, 3))
	case startsWith(words[1:], "expect", "serial"):
		return p.serial(step, ExpectSerial, afterWords(line, 4))
	case startsWith(words[1:], "expect", "variable"):
		return p.variable(step, afterWords(line, 4))
	case startsWith(words[1:], "expect", "png"):
		return p.png(step, afterWords(line, 4))
	}
	return errors.New(usage)
}

func (p *parser) serial(step *Step, kind StepKind, rest string) (err error) {
	if p.Sketch == nil {
		return errors.New(`only a scenario with a "firmware" has a serial port`)
	}
	step.Kind = kind
	step.Text, err = parseText(rest)
	return err
}

func (p *parser) png(step *Step, rest string) (err error) {
	step.Kind = ExpectPNG
	if step.Text, err = p.path(rest); err == nil && !strings.EqualFold(filepath.Ext(step.Text), ".png") {
		return fmt.Errorf("the name %s does not end in .png", quote(filepath.Base(step.Text)))
	}
	return err
}

func (p *parser) set(step *Step, name, value string) error {
	if p.Board == nil {
		return errNoBoard()
	}
	c, ok := p.Board.Control(name)
	if !ok {
		var names []string
		for _, c := range p.Board.Controls {
			names = append(names, c.Name)
		}
		return fmt.Errorf("the %s board has no input %s; it has %s", p.Board.Name, quote(name), cmp.Or(strings.Join(names, ", "), "none"))
	}
	step.Kind, step.Control = Set, c
	switch n, err := strconv.ParseUint(value, 10, 16); {
	case c.Analog && (err != nil || n > hal.ADCMax):
		return fmt.Errorf("%s takes 0 to %d, not %s", c.Name, hal.ADCMax, quote(value))
	case c.Analog:
		step.Value = int(n)
	case strings.EqualFold(value, "down"):
		step.Value = part.Down
	case !strings.EqualFold(value, "up"):
		return fmt.Errorf("%s takes down or up, not %s", c.Name, quote(value))
	}
	return nil
}

func (p *parser) pictureLine(line string) error {
	words := strings.Fields(strings.ToUpper(line))
	if len(words) == 0 {
		return nil
	}
	step, row := p.open, strings.Join(words, "")
	if board.IsTextRow(row) {
		row = strings.Map(plainSpace, strings.TrimSpace(line))
	}
	checked := p.Board != nil && !p.draft
	switch {
	case row == "END" || strings.HasPrefix(row, "END#"):
		step.EndLine, p.open = p.line, nil
		if checked && len(step.Picture) < len(p.Board.Notation.Shape) {
			return fmt.Errorf(`the picture has %d of its %d rows; "ledsim run --update" fills it in`, len(step.Picture), len(p.Board.Notation.Shape))
		}
		return nil
	case words[0] == "AT", checked && len(step.Picture) == len(p.Board.Notation.Shape):
		return fmt.Errorf(`want "end", to close the picture of line %d`, step.Line)
	}
	if err := p.checkRow(row, len(step.Picture)); err != nil {
		return err
	}
	step.Picture = append(step.Picture, row)
	return nil
}

// plainSpace turns the no-break space that a web page or an editor may have left into a space.
func plainSpace(c rune) rune {
	if c == '\u00A0' {
		return ' '
	}
	return c
}

func (p *parser) checkRow(row string, index int) error {
	isText, check := board.IsTextRow(row), p.checkLetters
	if isText {
		check = checkText
	}
	if p.Board == nil || p.draft {
		return check(row)
	}
	n := p.Board.Notation
	if !isText && slices.Contains(n.TextRows, index) {
		return fmt.Errorf("row %d of the picture is a character LCD's, and must be between two %s bars", index+1, board.TextBar)
	}
	if isText && !slices.Contains(n.TextRows, index) {
		check = p.checkLetters
	}
	if err := check(row); err != nil {
		return err
	}
	if length := utf8.RuneCountInString(row); length != n.Shape[index] {
		return fmt.Errorf("row %d of the picture is %d long, and must be %d", index+1, length, n.Shape[index])
	}
	return nil
}

func (p *parser) checkLetters(row string) error {
	letters := ".#"
	if p.Board != nil {
		letters = cmp.Or(p.Board.Notation.Letters, letters)
	}
	for _, c := range row {
		if !strings.ContainsRune(letters, c) {
			return fmt.Errorf("%q cannot be in this picture, which is made of %s", c, letters)
		}
	}
	return nil
}

func checkText(row string) error {
	if !strings.HasSuffix(row[len(board.TextBar):], board.TextBar) {
		return fmt.Errorf("a row that starts with %s must end with one", board.TextBar)
	}
	for _, c := range row {
		if !board.IsTextCharacter(c) {
			return fmt.Errorf("%q is not one of a character LCD's characters", c)
		}
	}
	return nil
}

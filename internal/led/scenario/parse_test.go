package scenario_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/scenario"
)

var (
	dark   = strings.Repeat("........\n", 32)
	sample = "board matrix\npieces I O\nat 0 set x 0\nat 5 set button down\nat 5 expect\n" + dark + "end\n"
)

func TestOrdinaryVariationsReadTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"as written":       sample,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(sample, "\n", "\r\n"),
		"capitals":         strings.ToUpper(sample),
		"small letters":    strings.ToLower(sample),
		"spaces and gaps":  strings.NewReplacer("\n", " \n\n\t", " ", "   ", ".", ". ").Replace(sample),
		"comments":         strings.NewReplacer("matrix", "matrix # it\n# is", "expect", "expect#ed", "end", "end # so").Replace(sample),
		"no final newline": strings.TrimSpace(sample),
	} {
		s, err := scenario.Parse("a.scn", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(s.Format()); got != sample {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestMistakesGiveFileLineAndCause(t *testing.T) {
	const matrix = "board matrix\n"
	for text, want := range map[string]string{
		"":                                      `a.scn:1: a scenario starts with "board NAME"`,
		"at 1 expect":                           `a.scn:1: a scenario starts`,
		"board zero":                            `a.scn:1: there is no board "zero"`,
		matrix + matrix:                         `a.scn:2: "board" comes once`,
		matrix + "\n\x1b[2J":                    `a.scn:3: "\x1b[2J" is not one of`,
		matrix + "pieces I Q":                   `a.scn:2: 'Q' is not a piece`,
		matrix + "seed -1":                      `a.scn:2: "seed" needs one whole number`,
		matrix + "at 1 set x 1\nseed 1":         `a.scn:3: "seed" must come before`,
		"board uttt\npieces I":                  `a.scn:2: the uttt board deals no pieces`,
		matrix + "at 1.5 set x 1":               `a.scn:2: the time "1.5" is not a whole number`,
		matrix + "at 86400001 set x 1":          `a.scn:2: the time "86400001" is past the limit`,
		matrix + "at 99999999999999999999999":   `past the limit`,
		matrix + "at 2 set x 1\nat 1 set x 1":   `a.scn:3: time goes back, from 2 to 1`,
		matrix + "at 1 set z 1":                 `a.scn:2: the matrix board has no input "z"; it has x, y, button`,
		matrix + "at 1 set x 1024":              `a.scn:2: x takes 0 to 1023`,
		matrix + "at 1 set button 1":            `a.scn:2: button takes down or up`,
		matrix + "at 1 set x":                   `a.scn:2: want "at MS set INPUT VALUE"`,
		matrix + "at 1 expect\n....":            `a.scn:3: row 1 of the picture is 4 long`,
		matrix + "at 1 expect\n# no comment":    `a.scn:3: 'N' cannot be in this picture`,
		matrix + "at 1 expect\n........\nend":   `a.scn:4: the picture has 1 of its 32 rows`,
		matrix + "at 1 expect\n........":        `a.scn:3: the file stops inside the picture of line 2`,
		matrix + "at 1 expect\n" + dark + "...": `a.scn:35: want "end"`,
	} {
		if _, err := scenario.Parse("a.scn", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q:\n got %v\nwant %s", text, err, want)
		}
	}
}

const (
	snakeFolder = "../../../docs/ledsim/snake/"
	snake       = "firmware " + snakeFolder + "snake.hex\n"
	snakeSample = snake + `clock 8000000
part led pin=9
part button name=Go pin=4
eeprom 0 FDFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFFF01
at 0 send "a #\n\x1b"
at 5 expect serial "best 2"
at 5 set Go down
at 6 expect png "my #1.png"
at 6 expect
.
end
`
)

func TestASketchsScenarioReadsTheSameHoweverItIsSpelled(t *testing.T) {
	for name, text := range map[string]string{
		"as written": snakeSample,
		"loosely": strings.NewReplacer("firmware", "FIRMWARE\t", "8000000", "8 MHz # slow", `"best 2"`, "best 2 # bare",
			"expect png", "Expect  PNG", "/", `\`, "0 FD", "0 fd ", "\n", "\r\n").Replace(snakeSample),
		"firmware last": strings.Replace(strings.TrimPrefix(snakeSample, snake), "at 0", snake+"at 0", 1),
	} {
		s, err := scenario.Parse("a.scn", []byte(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := string(s.Format()); got != snakeSample {
			t.Errorf("%s:\n%s", name, got)
		}
	}
}

func TestMistakesInASketchsScenarioGiveFileLineAndCause(t *testing.T) {
	const wired = snake + "part led pin=9\n"
	for text, want := range map[string]string{
		"firmware":                          `a.scn:1: the line ends before`,
		"firmware a.bin":                    `a.scn:1: a.bin is not a .hex`,
		"\nfirmware no.hex\n\nat 1 send a":  `a.scn:2: `,
		"firmware a\x1b.hex":                `a.scn:1: the file name "a\x1b.hex" has a control`,
		"part led pin=9\nat 1 expect":       `a.scn:2: there is no "firmware FILE"`,
		"board tft\npart led pin=9":         `a.scn:2: the tft board is built in`,
		"board tft\nat 1 send a":            `a.scn:2: only a scenario with a "firmware"`,
		snake + snake:                       `a.scn:2: there is a "firmware" already`,
		snake + "board tft":                 `a.scn:2: a scenario has a "board" or a "firmware"`,
		snake + "part led pin=14":           `a.scn:2: led: pin: there is no pin "14"`,
		snake + "wiring no.json":            `a.scn:2: `,
		snake + "clock fast":                `a.scn:2: want a frequency`,
		snake + "eeprom 1023 0102":          `a.scn:2: the EEPROM ends at address 1023`,
		snake + "eeprom 0 1":                `a.scn:2: want "eeprom ADDRESS BYTES"`,
		wired + "pieces I":                  `a.scn:3: the snake.hex board deals no pieces`,
		wired + "at 1 set x 1":              `a.scn:3: the snake.hex board has no input "x"; it has none`,
		wired + `at 1 send "a`:              `a.scn:3: the quotes are not closed`,
		wired + `at 1 send "a" b`:           `a.scn:3: "b" comes after the closing quote`,
		wired + `at 1 expect serial ""`:     `a.scn:3: the line ends before`,
		wired + "at 1 expect png snake.ino": `a.scn:3: the name "snake.ino" does not end in .png`,
		wired + "at 1 send a\nclock 8":      `a.scn:4: "clock" must come before`,
	} {
		if _, err := scenario.Parse("a.scn", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

func TestSerialTextsAreFoundInOrderAndOnce(t *testing.T) {
	s, err := scenario.Parse("a.scn", []byte(snake+`part stick x=A0 y=A1
eeprom 0 F8
at 1 expect serial snake
at 100 expect serial snake
at 100 expect serial "best 7\n"
at 100 expect serial snake
at 1700 expect serial "score 1\r\n"
`))
	if err != nil {
		t.Fatal(err)
	}
	run := s.Start()
	defer run.PowerOff()
	run.PlayUntil(s.End())
	var failed []int
	for _, m := range run.Mismatches {
		failed = append(failed, m.Step.Line)
	}
	if want := []int{4, 7}; !slices.Equal(failed, want) {
		t.Errorf("lines %v failed, want %v", failed, want)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte("board tft\nseed 7\nat 3 set a down # go"))
	f.Add([]byte(snakeSample))
	f.Add([]byte(snake + "at 1 expect variable board[1] = {1, 2}"))
	f.Add([]byte(snake + "wiring parse_test.go"))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenario.Parse("a.scn", data)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "a.scn:") || strings.ContainsRune(err.Error(), 0x1b) {
				t.Fatalf("%q", err)
			}
			return
		}
		again, err := scenario.Parse("b.scn", s.Format())
		if err != nil || !bytes.Equal(again.Format(), s.Format()) {
			t.Fatalf("what was written reads differently: %v", err)
		}
	})
}

package scenario_test

import (
	"slices"
	"strings"
	"testing"

	"tetris/internal/led/board"
	"tetris/internal/led/scenario"
	"tetris/internal/testkit/avrtest"
)

func TestACharacterLCDsRowsAreReadAsTheyAreWritten(t *testing.T) {
	const jumpsToItself = ":02000000FFCF30\n:00000001FF\n"
	head := "firmware " + avrtest.WriteTemp(t, "a.hex", []byte(jumpsToItself)) + "\npart hd44780 size=8x2\npart led pin=13\nat 1 expect\n"
	s, err := scenario.Parse("a.scn", []byte(head+"  |end\u00A0# |a|  \r\n|⢁ At 1 →|\n.\nend\n"))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := s.Steps[0].Picture, (board.Picture{"|end # |a|", "|⢁ At 1 →|", "."}); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	run := s.Start()
	run.PlayUntil(s.End())
	if got := string(s.Updated(run.Mismatches)); !strings.HasSuffix(got, "expect\r\n|        |\r\n|        |\r\n.\r\nend\r\n") {
		t.Errorf("updated to %q", got)
	}
	for rows, want := range map[string]string{
		"Score\n":                         "a.scn:5: row 1 of the picture is a character LCD's, and must be between two | bars",
		"|Score\n":                        "a.scn:5: a row that starts with | must end with one",
		"|Score|\n":                       "a.scn:5: row 1 of the picture is 7 long, and must be 10",
		"|        |\n|Scoré   |\n":        "a.scn:6: 'é' is not one of a character LCD's characters",
		"|        |\n|        |\n|     |": "a.scn:7: '|' cannot be in this picture",
	} {
		if _, err := scenario.Parse("a.scn", []byte(head+rows)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", rows, err, want)
		}
	}
}

package netplay

import (
	"bytes"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"tetris/internal/game/play"
	"tetris/internal/testkit"
)

// transcript is what a player says and hears in a short match, and then in a short contest.
func transcript(t testing.TB) (said, heard []Message) {
	w := newWorld(t, 1)
	w.records = true
	ada := w.visit(keyed("ada"), Visit{})
	ada.AskTables()
	ada.Enter("den", false)
	ada.Arrange(Arrange{AddBot: 1})
	ada.SetStance(Ready)
	w.step(60 * ms)
	w.step(Countdown.Duration())
	ada.topOut()
	ada.winner()
	ada.keys = nil
	ada.plan(func(p *Plan) { p.Game, p.Mode, p.Seconds = Contest, "combo", 1 })
	ada.SetStance(Seated)
	w.startContest(ada)
	ada.act(play.Drop)
	w.finishContest()
	ada.Leave()
	return ada.said, ada.heard
}

func encode(t testing.TB, messages []Message) []byte {
	var text bytes.Buffer
	testkit.Must(t, Write(&text, messages...))
	return text.Bytes()
}

func readAll(text []byte) (messages []Message, err error) {
	for r := NewReader(bytes.NewReader(text), MaxFromClient); ; {
		m, err := r.Read()
		if err != nil {
			return messages, err
		}
		messages = append(messages, m)
	}
}

func TestAClientOfVersion1IsToldToUpgrade(t *testing.T) {
	text, err := os.ReadFile("testdata/protocol-1.jsonl")
	testkit.Must(t, err)
	messages, _ := readAll(text)
	if err := CheckHello(messages[0].Hello); err == nil || !strings.Contains(err.Error(), "your tetris must be upgraded") {
		t.Error(err)
	}
}

func TestVersion2IsWrittenAndReadAsItWasReleased(t *testing.T) {
	said, heard := transcript(t)
	all := slices.Concat(said, heard)
	testkit.Golden(t, "protocol-2.jsonl", string(encode(t, all)))
	again, err := readAll(encode(t, all))
	if diff := cmp.Diff(all, again, cmpopts.EquateEmpty()); diff != "" || !errors.Is(err, io.EOF) {
		t.Error(err, diff)
	}
}

func TestWhatIsNoMessageIsRefused(t *testing.T) {
	for _, line := range []string{
		``, `{}`, `null`, `[]`, `{"score":9000}`, `{"moves":{"lease":1,"until":5,"score":9000}}`, `{"leave":{},"stance":"ready"}`,
		`{"moves":{"until":1e12}}`, `{"moves":null}`, `{"Lost":true}`, `{"leave":{}} {"leave":{}}`, strings.Repeat(" ", int(MaxFromClient)),
	} {
		if _, err := readAll([]byte(line + "\n")); !errors.Is(err, ErrProtocol) {
			t.Errorf("%.60q gives %v", line, err)
		}
	}
}

func TestALineCutShortIsOnlyTheEnd(t *testing.T) {
	if messages, err := readAll([]byte("{\"leave\":{}}\r\n{\"lea")); len(messages) != 1 || !errors.Is(err, io.EOF) {
		t.Errorf("%+v, %v", messages, err)
	}
}

func TestTheHelloOfAnyVersionIsUnderstood(t *testing.T) {
	messages, _ := readAll([]byte(`{"hello":{"version":7,"handling":"new","colour":2},"more":1}` + "\n"))
	if len(messages) != 1 || messages[0].Hello.Version != 7 {
		t.Errorf("%+v", messages)
	}
}

// FuzzReader gives whatever is read to both ends, each in the middle of a match.
func FuzzReader(f *testing.F) {
	said, heard := transcript(f)
	f.Add(encode(f, said[1:]))
	f.Add(encode(f, heard))
	f.Add([]byte(`{"moves":{"lease":2,"moves":[{"at":5,"do":3},{"at":9,"do":16,"rows":4}],"until":50}}` + "\n" + `{"attack":{"rows":-4}}` + "\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		messages, err := readAll(text)
		if !errors.Is(err, io.EOF) && !errors.Is(err, ErrProtocol) {
			t.Fatal(err)
		}
		w := newWorld(t, 1)
		players := w.room("ada", "bob", "cy")
		w.begin(players...)
		for _, m := range messages {
			players[1].transmit(m)
			players[2].Receive(w.now, m)
			w.step(10 * ms)
			if players[2].Match != nil {
				players[2].act(play.Left)
				players[2].Match.State(w.now)
			}
		}
		w.wait(time.Second)
		if players[0].Bye != "" || players[0].Notice != "" {
			t.Errorf("a bystander has %+v", players[0].Client)
		}
	})
}

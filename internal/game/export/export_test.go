package export

import (
	"bytes"
	"encoding/json"
	"image"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"

	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/mode/modetest"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
	"tetris/internal/testkit"
	"tetris/internal/tui"
)

func TestTheGIFRunsInRealTimeAndEndsOnThePNG(t *testing.T) {
	for _, m := range []*mode.Mode{mode.Classic, mode.Sprint, mode.Dig} {
		r := record(t, gameOf(m), opening(t), nil)
		e := exportOf(t, r, whole)
		film, err := gif.DecodeAll(bytes.NewReader(written(t, e.GIF)))
		if err != nil {
			t.Fatal(err)
		}
		still, err := png.Decode(bytes.NewReader(written(t, e.PNG)))
		if err != nil {
			t.Fatal(err)
		}
		last, length := image.NewRGBA(film.Image[0].Rect), time.Duration(0)
		for i, frame := range film.Image {
			draw.Draw(last, frame.Rect, frame, frame.Rect.Min, draw.Over)
			length += time.Duration(film.Delay[i]) * 10 * time.Millisecond
		}
		if want := r.End.Duration() + lastFrameTime; length != want || len(film.Image) < len(r.Events)/2 {
			t.Errorf("%s: %d frames in %v, want %v", m.Name, len(film.Image), length, want)
		}
		if !bytes.Equal(last.Pix, still.(*image.RGBA).Pix) {
			t.Errorf("%s: the last frame is not the PNG", m.Name)
		}
	}
}

func TestACastShowsEveryFrameOnATerminal(t *testing.T) {
	t.Setenv("LC_ALL", "C")
	for _, m := range []*mode.Mode{mode.Classic, mode.Sprint} {
		r := record(t, gameOf(m), opening(t), nil)
		e := exportOf(t, r, whole)
		lines := strings.Split(strings.TrimSpace(string(written(t, e.Cast))), "\n")
		var header castHeader
		if err := json.Unmarshal([]byte(lines[0]), &header); err != nil || header.Version != 2 || len(lines) < 30 {
			t.Fatalf("%v: %q", err, lines)
		}
		terminal, previous := vt.NewEmulator(header.Width, header.Height), -1.0
		for _, line := range lines[1:] {
			var at float64
			var kind, text string
			if err := json.Unmarshal([]byte(line), &[]any{&at, &kind, &text}); err != nil || kind != "o" || at <= previous {
				t.Fatalf("%v: %s", err, line)
			}
			if _, err := terminal.WriteString(text); err != nil {
				t.Fatal(err)
			}
			previous = at
			want := e.drawAt(play.Time(at*1e6+0.5), false).String()
			if got := terminal.String(); trimmed(got) != trimmed(want) {
				t.Fatalf("at %v the terminal shows\n%s\nwant\n%s", at, got, want)
			}
		}
	}
}

func trimmed(screen string) string {
	lines := strings.Split(strings.TrimRight(screen, " \n"), "\n")
	for i := range lines {
		lines[i] = strings.TrimRight(lines[i], " ")
	}
	return strings.Join(lines, "\n")
}

func TestTheLengthOfAnAnimation(t *testing.T) {
	const second = play.Second
	for name, c := range map[string]struct {
		keys        string
		from, until play.Time
		speed       float64
		want        play.Time
	}{
		"a part":          {strings.Repeat("<>", 50), 2 * second, 5 * second, 1, 3 * second},
		"twice as fast":   {strings.Repeat("<>", 50), 0, whole.Until, 2, 50 * keyTime},
		"slow":            {"<>", 0, whole.Until, 0.1, 20 * keyTime},
		"one moment":      {"<>", keyTime, keyTime, 1, 0},
		"99 idle hours":   {"!" + strings.Repeat("_", 99) + "!", 0, whole.Until, 1, keyTime + 2*idleKept},
		"idle either end": {"_!_", 0, whole.Until, 1, 4 * idleKept},
		"within an idle":  {"!_!", 100 * second, 200 * second, 1, 2 * idleKept},
	} {
		e := exportOf(t, record(t, gameOf(mode.Zen), c.keys, nil), Options{From: c.from, Until: c.until, Speed: c.speed})
		frames := 0
		length, err := e.eachFrame(true, func(time.Duration, *tui.Canvas) error { frames++; return nil })
		if err != nil || length != c.want.Duration()+lastFrameTime || frames > 200 || e.playback.Now() != e.Until {
			t.Errorf("%s: %d frames in %v, up to %v: %v", name, frames, length, e.playback.Now(), err)
		}
	}
}

func TestStatistics(t *testing.T) {
	e := exportOf(t, record(t, gameOf(modetest.First(mode.Sprint)), sprintKeys(t), nil), whole)
	testkit.Golden(t, "sprint.json", string(written(t, e.JSON)))
}

func TestARoomsReplayIsExportedFromItsOwnersSeat(t *testing.T) {
	r, err := replay.Load("../match/testdata/versus-2-linked.replay")
	if err != nil {
		t.Fatal(err)
	}
	end, err := match.Verify(r)
	if err != nil {
		t.Fatal(err)
	}
	fumens := map[string]bool{}
	for seat, s := range r.Game.Seats {
		r.Name = s.Name
		e, total := exportOf(t, r, whole), end.Seats[seat].Total()
		var got statistics
		if err := json.Unmarshal(written(t, e.JSON), &got); err != nil || got.Pieces != total.Pieces || got.Score != total.Score {
			t.Errorf("%s has %+v (%v), want %+v", s.Name, got, err, total)
		}
		text, _ := e.Fumen()
		fumens[text] = true
	}
	if len(fumens) != len(r.Game.Seats) {
		t.Errorf("the seats have %d different fumens", len(fumens))
	}
}

func TestAFalseClaimIsRefused(t *testing.T) {
	r := record(t, gameOf(mode.Sprint), "!!", nil)
	r.Claims[0].Score++
	if _, err := New(r, whole); err == nil || !strings.Contains(err.Error(), "claims a score") {
		t.Error(err)
	}
}

func BenchmarkSprint(b *testing.B) {
	e := exportOf(b, record(b, gameOf(mode.Sprint), sprintKeys(b), nil), whole)
	for name, write := range map[string]func(string) error{"gif": e.GIF, "cast": e.Cast} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := write(os.DevNull); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func TestACastOfAReplayWithNoDateHasNoTimestamp(t *testing.T) {
	r := record(t, gameOf(mode.Sprint), "!", nil)
	for _, r.Date = range []time.Time{{}, time.Unix(-1, 0)} {
		if header, _, _ := strings.Cut(string(written(t, exportOf(t, r, whole).Cast)), "\n"); strings.Contains(header, "timestamp") {
			t.Error(header)
		}
	}
}

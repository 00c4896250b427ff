package match_test

import (
	"bytes"
	"runtime"
	"strings"
	"testing"
	"time"

	"tetris/internal/engine"
	"tetris/internal/game/match"
	"tetris/internal/game/mode"
	"tetris/internal/game/play"
	"tetris/internal/game/replay"
)

const hour = 3600 * play.Second

func BenchmarkAMinuteOfFastPlay(b *testing.B) {
	for _, m := range []*mode.Mode{mode.Marathon, mode.Classic} {
		b.Run(string(m.Name), func(b *testing.B) {
			var t *tape
			for b.Loop() {
				t = playWell(fastGame(m), 60*play.Second)
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(len(t.text)), "file-bytes")
			b.ReportMetric(float64(len(t.text)-bytes.IndexByte(t.text, '>')), "body-bytes")
			b.ReportMetric(float64(len(parse(b, t.text).Events))/float64(t.Locks()), "actions/piece")
			b.ReportMetric(t.Player().PiecesPerSecond(), "pieces/s")
		})
	}
}

// BenchmarkLongGames first has each game played, which takes far longer than what is timed.
func BenchmarkLongGames(b *testing.B) {
	endless := fastGame(mode.Marathon)
	endless.Endless = true
	for _, c := range []struct {
		name   string
		game   mode.Game
		length play.Time
	}{
		{"marathon-1h", endless, hour},
		{"marathon-10h", endless, 10 * hour},
		{"classic-1h", fastGame(mode.Classic), hour},
		{"zen-1h", fastGame(mode.Zen), hour},
	} {
		b.Run(c.name, func(b *testing.B) {
			t := playWell(c.game, c.length)
			if t.Ended() {
				b.Fatalf("the game is over after %v", t.Now().Duration())
			}
			timeReplay(b, t.text)
		})
	}
}

// BenchmarkLargestFiles fills the size limit with what costs the most.
func BenchmarkLargestFiles(b *testing.B) {
	for _, c := range []struct{ name, unit string }{
		{"drops", "MB"}, {"drops-and-undos", "MBMBgB"}, {"wall-to-wall", "kBwBoB0B"}, {"blank-lines", "\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			const header = "tetris-replay 1\nid a\nmode zen 1\nseed 1\nhandling 0 0 0\n> "
			timeReplay(b, []byte(header+strings.Repeat(c.unit, (replay.MaxSize-len(header)-4)/len(c.unit))+"\n>MB"))
		})
	}
}

// BenchmarkRulesThatPlayThemselves has the shortest piece that a rule file may have, and no end.
func BenchmarkRulesThatPlayThemselves(b *testing.B) {
	const rules = "rule base = 'zen'\nrule time.gravity_ms = 0\nrule time.lock_delay_ms = 50\n"
	timeReplay(b, []byte("tetris-replay 2\nid a\n"+rules+"seed 1\nseat 0 0 0\n> (3600000)MA"))
}

func timeReplay(b *testing.B, text []byte) {
	b.Run("verify", func(b *testing.B) {
		for b.Loop() {
			must(match.Verify(parse(b, text)))(b)
		}
	})
	b.Run("seek", func(b *testing.B) {
		p, random := match.NewPlayback(parse(b, text)), engine.Random(1)
		var slowest time.Duration
		for b.Loop() {
			start := time.Now()
			p.Seek(play.Time(random.Next() % uint64(p.End)))
			slowest = max(slowest, time.Since(start))
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		runtime.KeepAlive(p)
		b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
	})
}

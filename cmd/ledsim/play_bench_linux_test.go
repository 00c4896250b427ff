package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"tetris/internal/testkit"
	"tetris/internal/testkit/ptytest"
	"tetris/internal/testkit/stopwatch"
)

// BenchmarkLivePlay plays in a window of 200 × 55, where a forced picture has 2000 × 1100 pixels. Besides
// the project's own games, it plays the compiled sketches in the list of paths LEDSIM_GAMES.
func BenchmarkLivePlay(b *testing.B) {
	for _, game := range append([]string{"matrix", "tft-game", snakeHEX}, filepath.SplitList(os.Getenv("LEDSIM_GAMES"))...) {
		for _, pictures := range []string{"text", "kitty", "sixel"} {
			b.Run(filepath.Base(game)+"/"+pictures, func(b *testing.B) { measurePlay(b, game, pictures) })
		}
	}
}

// measurePlay leaves the title, and then presses four keys a second for four seconds.
func measurePlay(b *testing.B, game, pictures string) {
	const keyInterval, keyCount = 250 * time.Millisecond, 16
	keys := []string{ptytest.Left, ptytest.Up, ptytest.Right, ptytest.Down}
	p := stopwatch.Start(b, testkit.Command(b, program, "play", game, "--pictures", pictures), 200, 55)
	defer p.Stop()
	p.AwaitScreen()
	p.Idle(time.Second)
	p.Cost(ptytest.Enter+" ", time.Second)
	bytes := 0
	share := p.CPUShare(func() {
		for b.Loop() {
			for i := range keyCount {
				bytes += p.Cost(keys[i%len(keys)], keyInterval)
			}
		}
	})
	b.ReportMetric(100*share, "%-of-a-core")
	b.ReportMetric(p.PeakMB(), "peak-MB")
	b.ReportMetric(float64(bytes)/1000/b.Elapsed().Seconds(), "kB/s")
	b.ReportMetric(0, "ns/op")
}

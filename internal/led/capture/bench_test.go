package capture_test

import (
	"strings"
	"testing"

	"tetris/internal/led/capture"
)

func BenchmarkPlay(b *testing.B) {
	f := matrixTrace().step("0d 0c 1s")
	for i := uint64(0); f.Len() < 20e6; i++ {
		f.frame(i*0x9E3779B97F4A7C15, 64)
	}
	b.SetBytes(int64(f.Len()))
	for b.Loop() {
		c, err := capture.Open(strings.NewReader(f.String()), "f.vcd", max7219)
		if err == nil {
			err = c.PlayUntil(capture.End)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

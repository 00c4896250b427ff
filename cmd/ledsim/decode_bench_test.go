package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tetris/internal/testkit"
)

// writeBusyCapture writes at least size bytes of frames for four MAX7219s, with
// an edge on every sample. That suits sigrok best, since it pays for idle samples.
func writeBusyCapture(b *testing.B, to io.Writer, size int) {
	out := bufio.NewWriterSize(to, 1<<20)
	fmt.Fprint(out, "$timescale 1 us $end\n$var wire 1 d DIN $end\n$var wire 1 c CLK $end\n$var wire 1 s CS $end\n")
	fmt.Fprint(out, "$enddefinitions $end\n#0 0d 0c 1s\n")
	stamp := 0
	step := func(changes string) {
		stamp++
		n, _ := fmt.Fprintf(out, "#%d %s\n", stamp, changes)
		size -= n
	}
	for frame := uint64(0); size > 0; frame++ {
		step("0s")
		words := (frame%8+1)*0x0100_0100_0100_0100 | frame*0x9E3779B97F4A7C15&0x00FF_00FF_00FF_00FF
		for i := 63; i >= 0; i-- {
			step([]string{"0c 0d", "0c 1d"}[words>>i&1])
			step("1c")
		}
		step("1s")
	}
	if err := out.Flush(); err != nil {
		b.Fatal(err)
	}
}

func timed(b *testing.B, cmd *exec.Cmd) time.Duration {
	began := time.Now()
	if r := testkit.Run(b, cmd); r.Code != 0 || r.Stdout == "" {
		b.Fatalf("%s: %+v", cmd, r)
	}
	return time.Since(began)
}

// BenchmarkDecodeBesideSigrok times both whole programs on one file.
func BenchmarkDecodeBesideSigrok(b *testing.B) {
	needSigrok(b)
	race := func(b *testing.B, path, chip, pins string) {
		var ours, theirs time.Duration
		for b.Loop() {
			ours += timed(b, testkit.Command(b, program, "decode", path, "--chip", chip))
			theirs += timed(b, sigrokSPI(b, path, pins))
		}
		ratio := float64(theirs) / float64(ours)
		b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
		b.ReportMetric(ratio, "×sigrok")
		if ratio < 10 {
			b.Errorf("decode took %v and sigrok-cli %v, which is less than 10 times as long", ours, theirs)
		}
	}
	b.Run("busy", func(b *testing.B) {
		var text strings.Builder
		writeBusyCapture(b, &text, 10e6)
		path := filepath.Join(b.TempDir(), "busy.vcd")
		if err := os.WriteFile(path, []byte(text.String()), 0o644); err != nil {
			b.Fatal(err)
		}
		race(b, path, "max7219", "clk=CLK:mosi=DIN:cs=CS")
	})
	b.Run("matrix", func(b *testing.B) {
		race(b, recordPins(b, "testdata/matrix/clear-1-2-4.scn"), "max7219", "clk=CLK:mosi=DIN:cs=CS")
	})
}

// BenchmarkDecodeMemory pipes 500 MB through the real program. The peak is read
// from /proc before the input ends, since the one in rusage may be the parent's.
func BenchmarkDecodeMemory(b *testing.B) {
	if _, err := os.Stat("/proc/self/status"); err != nil {
		b.Skip("there is no /proc to tell the peak")
	}
	for b.Loop() {
		cmd := testkit.Command(b, program, "decode", "-", "--chip", "max7219")
		in, err := cmd.StdinPipe()
		if err != nil {
			b.Fatal(err)
		}
		if err := cmd.Start(); err != nil {
			b.Fatal(err)
		}
		writeBusyCapture(b, in, 500e6)
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
		_ = in.Close()
		if err := cmd.Wait(); err != nil {
			b.Fatal(err)
		}
		var kibibytes float64
		_, peak, _ := strings.Cut(string(status), "VmHWM:")
		if _, err := fmt.Sscan(peak, &kibibytes); err != nil {
			b.Fatal(err)
		}
		megabytes := kibibytes * 1024 / 1e6
		b.ReportMetric(megabytes, "peak-MB")
		b.ReportMetric(500/(cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Seconds(), "MB/cpu-s")
		if megabytes >= 30 {
			b.Errorf("the peak of %.1f MB is not under 30", megabytes)
		}
	}
}

// Package stopwatch times a terminal program from outside, through a pty. Unlike
// ptytest it emulates no screen, so it adds next to nothing to what it measures.
package stopwatch

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// Program is a running program.
type Program struct {
	// FirstFrame is the time from starting it to the end of its first output.
	FirstFrame time.Duration

	t      testing.TB
	cmd    *exec.Cmd
	tty    *os.File
	fd     int
	buffer []byte
	// arrow is how arrow keys start, which the program may change.
	arrow string
	// hasScreen is set once the program has switched to the alternate screen.
	hasScreen bool
}

// Start runs cmd and waits for its first screen. Call Stop when done.
func Start(t testing.TB, cmd *exec.Cmd, cols, rows int) *Program {
	t.Helper()
	p := &Program{t: t, cmd: cmd, buffer: make([]byte, 1<<16), arrow: "\x1b["}
	began := time.Now()
	tty, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(cols), Rows: uint16(rows)})
	if err != nil {
		t.Fatal(err)
	}
	p.tty, p.fd = tty, int(tty.Fd())
	last, _ := p.listen(5*time.Second, 50*time.Millisecond)
	p.FirstFrame = last.Sub(began)
	return p
}

// Stop kills the program.
func (p *Program) Stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
	_ = p.tty.Close()
}

// listen waits for output, and takes it until it pauses for gap. It returns when
// the last byte came, and how many there were.
func (p *Program) listen(patience, gap time.Duration) (last time.Time, total int) {
	for wait := patience; ; {
		timeout := unix.NsecToTimespec(int64(max(wait, 0)))
		ready, err := unix.Ppoll([]unix.PollFd{{Fd: int32(p.fd), Events: unix.POLLIN}}, &timeout, nil)
		if err != nil {
			continue // interrupted
		}
		if ready == 0 {
			return last, total
		}
		n, err := unix.Read(p.fd, p.buffer)
		if err != nil {
			p.t.Fatalf("%s has gone: %v", p.cmd.Path, err)
		}
		last, total, wait = time.Now(), total+n, gap
		p.hasScreen = p.hasScreen || bytes.Contains(p.buffer[:n], []byte("\x1b[?1049h"))
		if bytes.Contains(p.buffer[:n], []byte("\x1b[?1h")) {
			p.arrow = "\x1bO"
		}
	}
}

// AwaitScreen discards output until the program has taken over the terminal.
func (p *Program) AwaitScreen() {
	for !p.hasScreen {
		if _, n := p.listen(time.Minute, 0); n == 0 {
			p.t.Fatalf("%s shows no screen", p.cmd.Path)
		}
	}
}

// Idle discards output for some time.
func (p *Program) Idle(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		p.listen(time.Until(end), 0)
	}
}

// Type sends keys.
func (p *Program) Type(keys string) {
	if _, err := unix.Write(p.fd, []byte(keys)); err != nil {
		p.t.Fatal(err)
	}
}

// Cost types some keys, and counts the bytes of output over the time that follows.
func (p *Program) Cost(keys string, over time.Duration) (bytes int) {
	p.Type(keys)
	for end := time.Now().Add(over); time.Now().Before(end); {
		_, n := p.listen(time.Until(end), 0)
		bytes += n
	}
	return bytes
}

// Moves are the timings of sideways moves.
type Moves struct{ Micros, Bytes []float64 }

// Move taps left and right in turn, after a rest in which caches go cold as they
// do between a player's keys.
func (p *Program) Move(m *Moves) {
	p.Idle(time.Duration(15+len(m.Micros)%11) * time.Millisecond)
	p.time(m)
}

// MoveAfter types other keys, and times a move as soon as they have been answered.
func (p *Program) MoveAfter(keys string, m *Moves) {
	p.Idle(30 * time.Millisecond)
	p.Type(keys)
	p.listen(time.Second, 0)
	p.time(m)
}

func (p *Program) time(m *Moves) {
	key := p.arrow + [...]string{"D", "C"}[len(m.Micros)%2]
	began := time.Now()
	p.Type(key)
	last, n := p.listen(time.Second, 3*time.Millisecond)
	if n == 0 {
		p.t.Fatalf("%s did not answer move %d", p.cmd.Path, len(m.Micros)+1)
	}
	m.Micros, m.Bytes = append(m.Micros, float64(last.Sub(began))/1e3), append(m.Bytes, float64(n))
}

// WakeUps counts how often a second the program's threads go to sleep again.
func (p *Program) WakeUps(over time.Duration) float64 {
	count := func() float64 { return p.process().sum("task/*/status", "voluntary_ctxt_switches") }
	before := count()
	p.Idle(over)
	return (count() - before) / over.Seconds()
}

// CPUShare is the share of one core that the program uses while some function runs.
func (p *Program) CPUShare(during func()) float64 {
	before, began := p.process().CPU(), time.Now()
	during()
	return float64(p.process().CPU()-before) / float64(time.Since(began))
}

// PeakMB is the most memory that the program has had resident.
func (p *Program) PeakMB() float64 { return p.process().PeakMB() }

func (p *Program) process() Process { return Process{p.t, p.cmd} }

// Process is a running program, with or without a terminal.
type Process struct {
	T   testing.TB
	Cmd *exec.Cmd
}

// PeakMB is the most memory that the process has had resident.
func (p Process) PeakMB() float64 { return p.sum("status", "VmHWM") / 1024 }

// CPU is the processor time that the process has used, to the kernel's tick.
func (p Process) CPU() time.Duration {
	const tick, user, system = 10 * time.Millisecond, 11, 12
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Cmd.Process.Pid))
	if err != nil {
		p.T.Fatal(err)
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	inUser, _ := strconv.Atoi(fields[user]) // the kernel writes numbers
	inSystem, _ := strconv.Atoi(fields[system])
	return time.Duration(inUser+inSystem) * tick
}

func (p Process) sum(pattern, field string) (total float64) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/%s", p.Cmd.Process.Pid, pattern))
	if len(paths) == 0 {
		p.T.Fatalf("%s has gone", p.Cmd.Path)
	}
	for _, path := range paths {
		status, _ := os.ReadFile(path)
		_, rest, _ := strings.Cut(string(status), "\n"+field+":")
		n, err := strconv.ParseFloat(strings.Fields(rest + " ?")[0], 64)
		if err != nil {
			p.T.Fatalf("%s has no %s", path, field)
		}
		total += n
	}
	return total
}

// Median returns the middle value.
func Median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"tetris/internal/background"
	"tetris/internal/game/mode"
	"tetris/internal/game/online/contest"
	"tetris/internal/game/online/netplay"
	"tetris/internal/testkit"
	"tetris/internal/testkit/nettest"
	"tetris/internal/testkit/stopwatch"
)

// BenchmarkJoinOver200ms times a move on the player's own field, in a match against a bot.
func BenchmarkJoinOver200ms(b *testing.B) {
	proxy := nettest.NewProxy(b, startServer(b, b.TempDir()).address, 200*time.Millisecond, 0)
	c := ours("join", proxy.Address+"/den")
	c.start(b, 80, 24)
	defer c.running.Stop()
	c.running.Idle(time.Second)
	c.running.Type("1\r")
	c.running.Idle(4 * time.Second)
	for b.Loop() {
		for range 300 {
			c.running.Move(&c.moves)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(stopwatch.Median(c.moves.Micros), "key-µs")
}

// typist is a session that emulates no screen, so that the load costs little itself.
type typist struct {
	keys   io.Writer
	output background.Signal
	waits  []time.Duration
}

func (t *typist) Write(b []byte) (int, error) {
	t.output.Raise()
	return len(b), nil
}

func newTypist(b *testing.B, address string, n int, command string) *typist {
	return newTypistAt(b, address, n, command, 80, 24)
}

func newTypistAt(b *testing.B, address string, n int, command string, cols, rows int) *typist {
	t, session := &typist{output: background.NewSignal()}, nettest.As(fmt.Sprint("p", n)).Session(b, address)
	keys, err := session.StdinPipe()
	testkit.Must(b, err)
	t.keys, session.Stdout = keys, t
	testkit.Must(b, session.RequestPty("xterm-256color", rows, cols, nil))
	testkit.Must(b, session.Start(command))
	<-t.output
	return t
}

// move taps left and right in turn, five times a second. A wait counts from when its key was
// due, so that a load that falls behind does not flatter the server.
func (t *typist) move(from time.Time, keys int) {
	for i := range keys {
		due := from.Add(time.Duration(i) * time.Second / 5)
		time.Sleep(time.Until(due))
		select {
		case <-t.output: // gravity's
		default:
		}
		_, _ = io.WriteString(t.keys, [...]string{"\x1b[D", "\x1b[C"}[i%2]) // then there is no answer
		select {
		case <-t.output:
		case <-time.After(time.Second):
		}
		t.waits = append(t.waits, time.Since(due))
	}
}

// BenchmarkServer has many sessions play at 80x24, and then pause. The next output after a key
// is taken for its answer, though now and then gravity or the clock has caused it.
func BenchmarkServer(b *testing.B) {
	for _, name := range []string{"classic", "marathon"} {
		for _, sessions := range []int{50, 500} {
			b.Run(name+"-"+strconv.Itoa(sessions), func(b *testing.B) { load(b, "play "+name, sessions) })
		}
	}
}

// crowd is a server and the sessions that load it.
type crowd struct {
	b       *testing.B
	address string
	process stopwatch.Process
	emptyMB float64
	typists []*typist
}

func newCrowd(b *testing.B, flags ...string) *crowd {
	server := startServer(b, b.TempDir(), flags...)
	process := stopwatch.Process{T: b, Cmd: server.Cmd}
	return &crowd{b: b, address: server.address, process: process, emptyMB: process.PeakMB()}
}

func (c *crowd) add(sessions int, command string) {
	for range sessions {
		c.typists = append(c.typists, newTypist(c.b, c.address, len(c.typists), command))
	}
}

func (c *crowd) press(key string) {
	for _, t := range c.typists {
		_, _ = io.WriteString(t.keys, key) // a session that has gone shows in its waits
	}
}

func (c *crowd) move(keys int) {
	var done sync.WaitGroup
	from := time.Now()
	for i, t := range c.typists {
		t.waits = nil
		done.Go(func() { t.move(from.Add(time.Second/5*time.Duration(i)/time.Duration(len(c.typists))), keys) })
	}
	done.Wait()
}

// measure has every session play, and reports the waits and the server's share of a core.
func (c *crowd) measure() {
	const playing = 30 * time.Second // long enough for the collector to have its share
	b, sessions := c.b, float64(len(c.typists))
	c.move(10) // Two seconds let the server recover from so many logins.
	before := c.process.CPU()
	for b.Loop() {
		c.move(int(playing.Seconds() * 5))
	}
	cores := (c.process.CPU() - before).Seconds() / float64(b.N) / playing.Seconds()
	var waits []time.Duration
	for _, t := range c.typists {
		waits = append(waits, t.waits...)
	}
	slices.Sort(waits)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(waits[len(waits)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(waits[len(waits)*99/100].Seconds()*1000, "p99-ms")
	b.ReportMetric((c.process.PeakMB()-c.emptyMB)/sessions, "MB/session")
	b.ReportMetric(100*cores/sessions, "%CPU/session")
	b.ReportMetric(sessions/cores, "sessions/core")
}

func load(b *testing.B, command string, sessions int) {
	const idling = 3 * time.Second
	c := newCrowd(b, "--max-per-address", "500")
	c.add(sessions, command)
	c.measure()
	c.press("s")
	time.Sleep(idling) // while the pauses are saved
	before := c.process.CPU()
	time.Sleep(idling)
	b.ReportMetric(100*(c.process.CPU()-before).Seconds()/idling.Seconds(), "%CPU-idle")
}

// BenchmarkContest is BenchmarkServer for a full contest in the classic game, under the default limits,
// before its leader and a projector of 200x55.
func BenchmarkContest(b *testing.B) {
	c := newCrowd(b)
	teacher := nettest.As("teacher").Open(b, c.address, "join class")
	for _, step := range [][2]string{{"", "Versus:"}, {"g", "Race:"}, {"g", "Contest:"}} {
		teacher.Type(step[0])
		teacher.See(step[1])
	}
	newTypistAt(b, c.address, -1, "projector class", 200, 55)
	c.add(contest.MaxPlayers, "join class")
	testkit.Eventually(b, "everyone has a seat", func() bool {
		c.press("\r")
		time.Sleep(200 * time.Millisecond)
		return strings.Contains(teacher.Screen(), "Seats: 100 of 100")
	})
	teacher.Type("s")
	teacher.See("Classic:", "left")
	c.measure()
	if screen := teacher.See("Classic:", "left"); strings.Contains(screen, "dropped") || strings.Contains(screen, "stopped") {
		b.Error(screen)
	}
}

// BenchmarkRoomsOfEight is BenchmarkServer for twelve matches of versus.
func BenchmarkRoomsOfEight(b *testing.B) {
	const rooms = 12
	c := newCrowd(b)
	for room := range rooms {
		c.add(mode.MaxSeats, fmt.Sprint("join r", room))
	}
	hall := nettest.As("teacher").Open(b, c.address, "join")
	await := func(pattern string) {
		hall.Until("every room has "+pattern, func(screen string) bool { return len(regexp.MustCompile(pattern).FindAllString(screen, -1)) == rooms })
	}
	await(`waiting +7`)
	time.Sleep(time.Second) // for the last to be shown their room
	// A match starts once its opener is ready, so the others must have their seats first.
	for i, t := range c.typists {
		if i%mode.MaxSeats != 0 {
			_, _ = io.WriteString(t.keys, "\r") // as in press
		}
	}
	await(`8/8`)
	for i := 0; i < len(c.typists); i += mode.MaxSeats {
		_, _ = io.WriteString(c.typists[i].keys, "\r") // as in press
	}
	await(`8/8.*playing`)
	time.Sleep(netplay.Countdown.Duration())
	c.measure()
	await(`8/8.*playing`)
}

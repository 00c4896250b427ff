//go:build unix

package main

import (
	"net"
	"strings"
	"testing"

	"tetris/internal/testkit"
	"tetris/internal/testkit/avrtest"
)

func TestPlayShowsVariablesRAMAndWhereItIsPaused(t *testing.T) {
	t.Parallel()
	s := startPlay(t, counting(t), "--part", "led pin=13", "--print", "score", "--print", "board")
	s.See("score = ", "board = {{1, 2, 3}, {4, 5, 6}}", "Peak RAM")
	s.Gone("score = 0")
	s.Type("p")
	s.See("Paused in ", "main (game.c:6)", "Calls, latest first")
	s.Type("p")
	s.Gone("Paused in ")
}

func TestGDBDebugsASketchInPlay(t *testing.T) {
	t.Parallel()
	avrtest.Tool(t, "avr-gdb", "--version")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	testkit.Must(t, err)
	address := free.Addr().String()
	testkit.Must(t, free.Close())
	_, port, _ := net.SplitHostPort(address)

	s := startPlay(t, counting(t), "--part", "led pin=13", "--print", "board[1]", "--gdb", port)
	s.See("WAITING FOR GDB", "target remote "+address)
	for _, value := range []string{"44", "55"} {
		got := runGDB(t, "target remote "+address, "break drop", "continue", "continue", "set var board[1][0] = "+value)
		if strings.Count(got, "Breakpoint 1, drop ()") != 2 {
			t.Errorf("gdb printed:\n%s", got)
		}
		s.See("board[1] = {" + value + ", 5, 6}")
		s.Gone("GDB")
	}
	s.Type("q")
	if code := s.Wait(); code != 0 {
		t.Errorf("exit code %d", code)
	}
	s.WantRestored()
}

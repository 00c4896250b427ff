//go:build unix

package main

import (
	"regexp"
	"strings"
	"testing"

	. "tetris/internal/testkit/ptytest" //nolint:revive // key names read better bare
)

func TestTheDemoPlaysAndLeavesNothing(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	s := startGame(t, 80, 24, "demo", "dig", "--seed", "1", "--data-dir", dir)
	s.See("Demo")
	s.Type("++++")
	s.See("FINISHED")
	s.Type(Esc)
	s.Wait()
	if r := runProgram(t, "replays", "--json", "--data-dir", dir); strings.TrimSpace(r.Stdout) != "[]" || len(savedGames(t, dir)) != 0 {
		t.Errorf("the demo was kept: %+v", r)
	}
}

func TestVersusIsRecordedResumedAndVerified(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	botHasPlayed := func(screen string) bool { return regexp.MustCompile(`PPS 0\.00.*PPS [1-9]`).MatchString(screen) }
	s := startGame(t, 80, 24, "play", "versus", "--bot", "5", "--data-dir", dir)
	s.Until("the bot has played", botHasPlayed)
	s.Type("p")
	paused := s.See("PAUSED", "Bot 5")
	s.Type(CtrlC)
	s.Wait()

	s = startGame(t, 80, 24, "resume", "--data-dir", dir)
	s.Until("the match is as it was", func(screen string) bool { return screen == paused })
	s.Type("x")
	s.Until("the bot plays on", func(screen string) bool {
		return strings.Count(screen, "▕") >= strings.Count(paused, "▕")+12
	})
	s.Type(strings.Repeat(" ", 20))
	s.See("WINS THE ROUND")
	s.Type(CtrlC)
	s.Wait()
	if r := runProgram(t, "verify", "last", "--data-dir", dir); r.Code != 0 || !strings.Contains(r.Stdout, "versus") {
		t.Errorf("%+v", r)
	}
}

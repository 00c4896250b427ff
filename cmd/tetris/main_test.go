package main

import (
	"encoding/json"
	"strings"
	"testing"

	"tetris/internal/testkit"
)

var program string

func TestMain(m *testing.M) { testkit.MainWithProgram(m, "tetris", &program) }

func runProgram(t *testing.T, args ...string) testkit.Result {
	t.Helper()
	return testkit.Run(t, testkit.Command(t, program, args...))
}

type savedGame struct {
	Table, Name  string
	Score, Lines int
}

func savedGames(t *testing.T, dir string) []savedGame {
	t.Helper()
	r := runProgram(t, "scores", "--json", "--data-dir", dir)
	var games []savedGame
	if err := json.Unmarshal([]byte(r.Stdout), &games); err != nil {
		t.Fatalf("%v: %+v", err, r)
	}
	return games
}

func TestWithoutATerminalItSaysSoAndExits1(t *testing.T) {
	r := runProgram(t)
	if r.Code != 1 || r.Stdout != "" || !strings.Contains(r.Stderr, "terminal") || strings.Count(r.Stderr, "\n") != 1 {
		t.Errorf("%+v", r)
	}
}

func TestWrongUsageExits2(t *testing.T) {
	for args, cause := range map[string]string{
		"--colour":                        "unknown flag",
		"scroes":                          "unknown command",
		"play":                            "name a mode",
		"play sprnt":                      "the modes are",
		"play sprint --level 2":           "only marathon",
		"play marathon --level 21":        "from 1 to 20",
		"play versus --bot 0":             "from 1 to 5",
		"play versus --bot 2 --two":       "not both",
		"play sprint --two":               "for versus",
		"play sprint --fumen v115@vhAAgH": "for zen",
		"bot research --size 10":          "--size takes",
		"bot sprint --games 0":            "--games must",
		"bot sprint --games 0x10":         "whole decimal number",
		"play marathon --level 021":       "not 21",
		"bot moves Q":                     "not a piece",
		"join a:b":                        "not HOST",
		"join a/k3x9-w0c2-m7q":            "neither a code",
		"host --listen a:b":               "--listen",
		"serve --listen a:b":              "--listen",
		"serve --listen 127.0.0.1:0 --max-sessions 0":   "at least 1",
		"serve --listen 127.0.0.1:0 --authorized-keys=": "needs a file",
		"--seed one":    "whole number",
		"--seed 1e99":   "whole number",
		"--pieces IOQ":  "'Q' is not a piece",
		"--pieces ,":    "at least one",
		"--\x1b[31mred": "unknown flag",
	} {
		r := runProgram(t, strings.Fields(args)...)
		if r.Code != 2 || !strings.Contains(r.Stderr, cause) || strings.Contains(r.Stderr, "\x1b") {
			t.Errorf("%q: %+v", args, r)
		}
	}
}

func TestHelpAndVersion(t *testing.T) {
	for flag, want := range map[string]string{"--help": "--pieces LETTERS", "--version": "(commit "} {
		if r := runProgram(t, flag); r.Code != 0 || !strings.Contains(r.Stdout, want) {
			t.Errorf("%s: %+v", flag, r)
		}
	}
}

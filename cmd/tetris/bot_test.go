package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"tetris/internal/engine/enginetest"
	"tetris/internal/testkit"
)

func botMoves(t *testing.T, piece, field string) testkit.Result {
	cmd := testkit.Command(t, program, "bot", "moves", piece)
	cmd.Stdin = strings.NewReader(field)
	return testkit.Run(t, cmd)
}

func TestBotMovesGivesEveryCount(t *testing.T) {
	cases := enginetest.Placements(t, "../../internal/engine/testdata/placements.txt")
	// The bot's own tests try them all; a process each is slow under Wine.
	for _, p := range cases[:10] {
		if r := botMoves(t, string(p.Kind.Letter()), p.Field); r.Stdout != fmt.Sprintln(p.Count) {
			t.Errorf("case %d: %+v, want %d", p.Number, r, p.Count)
		}
	}
	if r := botMoves(t, "o", "\ufeff\r\n..........\r\nEND\r\n"); r.Stdout != "9\n" {
		t.Errorf("an empty field: %+v", r)
	}
	if r := botMoves(t, "T", "..........\n...\n"); r.Code != 1 || !strings.Contains(r.Stderr, "standard input:2: the row is 3 long") {
		t.Errorf("a short row: %+v", r)
	}
}

type botResult struct {
	Games     int     `json:"games"`
	MeanLines float64 `json:"mean_lines"`
	ToppedOut int     `json:"topped_out"`
	Speed     float64 `json:"pieces_per_second"`
}

func TestBotResultsDoNotDependOnTheCores(t *testing.T) {
	for args, toppedOut := range map[string]int{
		"classic --max-pieces 200":         0,
		"research --size 10X6 --preview 0": 4,
		"versus --level 2 --against 3":     4,
	} {
		var results [2]botResult
		for i := range results {
			cmd := testkit.Command(t, program, strings.Fields("bot "+args+" --games 4 --seed 9 --json")...)
			cmd.Env = append(cmd.Env, fmt.Sprint("GOMAXPROCS=", 1+3*i))
			r := testkit.Run(t, cmd)
			if err := json.Unmarshal([]byte(r.Stdout), &results[i]); err != nil || results[i].Speed == 0 {
				t.Fatalf("%s: %v: %+v", args, err, r)
			}
			results[i].Speed = 0
		}
		if r := results[0]; r != results[1] || r.Games != 4 || r.MeanLines == 0 || r.ToppedOut != toppedOut {
			t.Errorf("%s: %+v", args, results)
		}
	}
}

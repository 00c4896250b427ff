// Package fumentest runs tetris-fumen, the JavaScript library that is the
// reference for the format.
package fumentest

import (
	"bytes"
	_ "embed" // for the script
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"tetris/internal/engine"
	"tetris/internal/game/fumen"
)

// Variable names the environment variable that has the library's folder.
const Variable = "TETRIS_FUMEN_JS"

//go:embed reference.js
var script string

// Page is a page in the library's terms.
type Page struct {
	// Field has a letter for each cell, from the top, and Below the row under it.
	Field, Below, Comment string
	// Type is "" on a page with no piece. Y counts up from the floor.
	Type, Rotation     string
	X, Y               int
	Lock, Rise, Mirror bool
}

// Describe puts pages in the library's terms.
func Describe(pages []fumen.Page) []Page {
	var described []Page
	for _, p := range pages {
		d := Page{Below: p.Field[fumen.Height].String(), Comment: p.Comment, Lock: p.Lock, Rise: p.Rise, Mirror: p.Mirror}
		for _, row := range p.Field[:fumen.Height] {
			d.Field += row.String()
		}
		if piece := p.Piece; piece.Kind != engine.None {
			d.Type, d.Rotation = string(piece.Kind.Letter()), [...]string{"spawn", "right", "reverse", "left"}[piece.Rotation]
			d.X, d.Y = int(piece.At.X), fumen.Height-1-int(piece.At.Y)
		}
		described = append(described, d)
	}
	return described
}

// Require skips a test if the library is not at hand.
func Require(t *testing.T) {
	t.Helper()
	if os.Getenv(Variable) == "" {
		t.Skipf("set %s to the folder of an installed tetris-fumen to check against it", Variable)
	}
}

// Decode has the library read each text.
func Decode(t *testing.T, texts []string) [][]Page { return run[string, []Page](t, "decode", texts) }

// Encode has the library write each list of pages.
func Encode(t *testing.T, fumens [][]Page) []string { return run[[]Page, string](t, "encode", fumens) }

func run[In, Out any](t *testing.T, job string, inputs []In) (outputs []Out) {
	t.Helper()
	input, err := json.Marshal(inputs)
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("node", "-e", script, os.Getenv(Variable), job)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, &outputs)
	}
	if err != nil || len(outputs) != len(inputs) {
		t.Fatalf("%d answers to %d inputs: %v", len(outputs), len(inputs), err)
	}
	return outputs
}

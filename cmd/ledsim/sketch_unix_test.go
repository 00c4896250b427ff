//go:build unix

package main

import (
	"os"
	"path/filepath"
	"testing"

	"tetris/internal/testkit"
)

// fakeCLI keeps arduino-cli's rule about a sketch's name, and passes the source on as its result.
const fakeCLI = `#!/bin/sh
[ "$1 $2 $3 $4" = "compile --fqbn arduino:avr:uno --build-path" ] || exit 1
out=$5
for folder; do :; done
name=${folder##*/}.ino
cp "$folder/$name" "$out/$name.elf"
`

// Not parallel: a script cannot be run while another test's child has it open for writing.
func TestArduinoCLIIsTriedFirstAndGivenAFolderNamedAfterTheSketch(t *testing.T) {
	dir := t.TempDir()
	if err := os.Chmod(save(t, filepath.Join(dir, "arduino-cli"), fakeCLI), 0o700); err != nil {
		t.Fatal(err)
	}
	path := save(t, filepath.Join(dir, "game.ino"), contents(t, snakeHEX))
	cmd := testkit.Command(t, program, "run", path, "--until", "100", "--part", snakeModules, "--part", "stick x=A0 y=A1")
	cmd.Env = append(cmd.Env, "PATH="+dir+":"+os.Getenv("PATH"))
	wantResult(t, testkit.Run(t, cmd), 0, snakeAtStart)
}

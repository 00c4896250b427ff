// Command notices prints the licence notices that must go with a program: those of
// the Go standard library and of every module linked into it. It fails if one of
// them has no licence file.
//
//	go list -deps -json ./cmd/... | notices
//
// What is linked depends on the target, so give go list the GOOS and GOARCH of the build.
package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const preamble = `Third-party notices

The programs tetris and ledsim contain the software listed here. Each licence
below covers only the software that it is listed under, and not the rest of
the programs.
`

// credits has, by import path, what a package says of its data and its module's
// licence file does not.
var credits = map[string]string{
	"golang.org/x/image/font/basicfont": "The 7x13 font is derived from the public domain X11 misc-fixed font files.",
	"golang.org/x/image/font/inconsolata": "The Inconsolata font is copyright Raph Levien and Cyreal. Its bitmaps are\n" +
		"under the licence below, with their permission.",
}

func main() {
	log.SetFlags(0)
	text, err := notices(os.Stdin, runtime.Version())
	if err == nil {
		_, err = os.Stdout.WriteString(text)
	}
	if err != nil {
		log.Fatal("notices: ", err)
	}
}

// notices returns the text for the output of go list. It names no folder of the
// machine, so that every build of a commit has the same one.
func notices(list io.Reader, goVersion string) (string, error) {
	components, err := readComponents(list, goVersion)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(preamble + "\n")
	for _, c := range components {
		fmt.Fprintf(&text, "  %s\n", c.name)
	}
	for _, c := range components {
		if err := writeComponent(&text, c); err != nil {
			return "", fmt.Errorf("%s: %w", c.name, err)
		}
	}
	return text.String(), nil
}

func writeComponent(out io.Writer, c *component) error {
	files, err := c.noticeFiles()
	if err != nil {
		return err
	}
	rule := strings.Repeat("=", 78)
	fmt.Fprintf(out, "\n%s\n%s\n%s\n", rule, c.name, rule)
	for _, p := range c.packages {
		if credit, ok := credits[p.ImportPath]; ok {
			fmt.Fprintf(out, "\n%s\n", credit)
		}
	}
	for _, name := range files {
		contents, err := os.ReadFile(filepath.Join(c.root, name))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n--- %s ---\n\n%s\n", name, strings.Trim(string(contents), "\r\n"))
	}
	return nil
}

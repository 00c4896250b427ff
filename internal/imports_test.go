// Package internal has no code. Its tests hold the rules of
// docs/architecture.md about which package may import which.
package internal

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package and those below it, the project packages
// that it may import. The longest matching name counts, and "x/*" is all below x.
var mayImport = map[string]string{
	"engine":            "",
	"engine/enginetest": "engine",

	"game/play":            "engine",
	"game/mode":            "game/play engine",
	"game/mode/modetest":   "game/mode game/play engine",
	"game/tomlfile":        "textfile",
	"game/rulefile":        "game/rulefile game/tomlfile game/mode game/play engine textfile",
	"game/replay":          "game/rulefile game/mode game/play engine textfile",
	"game/match":           "game/replay game/mode game/play engine",
	"game/bot":             "game/play engine textfile",
	"game/autoplay":        "game/bot game/match game/replay game/mode game/play engine background",
	"game/solve":           "game/bot game/fumen engine",
	"game/puzzle":          "game/solve game/bot game/fumen game/mode game/play engine safefile textfile",
	"game/opener":          "game/solve game/bot game/fumen game/mode game/play engine",
	"game/records":         "game/match game/replay game/mode game/play scores background",
	"game/replaystore":     "game/records game/match game/replay game/mode game/play scores safefile textfile",
	"game/session":         "game/puzzle game/solve game/autoplay game/bot game/replaystore game/records game/match game/replay game/mode game/play engine scores background",
	"game/netplay":         "game/autoplay game/match game/replay game/mode game/play scores background textfile",
	"game/sshkey":          "safefile textfile",
	"game/server":          "game/* scores tui tui/term background safefile textfile",
	"game/remote":          "game/server game/netplay game/sshkey background safefile",
	"game/config":          "game/tomlfile game/play safefile textfile",
	"game/fumen":           "engine",
	"game/fumen/fumentest": "game/fumen engine",
	"game/draw":            "game/config game/match game/mode game/play engine tui",
	"game/export":          "game/export/* game/draw game/fumen game/match game/replay game/mode game/play engine tui picture safefile textfile",
	"game/report":          "game/* engine scores tui textfile",
	"game/screen":          "game/* engine scores tui background safefile textfile testkit",

	"led/uttt":     "",
	"led/hal":      "",
	"led/driver":   "led/hal",
	"led/firmware": "led/driver/* led/hal led/uttt engine",
	"led/sim":      "led/hal",
	"led/avr":      "led/sim textfile",
	// Chips never see the drivers, or a mistake could be shared and so go unseen.
	"led/chip":     "led/sim",
	"led/circuit":  "led/chip led/sim led/hal",
	"led/rig":      "led/firmware/* led/circuit led/chip led/sim led/hal engine",
	"led/vcd":      "led/sim textfile",
	"led/analyser": "led/vcd led/sim textfile",
	"led/wokwi":    "textfile",
	"led/wiring":   "led/wokwi led/rig led/circuit led/chip led/sim led/hal textfile",
	"led/sketch":   "led/infer led/avr led/wiring led/rig led/circuit led/sim safefile textfile",
	"led/infer":    "led/avr led/wiring led/chip led/sim",
	"led/film":     "led/sim picture",
	"led/scenario": "led/sketch led/avr led/rig led/circuit led/film led/vcd led/sim led/hal engine picture safefile textfile",
	"led/capture":  "led/scenario led/wiring led/rig led/circuit led/chip led/film led/analyser led/vcd led/sim textfile",
	"led/live":     "led/sketch background led/scenario led/rig led/circuit led/film led/sim led/hal engine tui",

	"tui":      "",
	"tui/term": "tui",
	"tui/tty":  "tui/term tui",

	"background": "",
	"textfile":   "",
	"safefile":   "safefile textfile",
	"picture":    "safefile textfile",
	"cli":        "tui/tty textfile tools/manual",
	"scores":     "safefile textfile",

	"internal":   "",
	"testkit":    "testkit testkit/* tui tui/term",
	"tools":      "",
	"tools/tune": "game/* engine",

	"cmd/tetris": "game/* engine scores tui tui/tty background cli safefile textfile",
	"cmd/ledsim": "led/* engine tui/tty background cli safefile textfile",
}

// portable packages must be fit for a microcontroller.
var portable = []string{"engine", "led/uttt", "led/hal", "led/driver", "led/firmware"}

type pkg struct {
	name, dir      string
	imports, files []string
}

func short(path string) string {
	return strings.TrimPrefix(strings.TrimPrefix(path, "tetris/"), "internal/")
}

func packages(t *testing.T) []pkg {
	t.Helper()
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no go command to list the packages")
	}
	const format = `{{.ImportPath}}|{{.Dir}}|{{join .Imports " "}}|{{join .GoFiles " "}}`
	out, err := exec.Command("go", "list", "-f", format, "tetris/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	var all []pkg
	for line := range strings.Lines(string(out)) {
		f := strings.Split(line, "|")
		all = append(all, pkg{short(f[0]), f[1], strings.Fields(f[2]), strings.Fields(f[3])})
		// Reading the folder tells the test cache that the result depends on it.
		if _, err := filepath.Glob(filepath.Join(f[1], "*.go")); err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// family returns the entry of mayImport that governs a package.
func family(name string) (string, bool) {
	for {
		if _, ok := mayImport[name]; ok {
			return name, true
		}
		slash := strings.LastIndexByte(name, '/')
		if slash < 0 {
			return "", false
		}
		name = name[:slash]
	}
}

func allowed(family, imported string) bool {
	return slices.ContainsFunc(strings.Fields(mayImport[family]), func(pattern string) bool {
		prefix, wild := strings.CutSuffix(pattern, "*")
		return imported == pattern || wild && strings.HasPrefix(imported, prefix)
	})
}

func TestImportsFollowTheArrows(t *testing.T) {
	for _, p := range packages(t) {
		family, known := family(p.name)
		if !known {
			t.Errorf("%s has no entry in mayImport", p.name)
		}
		for _, path := range p.imports {
			switch {
			case strings.HasPrefix(path, "tetris/"):
				if !allowed(family, short(path)) {
					t.Errorf("%s may not import %s", p.name, short(path))
				}
			case slices.Contains(portable, family):
				t.Errorf("%s is portable and may not import %s", p.name, path)
			case strings.Contains(path, "/tcell") && family != "tui/term":
				t.Errorf("%s imports tcell, which only term may", p.name)
			}
		}
	}
}

// eachNode visits the syntax of all code but the tests.
func eachNode(t *testing.T, visit func(p pkg, node ast.Node, at token.Position)) {
	for _, p := range packages(t) {
		for _, name := range p.files {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(p.dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				visit(p, node, files.Position(node.Pos()))
			}
		}
	}
}

func isUnder(p pkg, folders ...string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return strings.HasPrefix(p.name+"/", folder+"/") })
}

func TestOnlyTheTTYAndTheCommandsTouchTheProcess(t *testing.T) {
	process := regexp.MustCompile(`^(os\.(Getenv|LookupEnv|Setenv|Stdin|Stdout|Stderr|Exit)|signal\.(Notify.*|Ignore|Reset)|debug\.Set.*|runtime\.Goexit)$`)
	eachNode(t, func(p pkg, node ast.Node, at token.Position) {
		// An output file that is standard output itself must not be replaced.
		exempt := isUnder(p, "cmd", "tui/tty", "testkit", "tools") || filepath.Base(at.Filename) == "output.go" && p.name == "safefile"
		if name, ok := node.(*ast.SelectorExpr); ok && !exempt && !strings.HasSuffix(p.name, "test") && process.MatchString(types.ExprString(name)) {
			t.Errorf("%s: %s belongs to the whole process", at, types.ExprString(name))
		}
	})
}

func TestScreensAndSessionsStartNoGoroutineOfTheirOwn(t *testing.T) {
	eachNode(t, func(p pkg, node ast.Node, at token.Position) {
		if _, isGo := node.(*ast.GoStmt); isGo && isUnder(p, "game", "led") {
			t.Errorf("%s: only package background recovers a panic", at)
		}
	})
}

func TestPortableCodeHasNoFloatsOrGoroutines(t *testing.T) {
	eachNode(t, func(p pkg, node ast.Node, at token.Position) {
		if family, _ := family(p.name); slices.Contains(portable, family) && !isPortable(node) {
			t.Errorf("%s: not portable", at)
		}
	})
}

func isPortable(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.GoStmt, *ast.ChanType:
		return false
	case *ast.BasicLit:
		return n.Kind != token.FLOAT
	case *ast.Ident:
		return n.Name != "float32" && n.Name != "float64"
	}
	return true
}

// Package architecture has no code. Its tests hold the rules of
// docs/architecture.md about which package may import which.
package architecture

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// mayImport lists, for each package and those below it, the project packages
// that it may import. The longest matching name counts, and "x/*" is all below x.
var mayImport = map[string]string{
	"engine":     "",
	"play":       "engine",
	"mode":       "play engine",
	"match":      "replay mode play engine",
	"replay":     "mode play engine textfile",
	"bot":        "play engine textfile",
	"arena":      "bot match replay mode play engine",
	"tools/tune": "arena bot mode play engine",
	"archive":    "match replay mode play safefile textfile",
	"config":     "play safefile textfile",
	"fumen":      "engine",
	"safefile":   "safefile",
	"textfile":   "",
	"scores":     "safefile textfile",
	"term":       "",
	"cli":        "textfile tools/manual",
	"ui":         "ui/* term scores arena bot config archive replay match mode play engine textfile",

	"ui/export": "ui/* term fumen picture replay match mode play engine",

	"uttt":     "",
	"hal":      "",
	"driver":   "hal",
	"firmware": "driver/* hal engine uttt",
	"picture":  "",
	"sim":      "hal",
	// Chips never see the drivers, or a mistake could be shared and so go unseen.
	"sim/chip":     "sim",
	"sim/vcd":      "sim textfile",
	"sim/film":     "sim picture",
	"sim/rig":      "firmware/* sim/chip sim hal engine",
	"sim/scenario": "sim/rig sim/film sim/vcd sim hal engine picture textfile",
	"sim/capture":  "sim/scenario sim/rig sim/chip sim/film sim/vcd sim textfile",
	"sim/view":     "sim/scenario sim/rig sim/film sim hal engine term",

	"architecture":      "",
	"tools":             "",
	"testkit":           "testkit",
	"mode/modetest":     "mode play engine",
	"engine/enginetest": "engine",
	"fumen/fumentest":   "fumen engine",

	"cmd/tetris": "cli ui ui/* term scores arena bot config archive match replay fumen picture mode play engine textfile",
	"cmd/ledsim": "cli sim sim/* term picture engine textfile",
}

// portable packages must be fit for a microcontroller.
var portable = []string{"engine", "uttt", "hal", "driver", "firmware"}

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
			case strings.Contains(path, "/tcell") && family != "term":
				t.Errorf("%s imports tcell, which only term may", p.name)
			}
		}
	}
}

func TestPortableCodeHasNoFloatsOrGoroutines(t *testing.T) {
	for _, p := range packages(t) {
		if family, _ := family(p.name); !slices.Contains(portable, family) {
			continue
		}
		for _, name := range p.files {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(p.dir, name), nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if !isPortable(node) {
					t.Errorf("%s: not portable", files.Position(node.Pos()))
				}
			}
		}
	}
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

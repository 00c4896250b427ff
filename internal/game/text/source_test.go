package text

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// These are the source files whose texts a player of tetris can read, as patterns below the module's
// root. In the screens every word counts. Elsewhere only phrases do, as a single word is a keyword.
var (
	screenFiles = []string{"internal/game/screen/*.go", "internal/game/screen/*/*.go", "internal/game/draw/*.go", "internal/game/text/*.go"}
	otherFiles  = []string{
		"cmd/tetris/language.go", "cmd/tetris/mode_flags.go", "cmd/tetris/play.go", "cmd/tetris/practice.go", "cmd/tetris/screen.go", "cmd/tetris/serve.go", "cmd/tetris/seed.go", "cmd/tetris/watch.go",
		"internal/cli/cli.go", "internal/safefile/*.go", "internal/textfile/*.go", "internal/tomlfile/*.go",
		"internal/tui/key.go", "internal/tui/term/*.go", "internal/tui/tty/*.go",
		"internal/game/config/command.go", "internal/game/config/file.go", "internal/game/config/value.go",
		"internal/game/mode/*.go", "internal/game/mode/rulefile/check.go", "internal/game/match/verify.go", "internal/game/session/*.go",
		"internal/game/store/*/*.go", "internal/game/online/client/*.go", "internal/game/online/netplay/*.go", "internal/game/online/server/*.go",
		"internal/game/practice/progress/day.go", "internal/game/practice/puzzle/daily.go", "internal/game/practice/solve/effort.go",
	}
	// wordFiles supply a few names to the screens, among much that no player reads.
	wordFiles = []string{"internal/game/config/keys.go", "internal/game/config/settings.go", "internal/game/replay/notes.go"}
)

// notForPlayers matches the calls and the fields whose texts no screen shows: the log, the help of the
// command line, and the contents of files.
var notForPlayers = regexp.MustCompile(`^(Info|Warn|Error|With|panic|Fields|Cut|Fprintf|Fprintln|Reject|\w*VarP?|Use|Short|Long|Example)$`)

var (
	verb   = regexp.MustCompile(`%[+#-]?[0-9.]*(\[\d\])?[a-zU%]`)
	word   = regexp.MustCompile(`[A-Za-z]{2}`)
	phrase = regexp.MustCompile(`[A-Za-z]{2}[,:;]? +[A-Za-z]|[A-Za-z]{3} +%`)
)

// sourceTexts returns the English texts in the source, each with a place where it stands.
func sourceTexts(t *testing.T) map[string]string {
	texts := map[string]string{}
	collect := func(patterns []string, counts func(string) bool) {
		for _, pattern := range patterns {
			eachLiteralIn(t, pattern, func(text, place string) {
				if counts(text) {
					texts[text] = place
				}
			})
		}
	}
	collect(screenFiles, func(text string) bool { return word.MatchString(verb.ReplaceAllString(text, "")) })
	collect(otherFiles, func(text string) bool { return phrase.MatchString(verb.ReplaceAllString(text, "%")) })
	return texts
}

func eachLiteralIn(t *testing.T, pattern string, visit func(text, place string)) {
	paths, err := filepath.Glob(filepath.Join("../../..", pattern))
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s: %v", pattern, err)
	}
	for _, path := range paths {
		if name := filepath.Base(path); !strings.HasSuffix(name, "_test.go") && name != "screentest.go" && !strings.HasPrefix(name, "chinese") {
			eachLiteral(t, path, visit)
		}
	}
}

func eachLiteral(t *testing.T, path string, visit func(text, place string)) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.ImportSpec, *ast.Field:
			return false
		case *ast.CallExpr:
			return !notForPlayers.MatchString(lastName(node.Fun))
		case *ast.KeyValueExpr:
			return !notForPlayers.MatchString(lastName(node.Key))
		case *ast.BasicLit:
			if text, err := strconv.Unquote(node.Value); err == nil && node.Kind == token.STRING {
				visit(text, files.Position(node.Pos()).String())
			}
		}
		return true
	})
}

func lastName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	}
	return ""
}

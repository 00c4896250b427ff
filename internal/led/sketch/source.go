package sketch

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tetris/internal/textfile"
)

const maxSourceSize textfile.Limit = 16 << 20

// source is the files of a sketch that has yet to be compiled.
type source struct {
	dir string
	// main is the .ino that names the sketch, and files are all of them. Both are relative to dir.
	main  string
	files []string
}

// definesSetup tells a whole sketch from a further tab of one.
var definesSetup = regexp.MustCompile(`(?m)^\s*(void\s+setup|int\s+main)\s*\([^)]*\)\s*($|[^;\s])`)

// findSource takes an .ino or its folder. Unlike the Arduino IDE, it does not need the
// folder to be named after the sketch, or to hold no other.
func findSource(path string) (*source, error) {
	src := &source{dir: path}
	if !isFolder(path) {
		if _, err := maxSourceSize.ReadFile(path); err != nil {
			return nil, err
		}
		src.dir, src.main = filepath.Dir(path), filepath.Base(path)
	}
	entries, err := os.ReadDir(src.dir)
	if err != nil {
		return nil, err
	}
	var sketches, tabs, headers, code []string
	for _, entry := range entries {
		switch name := entry.Name(); {
		case entry.IsDir(), strings.HasPrefix(name, ".") && name != src.main: // editors' own files
		case hasExtension(name, ".ino") && src.isWhole(name):
			sketches = append(sketches, name)
		case hasExtension(name, ".ino"):
			tabs = append(tabs, name)
		case isHeader(name):
			headers = append(headers, name)
		case isCode(name):
			code = append(code, name)
		}
	}
	if err := src.chooseMain(sketches, tabs); err != nil {
		return nil, err
	}
	src.files = append([]string{src.main}, headers...)
	if len(sketches) <= 1 { // or else there is no telling whose the rest are
		src.files = slices.Concat(src.files, tabs, code, src.subfolder())
	}
	slices.Sort(src.files)
	src.files = slices.Compact(src.files)
	return src, nil
}

func isHeader(name string) bool { return hasExtension(name, ".h", ".hh", ".hpp", ".tpp", ".ipp") }

func isCode(name string) bool { return hasExtension(name, ".c", ".cpp", ".s") }

func (s *source) isWhole(name string) bool {
	text, _ := maxSourceSize.ReadFile(filepath.Join(s.dir, name)) // the compiler reports one that cannot be read
	return definesSetup.Match(text)
}

func (s *source) chooseMain(sketches, tabs []string) error {
	all, own := slices.Concat(sketches, tabs), baseName(s.dir)+".ino"
	switch {
	case slices.Contains(sketches, s.main):
	case slices.Contains(all, own):
		s.main = own
	case len(sketches) == 1:
		s.main = sketches[0]
	case s.main != "":
	case len(all) == 1:
		s.main = all[0]
	case len(all) == 0:
		return fmt.Errorf("%s: there is no .ino file in this folder", s.dir)
	default:
		return fmt.Errorf("%s: there are several sketches in this folder; name one, such as %s", s.dir, filepath.Join(s.dir, all[0]))
	}
	return nil
}

// subfolder lists the code under src, which is the one subfolder that Arduino compiles.
func (s *source) subfolder() (files []string) {
	_ = fs.WalkDir(os.DirFS(s.dir), "src", func(path string, _ fs.DirEntry, _ error) error { // most have none
		if isHeader(path) || isCode(path) {
			files = append(files, filepath.FromSlash(path))
		}
		return nil
	})
	return files
}

func (s *source) paths() (paths []string) {
	for _, name := range s.files {
		paths = append(paths, filepath.Join(s.dir, name))
	}
	return paths
}

// copyTo lays the files out as the compilers demand, and returns the path of the main one.
func (s *source) copyTo(parent string) (string, error) {
	name := strings.TrimSuffix(s.main, filepath.Ext(s.main))
	dir := filepath.Join(parent, name)
	main := filepath.Join(dir, name+".ino")
	for _, file := range s.files {
		to := filepath.Join(dir, file)
		if file == s.main {
			to = main
		}
		data, err := maxSourceSize.ReadFile(filepath.Join(s.dir, file))
		if err == nil {
			err = os.MkdirAll(filepath.Dir(to), 0o700)
		}
		if err == nil {
			// The compiler takes a byte-order mark for code, once Arduino has put lines before it.
			err = os.WriteFile(to, textfile.Decode(data), 0o600)
		}
		if err != nil {
			return "", err
		}
	}
	return main, nil
}

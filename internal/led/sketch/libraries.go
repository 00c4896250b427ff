package sketch

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tetris/internal/textfile"
)

// libraryFolders lists where the libraries of a sketch in a folder may be.
func libraryFolders(dir string) []string {
	sketchbooks := []string{"/usr/share/arduino"}
	if home, err := os.UserHomeDir(); err == nil {
		sketchbooks = append(sketchbooks,
			filepath.Join(home, "sketchbook"), filepath.Join(home, "Documents", "Arduino"), filepath.Join(home, "Arduino"))
		sketchbooks = append(sketchbooks, chosenSketchbook(home)...)
	}
	dir = RealPath(dir)
	var paths []string
	for _, sketchbook := range append(sketchbooks, filepath.Dir(dir), dir) {
		paths = append(paths, filepath.Join(sketchbook, "libraries"))
	}
	return folders(paths...)
}

// chosenSketchbook reads the preferences of the IDE that arduino-builder belongs to.
func chosenSketchbook(home string) (paths []string) {
	data, _ := maxSourceSize.ReadFile(filepath.Join(home, ".arduino15", "preferences.txt")) // there may be none
	for line := range strings.Lines(string(textfile.Decode(data))) {
		if path, found := strings.CutPrefix(line, "sketchbook.path="); found {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}

// folders keeps those that exist, once each.
func folders(paths ...string) (found []string) {
	for _, path := range paths {
		if path = RealPath(path); isFolder(path) && !slices.Contains(found, path) {
			found = append(found, path)
		}
	}
	return found
}

// RealPath is absolute and has no links, as far as that can be found out.
func RealPath(path string) string {
	if here, err := os.Getwd(); err == nil && !filepath.IsAbs(path) {
		path = here + string(filepath.Separator) + path // not Abs, which would resolve .. without regard to links
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Clean(path)
}

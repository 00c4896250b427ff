package sketch

import (
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tetris/internal/led/circuit"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

const (
	savedExtension = ".ledsim.wiring"
	// savedHeading is the first line of a saved wiring. It has the checksum of the other lines.
	savedHeading = "# Saved by ledsim play, which replaces it only while its checksum is %08x."
	savedAdvice  = "# Delete this file to have the wiring worked out again, as when the sketch's pins change.\n"
)

// SavedWiringPath is where SaveWiring writes: beside the sketch's file, or in its folder.
func (s *Sketch) SavedWiringPath() string {
	if isFolder(s.Path) {
		return filepath.Join(s.Path, baseName(s.Path)+savedExtension)
	}
	return strings.TrimSuffix(s.Path, filepath.Ext(s.Path)) + savedExtension
}

// AddSavedWiring adds the parts that SaveWiring saved, if there are any, and says so in a note.
func (s *Sketch) AddSavedWiring() error {
	path := s.SavedWiringPath()
	if !isFile(path) {
		return nil
	}
	s.Saved = true
	s.note("using the saved " + path + "; delete it if the sketch's pins have changed")
	return s.blameSavedWiring(s.AddWiring(path))
}

// blameSavedWiring adds advice to an error that the saved wiring may have caused.
func (s *Sketch) blameSavedWiring(err error) error {
	if err == nil || !s.Saved {
		return err
	}
	return fmt.Errorf("%w\ndelete the saved %s to have the wiring worked out again", err, s.SavedWiringPath())
}

// SaveWiring saves a wiring for AddSavedWiring to find. It replaces a file only if that is just as SaveWiring left it.
func (s *Sketch) SaveWiring(w *circuit.Wiring) error {
	path := s.SavedWiringPath()
	_, err := os.Lstat(path)
	if !errors.Is(err, fs.ErrNotExist) && !isUneditedWiring(path) {
		return fmt.Errorf("%s was written or changed by hand; rename or delete it, and save again", path)
	}
	body := savedAdvice + w.Text()
	return safefile.WriteFile(path, []byte(headingFor(body)+"\n"+body))
}

func headingFor(body string) string {
	return fmt.Sprintf(savedHeading, crc32.ChecksumIEEE([]byte(body)))
}

// isUneditedWiring reports whether a file's heading has the checksum of its other lines. Other line
// ends, such as Git may give a file, are no edit.
func isUneditedWiring(path string) bool {
	if !isFile(path) {
		return false
	}
	data, err := maxWiringSize.ReadFile(path)
	heading, body, _ := strings.Cut(strings.ReplaceAll(string(textfile.Decode(data)), "\r\n", "\n"), "\n")
	return err == nil && heading == headingFor(body)
}

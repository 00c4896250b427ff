package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"tetris/internal/testkit"
)

func TestOnlyNamesAndContentsDecideTheBytes(t *testing.T) {
	for _, name := range []string{"a.tar.gz", "a.zip"} {
		packed := func(contents string, mode fs.FileMode, written time.Time) []byte {
			folder, archive := filepath.Join(t.TempDir(), "toy"), filepath.Join(t.TempDir(), name)
			page := filepath.Join(folder, "page.md")
			testkit.Must(t, os.Mkdir(folder, 0o700))
			testkit.Must(t, os.WriteFile(page, []byte(contents), mode))
			testkit.Must(t, os.Chtimes(page, written, written))
			testkit.Must(t, pack(folder, archive, time.Unix(1e9, 0).UTC()))
			out, err := os.ReadFile(archive)
			testkit.Must(t, err)
			return out
		}
		first := packed("text", 0o644, time.Unix(15e8, 0))
		if !bytes.Equal(first, packed("text", 0o600, time.Unix(16e8, 0))) {
			t.Errorf("%s depends on the file's date or permissions", name)
		}
		if bytes.Equal(first, packed("next", 0o644, time.Unix(15e8, 0))) {
			t.Errorf("%s does not depend on the file's contents", name)
		}
	}
}

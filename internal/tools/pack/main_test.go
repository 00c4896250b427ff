package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestOnlyNamesAndContentsDecideTheBytes(t *testing.T) {
	for _, name := range []string{"a.tar.gz", "a.zip"} {
		packed := func(contents string, mode fs.FileMode, written time.Time) []byte {
			folder, archive := filepath.Join(t.TempDir(), "toy"), filepath.Join(t.TempDir(), name)
			page := filepath.Join(folder, "page.md")
			must(t, os.Mkdir(folder, 0o700))
			must(t, os.WriteFile(page, []byte(contents), mode))
			must(t, os.Chtimes(page, written, written))
			must(t, pack(folder, archive, time.Unix(1e9, 0).UTC()))
			out, err := os.ReadFile(archive)
			must(t, err)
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

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

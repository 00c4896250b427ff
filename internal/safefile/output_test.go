package safefile_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tetris/internal/safefile"
	"tetris/internal/testkit"
)

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	testkit.Must(t, err)
	var names []string
	for _, e := range entries {
		names = append(names, e.Name())
	}
	if !slices.Equal(names, want) {
		t.Errorf("files %q, want %q", names, want)
	}
}

func wantText(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", path, got, err, want)
	}
}

func draft(t *testing.T, path, text string) *safefile.Output {
	t.Helper()
	f, err := safefile.Create(path)
	testkit.Must(t, err)
	_, err = f.Write([]byte(text))
	testkit.Must(t, err)
	return f
}

func TestAFileChangesOnlyAtCommit(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	testkit.Must(t, draft(t, path, "old").Commit())
	draft(t, path, strings.Repeat("lost", 1<<16)).Abort()
	f := draft(t, path, "new")
	wantText(t, path, "old")
	testkit.Must(t, f.Commit())
	f.Abort()
	wantText(t, path, "new")
	wantFiles(t, dir, "a")
}

func TestALinkIsFollowed(t *testing.T) {
	dir := t.TempDir()
	target, link := filepath.Join(dir, "target"), filepath.Join(dir, "link")
	testkit.Must(t, draft(t, target, "old").Commit())
	if err := os.Symlink(target, link); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	if _, err := os.Lstat(link); err != nil {
		t.Skip("Wine reports a link made, but makes none:", err)
	}
	testkit.Must(t, draft(t, link, "new").Commit())
	wantText(t, target, "new")
}

func TestRedirectedOutputIsAddedToNotReplaced(t *testing.T) {
	out, err := os.Create(filepath.Join(t.TempDir(), "out"))
	testkit.Must(t, err)
	defer func(stdout *os.File) { os.Stdout = stdout }(os.Stdout)
	os.Stdout = out
	testkit.Must(t, draft(t, out.Name(), "one ").Commit())
	testkit.Must(t, draft(t, out.Name(), "two").Commit())
	testkit.Must(t, out.Close())
	wantText(t, out.Name(), "one two")
}

func TestErrorsNameTheFileAskedFor(t *testing.T) {
	dir := t.TempDir()
	missing := filepath.Join(dir, "no", "a.png")
	err := safefile.WriteFile(missing, nil)
	if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), missing) || strings.Contains(err.Error(), ".tmp") {
		t.Error(err)
	}
	if _, err := safefile.Create(dir); err == nil {
		t.Error("a folder was accepted")
	}
}

// Package testkit holds what the tests of many packages share: fixed seeds
// and golden files.
package testkit

import (
	"flag"
	"os"
	"path/filepath"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// Main runs a package's tests with property tests seeded, so that every run
// tries the same cases. Pass -rapid.seed=0 to explore new ones.
func Main(m *testing.M) {
	if seed := flag.Lookup("rapid.seed"); seed != nil {
		_ = seed.Value.Set("1984")
	}
	m.Run()
}

// Golden compares got with the file testdata/name.
func Golden(t testing.TB, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if *update {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if got != string(want) {
		t.Errorf("%s differs.\ngot:\n%s\nwant:\n%s", path, got, want)
	}
}

// Must ends the test if err is not nil.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

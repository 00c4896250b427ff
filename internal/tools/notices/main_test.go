package main

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"tetris/internal/testkit"
)

// folderWith returns a new folder whose files each contain "Text of" and their name.
func folderWith(t *testing.T, names ...string) string {
	t.Helper()
	folder, files := t.TempDir(), fstest.MapFS{}
	for _, name := range names {
		files[name] = &fstest.MapFile{Data: []byte("Text of " + name + "\n")}
	}
	if err := os.CopyFS(folder, files); err != nil {
		t.Fatal(err)
	}
	return folder
}

func (m listedModule) pkg(folder string) listedPackage {
	return listedPackage{ImportPath: m.Path + "/" + folder, Dir: filepath.Join(m.Dir, folder), Module: &m}
}

func listOf(t *testing.T, packages ...listedPackage) io.Reader {
	t.Helper()
	var list bytes.Buffer
	for _, p := range packages {
		if err := json.NewEncoder(&list).Encode(p); err != nil {
			t.Fatal(err)
		}
	}
	return &list
}

func TestOnlyWhatIsLinkedHasItsNotices(t *testing.T) {
	goroot := folderWith(t, "LICENSE", "PATENTS", "src/runtime/proc.go")
	toy := listedModule{Path: "example.org/toy", Version: "v1.0.0", Dir: folderWith(t,
		"Licence.md", "NOTICE", "README", "license.go", "borrowed/COPYING", "borrowed/a/a.go", "borrowed/b/b.go", "unused/LICENSE")}
	image := listedModule{Path: "golang.org/x/image", Version: "v0.1.0", Dir: folderWith(t, "LICENSE", "font/inconsolata/a.go")}
	own := listedModule{Path: "tetris", Main: true, Dir: folderWith(t, "cmd/main.go")}

	text, err := notices(listOf(t,
		toy.pkg("borrowed/b"), image.pkg("font/inconsolata"), toy.pkg("borrowed/a"), own.pkg("cmd"),
		listedPackage{ImportPath: "runtime", Dir: filepath.Join(goroot, "src", "runtime"), Root: goroot},
	), "go1.0")
	if err != nil {
		t.Fatal(err)
	}
	testkit.Golden(t, "notices.txt", text)
}

func TestAModuleWithNoLicenceIsRefusedByName(t *testing.T) {
	for _, file := range []string{"README", "NOTICE", "license.go", "LICENSE/a.go", "a/LICENSE"} {
		toy := listedModule{Path: "example.org/toy", Version: "v1.0.0", Dir: folderWith(t, "a/a.go", file)}
		_, err := notices(listOf(t, toy.pkg("a")), "go1.0")
		if err == nil || !strings.Contains(err.Error(), "example.org/toy v1.0.0: there is no licence file") {
			t.Errorf("with only %s: %v", file, err)
		}
	}
}

func TestAnEmptyOrBrokenListIsRefused(t *testing.T) {
	for list, cause := range map[string]string{"": "no dependencies", `{"ImportPath": "fmt"`: "output of go list"} {
		if _, err := notices(strings.NewReader(list), "go1.0"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", list, err)
		}
	}
}

// This finds a dependency with no licence when it is added, rather than at a release.
func TestEveryModuleOfTheProgramsHasALicence(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("there is no go command to list the packages")
	}
	cmd := exec.Command("go", "list", "-deps", "-json", "tetris/cmd/...")
	cmd.Stderr = t.Output()
	list, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	components, err := readComponents(bytes.NewReader(list), "go1.0")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range components {
		// Some distributions move Go's own licence, which matters only for a release.
		if _, err := c.noticeFiles(); err != nil && c.packages[0].Module != nil {
			t.Errorf("%s: %v", c.name, err)
		}
	}
}

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// listedPackage is a package as go list -json describes it.
type listedPackage struct {
	ImportPath, Dir string
	// Module is nil in the standard library, where Root is GOROOT.
	Module *listedModule
	Root   string
}

type listedModule struct {
	Path, Version, Dir string
	Main               bool
}

// component is a module, or the standard library, with its packages that are linked.
type component struct {
	name, root string
	packages   []listedPackage
}

// readComponents groups the output of go list, leaving out the project's own module.
// The result is in order of name.
func readComponents(list io.Reader, goVersion string) ([]*component, error) {
	byName := map[string]*component{}
	for decoder := json.NewDecoder(list); ; {
		var p listedPackage
		if err := decoder.Decode(&p); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		name, root := "Go standard library and runtime "+goVersion, p.Root
		if m := p.Module; m != nil {
			if m.Main {
				continue
			}
			name, root = m.Path+" "+m.Version, m.Dir
		}
		if byName[name] == nil {
			byName[name] = &component{name: name, root: root}
		}
		byName[name].packages = append(byName[name].packages, p)
	}
	if len(byName) == 0 {
		return nil, errors.New("no dependencies were listed; pipe in go list -deps -json")
	}
	return slices.SortedFunc(maps.Values(byName), func(a, b *component) int { return strings.Compare(a.name, b.name) }), nil
}

var (
	licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|unlicense|copying)([-.].*)?$`)
	// These go with a licence but are not one. The Apache licence requires NOTICE.
	companionName = regexp.MustCompile(`(?i)^(notice|patents|copyright)([-.].*)?$`)
)

// noticeFiles returns the paths, from the root, of the files to reproduce. Code that a
// module took from elsewhere has its licence beside it, so every folder from a linked
// package up to the root is searched.
func (c *component) noticeFiles() ([]string, error) {
	files, err := c.noticeFilesIn(".")
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(files, licenceName.MatchString) {
		return nil, fmt.Errorf("there is no licence file in %s, so it cannot be released", c.root)
	}
	folders := map[string]bool{}
	for _, p := range c.packages {
		folder, err := filepath.Rel(c.root, p.Dir)
		if err != nil {
			return nil, err
		}
		for folder = filepath.ToSlash(folder); folder != "."; folder = path.Dir(folder) {
			folders[folder] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		more, err := c.noticeFilesIn(folder)
		if err != nil {
			return nil, err
		}
		files = append(files, more...)
	}
	return files, nil
}

func (c *component) noticeFilesIn(folder string) (files []string, err error) {
	entries, err := os.ReadDir(filepath.Join(c.root, folder))
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && path.Ext(name) != ".go" && (licenceName.MatchString(name) || companionName.MatchString(name)) {
			files = append(files, path.Join(folder, name))
		}
	}
	return files, err
}

package safefile

import (
	"cmp"
	"path/filepath"
)

// draft is a temporary file that is to replace its target in one step.
type draft struct {
	Writer
	fsys         FS
	path, target string
}

func newDraft(fsys FS, path, target string) (*draft, error) {
	w, err := fsys.Create(path, target)
	if err != nil {
		return nil, err
	}
	return &draft{w, fsys, path, target}, nil
}

// finish puts the draft in place, or removes it if writing it failed with err.
func (d *draft) finish(err error) error {
	if err == nil {
		err = d.Sync()
	}
	if err = cmp.Or(err, d.Close()); err == nil {
		err = d.fsys.Rename(d.path, d.target)
	}
	if err != nil {
		_ = d.fsys.Remove(d.path) // The first error is the one to report.
		return err
	}
	return d.fsys.SyncDir(filepath.Dir(d.target))
}

// Replace is [Locked.Write] for a file that the caller has locked in its own way.
func Replace(path string, data []byte) error { return replace(OS{}, path, data) }

func replace(fsys FS, path string, data []byte) error {
	// Under a lock one name will do, and so each write clears what a killed one left.
	target := followLinks(path)
	d, err := newDraft(fsys, target+tempSuffix, target)
	if err == nil {
		_, err = d.Write(data)
		err = d.finish(err)
	}
	return describe("write", path, err)
}

// followLinks finds the file behind a symbolic link, which a rename would
// otherwise overwrite. People link such files into a synchronised folder.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

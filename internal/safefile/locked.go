package safefile

import (
	"cmp"
	"io"
	"path/filepath"
)

// Locked is a [File] that no one else holds. The lock also covers companions
// of the file, such as a backup, so its methods take a path.
type Locked struct {
	file File
	lock io.Closer
}

// Unlock lets others in. The lock file stays: if it were removed, two
// processes could each lock a different file of that name.
func (l *Locked) Unlock() { release(l.lock) }

// Read returns the contents of path, as [File.Read] does.
func (l *Locked) Read(path string) ([]byte, error) { return l.file.read(path) }

// Write replaces path and returns once data is on the disk. After an error,
// path holds either what it held before or all of data.
func (l *Locked) Write(path string, data []byte) error {
	if err := l.file.checkSize(data); err != nil {
		return describe("write", path, err)
	}
	return describe("write", path, replace(l.file.fs(), followLinks(path), data))
}

func replace(fsys FS, path string, data []byte) error {
	// Under the lock one name will do, and so each write clears what a killed one left.
	temp := path + tempSuffix
	w, err := fsys.Create(temp, path)
	if err != nil {
		return err
	}
	if _, err = w.Write(data); err == nil {
		err = w.Sync()
	}
	if err = cmp.Or(err, w.Close()); err == nil {
		err = fsys.Rename(temp, path)
	}
	if err != nil {
		_ = fsys.Remove(temp) // The first error is the one to report.
		return err
	}
	return fsys.SyncDir(filepath.Dir(path))
}

// followLinks finds the file behind a symbolic link, which a rename would
// otherwise overwrite. People link such files into a synchronised folder.
func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

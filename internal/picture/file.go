// Package picture saves images: a PNG, or an animated GIF of any length. A file
// appears only when it is complete.
package picture

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// File is buffered output that takes its name only at Commit, so that a failed
// run leaves no half file and spoils no older one. A device or a pipe, which
// cannot be replaced, is written as the data comes.
type File struct {
	path string
	// target is what the file is renamed to, or "" if it is written in place.
	target string
	file   *os.File
	out    *bufio.Writer
}

// Create starts a file. Defer Abort, and call Commit when all is written.
func Create(path string) (*File, error) {
	f := &File{path: path}
	if err := f.open(); err != nil {
		f.Abort()
		return nil, f.explain(err)
	}
	f.out = bufio.NewWriterSize(f.file, 64<<10)
	return f, nil
}

func (f *File) open() error {
	old, err := os.Stat(f.path)
	if errors.Is(err, fs.ErrNotExist) && f.path != "" {
		return f.openBeside(f.path, 0o666)
	} else if err != nil {
		return err
	}
	// Replacing the file behind /dev/stdout would cut off the rest of the output.
	if stdout, err := os.Stdout.Stat(); err == nil && old.Mode().IsRegular() && os.SameFile(old, stdout) {
		f.file = os.Stdout
		return nil
	}
	// This also refuses a folder, and a read-only file that a rename would replace.
	if f.file, err = os.OpenFile(f.path, os.O_WRONLY, 0); err != nil || !old.Mode().IsRegular() {
		return err
	}
	if err := f.close(); err != nil {
		return err
	}
	target, err := filepath.EvalSymlinks(f.path)
	if err != nil {
		return err
	}
	return f.openBeside(target, old.Mode().Perm())
}

func (f *File) openBeside(target string, perm fs.FileMode) (err error) {
	folder, _ := filepath.Split(target)
	f.target = target
	f.file, err = os.OpenFile(fmt.Sprintf("%s.%016x.tmp", folder, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err == nil {
		drafts.Store(f.file.Name(), f.file)
	}
	return err
}

// Write implements io.Writer. Commit repeats any error, so it may be left until then.
func (f *File) Write(data []byte) (int, error) {
	n, err := f.out.Write(data)
	return n, f.explain(err)
}

// Commit completes the file and puts it in place.
func (f *File) Commit() error {
	if f.file == nil {
		return f.explain(fs.ErrClosed)
	}
	if f.target == "" {
		return f.explain(cmp.Or(f.out.Flush(), f.close()))
	}
	draft := f.file.Name()
	err := cmp.Or(f.out.Flush(), f.file.Sync(), f.close())
	if err == nil {
		err = os.Rename(draft, f.target)
	}
	if err != nil {
		_ = os.Remove(draft) // the first error is the one to report
	}
	return f.explain(err)
}

// Abort throws away what was written. After Commit it does nothing.
func (f *File) Abort() {
	if f.file == nil {
		return
	}
	draft := f.file.Name()
	_ = f.close() // the data is not wanted
	if f.target != "" {
		_ = os.Remove(draft)
	}
}

func (f *File) close() error {
	file := f.file
	drafts.Delete(file.Name())
	if f.file = nil; file == os.Stdout {
		return nil
	}
	return file.Close()
}

// explain names the file that the user asked for, not its draft.
func (f *File) explain(err error) error {
	if err == nil {
		return nil
	}
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return fmt.Errorf("cannot write %s: %w", cmp.Or(f.path, `""`), err)
}

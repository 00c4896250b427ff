package safefile

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"
	"github.com/rogpeppe/go-internal/robustio"
)

// FS is the file operations that a [File] is made of. Tests wrap [OS] to make
// each of them fail.
type FS interface {
	MkdirAll(dir string) error
	// Lock takes an exclusive lock on path, or fails with ErrLocked after timeout.
	Lock(path string, create bool, timeout time.Duration) (io.Closer, error)
	// Open opens a regular file for reading.
	Open(path string) (io.ReadCloser, error)
	// Create makes path anew, with the permissions of model if that exists.
	Create(path, model string) (Writer, error)
	Rename(from, to string) error
	Remove(path string) error
	// SyncDir makes a rename in dir outlast a power failure.
	SyncDir(dir string) error
}

// Writer is a file open for writing.
type Writer interface {
	io.WriteCloser
	Sync() error
}

// OS is the real file system.
type OS struct{}

const (
	// Without O_NONBLOCK, opening a FIFO waits for a writer that never comes.
	readFlags = os.O_RDONLY | syscall.O_NONBLOCK

	lockPollInterval = 2 * time.Millisecond
	sharingTimeout   = 2 * time.Second

	// The user's umask narrows these.
	filePerm = 0o666
	dirPerm  = 0o777
)

// MkdirAll implements [FS].
func (OS) MkdirAll(dir string) error { return os.MkdirAll(dir, dirPerm) }

// Lock implements [FS]. The system drops the lock when its process dies.
func (OS) Lock(path string, create bool, timeout time.Duration) (io.Closer, error) {
	flags := readFlags
	if create {
		flags |= os.O_CREATE
	}
	lock := flock.New(path, flock.SetFlag(flags), flock.SetPermissions(filePerm))
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	switch _, err := lock.TryLockContext(ctx, lockPollInterval); {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, ErrLocked
	case err != nil:
		return nil, err
	}
	return lock, nil
}

// Open implements [FS].
func (OS) Open(path string) (io.ReadCloser, error) {
	f, err := os.OpenFile(path, readFlags, 0)
	for end := time.Now().Add(sharingTimeout); isSharingViolation(err) && time.Now().Before(end); {
		time.Sleep(lockPollInterval)
		f, err = os.OpenFile(path, readFlags, 0)
	}
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = ErrNotRegular
	}
	if err != nil {
		release(f)
		return nil, err
	}
	return f, nil
}

// isSharingViolation reports that Windows keeps readers from a file, as it does
// while a writer renames it or a virus scanner has it.
func isSharingViolation(err error) bool {
	const errorSharingViolation = syscall.Errno(32)
	return runtime.GOOS == "windows" && errors.Is(err, errorSharingViolation)
}

// Create implements [FS].
func (OS) Create(path, model string) (Writer, error) {
	// Whatever is there may be a link or a FIFO, so it is removed and not opened.
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, filePerm)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(model); err == nil && info.Mode().IsRegular() {
		_ = f.Chmod(info.Mode().Perm()) // FAT and some network drives have no permissions.
	}
	return f, nil
}

// Rename implements [FS]. It retries on Windows, where a virus scanner can
// hold a new file for a moment.
func (OS) Rename(from, to string) error { return robustio.Rename(from, to) }

// Remove implements [FS].
func (OS) Remove(path string) error { return os.Remove(path) }

// SyncDir implements [FS]. It does nothing where folders cannot be synced.
func (OS) SyncDir(dir string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	d, err := os.Open(dir)
	if err != nil {
		return err
	}
	defer release(d)
	err = d.Sync()
	if errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil
	}
	return err
}

package safefile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
)

// Output is a buffered file that takes its name only at Commit, so that a failed
// run leaves no half file and spoils no older one. A device or a pipe, which
// cannot be replaced, is written as the data comes.
type Output struct {
	path string
	out  *bufio.Writer
	// finish is given the error of the writing, if any. It is nil once it has run.
	finish func(error) error
	// draft is nil for a device or a pipe.
	draft *draft
}

// unfinished has the draft of every Output that is open.
var unfinished sync.Map

// Create starts a file. Defer Abort, and call Commit when all is written.
func Create(path string) (*Output, error) {
	o := &Output{path: path, out: bufio.NewWriterSize(nil, 64<<10)}
	if err := o.open(); err != nil {
		return nil, o.Explain(err)
	}
	return o, nil
}

// WriteFile makes an Output that holds data.
func WriteFile(path string, data []byte) error {
	o, err := Create(path)
	if err != nil {
		return err
	}
	_, _ = o.Write(data) // Commit repeats the error
	return o.Commit()
}

func (o *Output) open() error {
	old, err := os.Stat(o.path)
	if errors.Is(err, fs.ErrNotExist) && o.path != "" {
		return o.openDraft()
	} else if err != nil {
		return err
	}
	// Replacing the file behind /dev/stdout would cut off the rest of the output.
	if stdout, err := os.Stdout.Stat(); err == nil && old.Mode().IsRegular() && os.SameFile(old, stdout) {
		o.out.Reset(os.Stdout)
		o.finish = func(err error) error { return err }
		return nil
	}
	// This also refuses a folder, and a read-only file that a rename would replace.
	file, err := os.OpenFile(o.path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if old.Mode().IsRegular() {
		release(file)
		return o.openDraft()
	}
	o.out.Reset(file)
	o.finish = func(err error) error { return cmp.Or(err, file.Close()) }
	return nil
}

func (o *Output) openDraft() error {
	target := followLinks(o.path)
	folder, _ := filepath.Split(target)
	d, err := newDraft(OS{}, fmt.Sprintf("%s.%016x%s", folder, rand.Uint64(), tempSuffix), target)
	if err != nil {
		return err
	}
	unfinished.Store(d, nil)
	o.draft = d
	o.out.Reset(d)
	o.finish = func(err error) error {
		defer unfinished.Delete(d)
		return d.finish(err)
	}
	return nil
}

// Write implements io.Writer. Commit repeats any error, so it may be left until then.
func (o *Output) Write(data []byte) (int, error) {
	n, err := o.out.Write(data)
	return n, o.Explain(err)
}

// Commit completes the file and puts it in place.
func (o *Output) Commit() error {
	if o.finish == nil {
		return o.Explain(fs.ErrClosed)
	}
	finish := o.finish
	o.finish = nil
	return o.Explain(finish(o.out.Flush()))
}

// CommitWithHeader is Commit for a format whose header is known only at the end. The header replaces
// the first bytes that were written, except on a device or a pipe, which has been sent them already.
func (o *Output) CommitWithHeader(header []byte) error {
	if o.draft == nil || o.finish == nil || o.out.Flush() != nil {
		return o.Commit()
	}
	if file, isFile := o.draft.Writer.(io.WriterAt); isFile {
		if _, err := file.WriteAt(header, 0); err != nil {
			o.Abort()
			return o.Explain(err)
		}
	}
	return o.Commit()
}

// Abort throws away what was written. After Commit it does nothing.
func (o *Output) Abort() {
	if o.finish != nil {
		_ = o.finish(fs.ErrClosed) // which it gives back
		o.finish = nil
	}
}

// Explain words a failure to write, naming the file that the user asked for and
// not its draft. It passes nil through.
func (o *Output) Explain(err error) error { return describe("write", cmp.Or(o.path, `""`), err) }

// RemoveDrafts throws away every unfinished Output, for a program about to exit.
func RemoveDrafts() {
	for d := range unfinished.Range {
		_ = d.(*draft).finish(fs.ErrClosed) // which it gives back
	}
}

// UnusedName returns path, or if that is taken, path with a number before its extension.
func UnusedName(path string) string {
	extension := filepath.Ext(path)
	stem := strings.TrimSuffix(path, extension)
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
}

package custom

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"tetris/internal/game/rulefile"
	"tetris/internal/safefile"
	"tetris/internal/textfile"
)

// FileName is that of the page's rule file, in the data folder.
const FileName = "custom.toml"

// file is where the page keeps its rules.
type file struct {
	safefile.File
	// text is what the file should hold. It is replaced only if writable.
	text     []byte
	writable bool
	trouble  string
}

// fileIn takes a folder that is "" for a user with no home, whose rules are not kept.
func fileIn(folder string) file {
	if folder == "" {
		return file{}
	}
	return file{File: safefile.File{Path: filepath.Join(folder, FileName), Limit: rulefile.MaxSize}}
}

// report leaves the folder out, which on a server is not the player's to know.
func (f *file) report(lead string, err error) {
	f.trouble = lead + strings.ReplaceAll(err.Error(), filepath.Dir(f.Path)+string(filepath.Separator), "")
}

// load calls found if there are rules. A file that cannot be read is never written over.
func (f *file) load(host Host, found func(rulefile.Rules)) {
	disk := f.File
	if disk.Path == "" {
		return
	}
	host.Await(func(context.Context) func() {
		data, err := disk.Read()
		if errors.Is(err, fs.ErrNotExist) {
			return func() { f.writable = true }
		} else if err != nil {
			return func() { f.report("Changes will not be saved: ", err) }
		}
		m, err := rulefile.Parse(textfile.Decode(data))
		if err != nil {
			return func() { f.report("Changes will not be saved: "+FileName+":", err) }
		}
		return func() {
			f.writable, f.text = true, rulefile.Of(m).Format()
			found(rulefile.Of(m))
		}
	})
}

func (f *file) save(host Host, r rulefile.Rules) {
	disk, text := f.File, r.Format()
	if _, clash := r.Mode(); clash != nil || !f.writable || bytes.Equal(text, f.text) {
		return
	}
	f.text = text
	host.Go(func(context.Context) func() {
		locked, err := disk.Lock()
		if err == nil {
			defer locked.Unlock()
			err = locked.Write(disk.Path, text)
		}
		if err == nil {
			return nil
		}
		return func() {
			f.text = nil
			f.report("Not saved: ", err)
		}
	})
}

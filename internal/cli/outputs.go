package cli

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// Output is a file that a command has been asked to write.
type Output struct {
	// Flag is how the file was named, such as "--gif".
	Flag string
	// Path is empty if the file was not asked for.
	Path string
	Kind FileKind
}

// CheckOutputs refuses, as wrong usage, to write over one of the inputs, over another
// of the outputs, or over a file of another kind. Call it before any work.
//
// A file may be replaced if it is empty, if its contents are of the output's kind, or if
// it has that kind's extension and is not recognisably anything else. Devices and pipes
// are always allowed.
func CheckOutputs(cmd *cobra.Command, inputs []string, outputs ...Output) error {
	for i, o := range outputs {
		existing, err := os.Stat(o.Path)
		if o.Path == "" || err == nil && !existing.Mode().IsRegular() {
			continue
		}
		for _, input := range inputs {
			if sameFile(o.Path, input) {
				return Usagef("%s %s would overwrite the input %s; give %[1]s a file of its own", o.Flag, o.Path, input)
			}
		}
		for _, other := range outputs[:i] {
			if sameFile(o.Path, other.Path) {
				return Usagef("%s %s would overwrite what %s writes; give each a file of its own", o.Flag, o.Path, other.Flag)
			}
		}
		// The file behind /dev/stdout is added to, not replaced.
		if err != nil || existing.Size() == 0 || os.SameFile(existing, stdoutFile(cmd)) {
			continue
		}
		if err := o.checkKind(existing.Size()); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) checkKind(size int64) error {
	found, extension := kindOfFile(o.Path), strings.ToLower(filepath.Ext(o.Path))
	switch {
	case found == o.Kind, found == unknownKind && (extension == o.Kind.extension || o.Kind.isEEPROM && slices.Contains(eepromSizes, size)):
		return nil
	case o.Kind.isLog && (extension == ".log" || extension == ".txt" || extension == ".out"):
		return nil
	}
	what := "holds " + found.name + ","
	if found == unknownKind {
		what = "is"
	}
	return Usagef("%s %s would overwrite a file that %s not %s\nput a name such as out%s after %[1]s, or remove the file first",
		o.Flag, o.Path, what, o.Kind.name, o.Kind.extension)
}

// sameFile reports whether two paths lead to one file, which need not exist yet.
func sameFile(a, b string) bool {
	if a == "" || b == "" {
		return false
	}
	if first, second := stat(a), stat(b); first != nil || second != nil {
		return os.SameFile(first, second)
	}
	folderA, nameA := destination(a)
	folderB, nameB := destination(b)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	return os.SameFile(folderA, folderB) && (nameA == nameB || ignoresCase && strings.EqualFold(nameA, nameB))
}

// stat is nil for a file that cannot be looked at, which os.SameFile takes as unlike any other.
func stat(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// destination says where a new file would appear, which a dangling link may move.
func destination(path string) (folder fs.FileInfo, name string) {
	const maxLinks = 40
	dir, name := filepath.Split(path)
	for range maxLinks {
		target, err := os.Readlink(dir + name)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = dir + target // not Join, which would resolve .. without regard to links
		}
		dir, name = filepath.Split(target)
	}
	return stat(dir + "."), name
}

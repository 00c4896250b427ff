package cli

import (
	"path/filepath"
	"runtime"
)

// Glob expands wildcards in file arguments on Windows, whose shells leave that
// to the program. An argument that matches nothing stays as it is.
func Glob(args []string) []string {
	if runtime.GOOS != "windows" {
		return args
	}
	var files []string
	for _, arg := range args {
		matches, _ := filepath.Glob(arg) // a bad pattern matches nothing
		if len(matches) == 0 {
			matches = []string{arg}
		}
		files = append(files, matches...)
	}
	return files
}

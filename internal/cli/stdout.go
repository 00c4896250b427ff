package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"tetris/internal/tui/tty"
)

// checkedOutput keeps the first failure to write for Run to report, once. Its
// callers are told of none, so no command has to check what it prints.
type checkedOutput struct {
	out io.Writer
	err error
}

// checkStdout has root print through a checkedOutput, unless it prints to a terminal.
// That fails only when its window has closed, which is an ordinary way to leave.
func checkStdout(root *cobra.Command) *checkedOutput {
	checked := &checkedOutput{out: root.OutOrStdout()}
	if !tty.IsTerminal(checked.out) {
		root.SetOut(checked)
	}
	return checked
}

func (c *checkedOutput) Write(data []byte) (int, error) {
	if c.err == nil {
		_, c.err = c.out.Write(data)
	}
	return len(data), nil
}

// failure words the failure to write, if there was one.
func (c *checkedOutput) failure() error {
	cause := c.err
	if cause == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err
	}
	return fmt.Errorf("cannot write to standard output: %w", cause)
}

// stdoutFile describes the file that a command prints to, or is nil.
func stdoutFile(cmd *cobra.Command) fs.FileInfo {
	out := cmd.OutOrStdout()
	if checked, ok := out.(*checkedOutput); ok {
		out = checked.out
	}
	file, ok := out.(fs.File)
	if !ok {
		return nil
	}
	info, _ := file.Stat() // nil on failure
	return info
}

// MuteTerminal drops all that the program would still print to its terminal, errors
// included. Call it if the terminal is Busy after Close, when printing could block.
func MuteTerminal(cmd *cobra.Command) {
	root := cmd.Root()
	if tty.IsTerminal(root.OutOrStdout()) {
		root.SetOut(io.Discard)
	}
	if tty.IsTerminal(root.ErrOrStderr()) {
		root.SetErr(io.Discard)
	}
}

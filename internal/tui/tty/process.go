package tty

import (
	"io"
	"os"
	"os/signal"
	"syscall"

	xterm "golang.org/x/term"
)

// IsTerminal reports whether w is a terminal.
func IsTerminal(w io.Writer) bool {
	file, isFile := w.(*os.File)
	return isFile && xterm.IsTerminal(int(file.Fd()))
}

// OnInterrupt has Ctrl-C and SIGTERM run tidy before they end the program. It is
// for commands that do not take over the terminal.
func OnInterrupt(tidy func()) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		tidy()
		os.Exit(128 + int(number))
	}()
}

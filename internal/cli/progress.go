package cli

import (
	"fmt"
	"io"
	"time"

	"tetris/internal/tui/tty"
)

// Progress says how far a long job has come. A job of under a second says nothing.
type Progress struct{ stop, stopped chan struct{} }

// StartProgress prints what status returns from time to time, until Stop: over and
// over on one line of a terminal, and line by line into anything else. It calls
// status on a goroutine of its own.
func StartProgress(out io.Writer, status func() string) *Progress {
	p := &Progress{make(chan struct{}), make(chan struct{})}
	format, every := "%-*s\n", 5*time.Second
	inPlace := tty.IsTerminal(out)
	if inPlace {
		format, every = "\r%-*s", 200*time.Millisecond
	}
	go func() {
		defer close(p.stopped)
		width := 0
		for wait := time.Second; ; wait = every {
			select {
			case <-time.After(wait):
				line := status()
				fmt.Fprintf(out, format, width, line)
				if inPlace {
					width = max(width, len(line))
				}
			case <-p.stop:
				if width > 0 {
					fmt.Fprintf(out, "\r%*s\r", width, "")
				}
				return
			}
		}
	}()
	return p
}

// Stop ends the reports, and erases the line on a terminal.
func (p *Progress) Stop() {
	close(p.stop)
	<-p.stopped
}

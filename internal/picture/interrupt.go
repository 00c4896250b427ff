package picture

import (
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// drafts has the name of every unfinished file.
var drafts sync.Map

// TidyOnInterrupt has Ctrl-C and SIGTERM remove the unfinished files before they
// end the program. It is for commands that have no other use for those signals.
func TidyOnInterrupt() {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		for name, file := range drafts.Range {
			_ = file.(*os.File).Close() // Windows removes no open file
			_ = os.Remove(name.(string))
		}
		os.Exit(128 + int(number))
	}()
}

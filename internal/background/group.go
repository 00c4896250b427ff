package background

import (
	"fmt"
	"runtime/debug"
	"sync"
)

// Group owns goroutines that have no terminal to report to, as a server's do.
type Group struct {
	// OnPanic is given the cause and the stack. The other goroutines go on.
	OnPanic func(report string)

	running sync.WaitGroup
}

// Go starts f.
func (g *Group) Go(f func()) { g.running.Go(func() { Catch(f, g.OnPanic) }) }

// Wait returns once all have ended.
func (g *Group) Wait() { g.running.Wait() }

// Catch calls f, and then onPanic with the cause and the stack if it has panicked.
func Catch(f func(), onPanic func(report string)) {
	defer func() {
		if cause := recover(); cause != nil {
			onPanic(fmt.Sprintf("%v\n\n%s", cause, debug.Stack()))
		}
	}()
	f()
}

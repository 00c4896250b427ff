// Package tty is this process's own terminal, as a term.Device. It alone deals with
// the standard descriptors, their modes, and signals.
package tty

import (
	"cmp"
	"context"
	"errors"
	"os"

	"tetris/internal/tui"
	"tetris/internal/tui/term"
)

// ErrNoTerminal is returned by Open when there is no screen to play on.
var ErrNoTerminal = errors.New("standard input and output must be a terminal, not a pipe or a file")

// Env is what is known of the process's terminal before it is opened.
func Env() term.Env { return adjustEnv(term.ReadEnv(os.Getenv)) }

// Locale returns the locale in which the user reads messages, such as zh_CN.UTF-8 or zh-CN, or "".
func Locale() string {
	if locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG")); locale != "" {
		return locale
	}
	return systemLocale()
}

// Open puts the terminal in raw mode. Defer Close at once, so that a panic restores it too.
func Open() (*Terminal, error) {
	t, err := find()
	switch {
	case err != nil:
		return nil, err
	case os.Getenv("TERM") == "dumb":
		return nil, term.ErrDumb
	}
	return t, t.makeRaw()
}

// Options say how a scene is shown.
type Options struct {
	// ASCII restricts the drawing to ASCII, even on a terminal that can show more.
	ASCII bool
	// Title is the title of a Windows console while the scene is shown.
	Title string
	// Size is the size that a smaller Windows console is enlarged to, if it has a window of its own.
	Size tui.Size
	// Pictures say whether and how real pixels are drawn.
	Pictures term.Pictures
}

// Run shows a scene, and closes the terminal however the scene ends.
func (t *Terminal) Run(ctx context.Context, scene tui.Scene, options Options) error {
	defer t.Close()
	t.prepareWindow(options)
	device, env := t.device()
	env.ASCII, env.Pictures = env.ASCII || options.ASCII, options.Pictures
	UnsetNoColor()
	return term.Run(ctx, device, env, scene)
}

// UnsetNoColor removes NO_COLOR from the environment. tcell would apply it to every terminal that this
// process draws on, remote terminals included, but each has its own term.Env.
func UnsetNoColor() { _ = os.Unsetenv("NO_COLOR") } // This cannot fail for a valid name.

// Inspect asks the terminal about itself, and reports whether it answered. With
// an error, the Display is what the environment alone suggests.
func Inspect() (d tui.Display, answered bool, err error) {
	t, err := Open()
	if err != nil {
		return Env().Display(), false, err
	}
	defer t.Close()
	return term.Inspect(t.device())
}

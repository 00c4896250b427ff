package tty

import (
	"bufio"
	"fmt"
	"os"

	"github.com/inconshreveable/mousetrap"
)

// KeepInView waits for Enter after a double-click, whose window closes with the program.
func KeepInView() {
	if IsTerminal(os.Stdin) && mousetrap.StartedByExplorer() {
		fmt.Fprintln(os.Stderr, "Press Enter to close this window.")
		bufio.NewScanner(os.Stdin).Scan()
	}
}

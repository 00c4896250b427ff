package cli

import (
	"bufio"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/inconshreveable/mousetrap"
	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
)

// findUserFolders has xdg follow %LOCALAPPDATA%. By itself it asks the registry,
// and so ignores a portable installation or a test that points elsewhere.
func findUserFolders() {
	local := os.Getenv("LOCALAPPDATA")
	if !filepath.IsAbs(local) {
		return
	}
	if os.Getenv("XDG_DATA_HOME") == "" {
		xdg.DataHome = local
	}
	if os.Getenv("XDG_CONFIG_HOME") == "" {
		xdg.ConfigHome = local
	}
}

// keepErrorInView waits after a double-click, whose window closes with the program.
func keepErrorInView(root *cobra.Command) {
	if isatty.IsTerminal(os.Stdin.Fd()) && mousetrap.StartedByExplorer() {
		root.PrintErrln("Press Enter to close this window.")
		bufio.NewScanner(os.Stdin).Scan()
	}
}

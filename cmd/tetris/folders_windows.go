package main

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
)

// init has xdg follow %LOCALAPPDATA%. By itself it asks the registry, and so
// ignores a portable installation or a test that points elsewhere.
func init() {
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

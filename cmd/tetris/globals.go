package main

import (
	"cmp"
	"os"
	"os/user"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"tetris/internal/game/config"
	"tetris/internal/game/session"
	"tetris/scores"
)

// globals are the flags that every command takes.
type globals struct {
	dataDir string
	name    string
	config  string
}

func (g *globals) register(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&g.dataDir, "data-dir", "", "keep scores and replays in `DIR` (default: $TETRIS_DATA_DIR, else your data folder)")
	flags.StringVar(&g.name, "name", "", "your `NAME` in the score table (default: the settings', or the login name)")
	flags.StringVar(&g.config, "config", "", "keep the settings in `FILE` (default: in your config folder)")
}

// dataFolder is where scores and replays live, or "" when the user has no home.
func (g *globals) dataFolder() string {
	return cmp.Or(g.dataDir, os.Getenv("TETRIS_DATA_DIR"), userFolder(xdg.DataHome, "XDG_DATA_HOME"))
}

// userFolder is the game's folder under base. With no home and no override,
// xdg falls back to the root of the disk, which is no place for a user's files.
func userFolder(base, override string) string {
	if _, err := os.UserHomeDir(); err != nil && os.Getenv(override) == "" {
		return ""
	}
	return filepath.Join(base, "tetris")
}

func (g *globals) folder() session.Folder { return session.In(g.dataFolder()) }

// configPath is where the settings live, or "" when the user has no home.
func (g *globals) configPath() string {
	if folder := userFolder(xdg.ConfigHome, "XDG_CONFIG_HOME"); g.config == "" && folder != "" {
		return filepath.Join(folder, "config.toml")
	}
	return g.config
}

func (g *globals) settings() (config.Settings, error) { return config.Load(g.configPath()) }

func (g *globals) playerName(s config.Settings) string {
	return scores.CleanName(cmp.Or(g.name, s.Name, loginName()))
}

func loginName() string {
	// The environment comes first because a user look-up can wait on the network.
	if name := cmp.Or(os.Getenv("LOGNAME"), os.Getenv("USER"), os.Getenv("USERNAME")); name != "" {
		return name
	}
	if u, err := user.Current(); err == nil {
		return u.Username[strings.LastIndexByte(u.Username, '\\')+1:]
	}
	return "player"
}

package main

import (
	"tetris/internal/cli"
	"tetris/internal/tui"
	"tetris/internal/tui/graphics"
	"tetris/internal/tui/term"
	"tetris/internal/tui/tty"
)

// The values of --pictures that name no protocol.
const (
	autoPictures = "auto"
	textPictures = "text"
)

var graphicsNames = map[string]tui.Graphics{"kitty": tui.KittyGraphics, "sixel": tui.Sixel}

// choosePictures reads --pictures.
func choosePictures(name string, ascii bool) (term.Pictures, error) {
	forced, isForced := graphicsNames[name]
	switch {
	case !isForced && name != autoPictures && name != textPictures:
		return term.Pictures{}, cli.Usagef("--pictures is auto, kitty, sixel or text, not %.40q", name)
	case isForced && ascii:
		return term.Pictures{}, cli.Usagef("--ascii draws no pictures, so it does not go with --pictures %s", name)
	case forced == tui.KittyGraphics && tty.Env().Multiplexed:
		return term.Pictures{}, cli.Usagef("kitty graphics do not pass through tmux, Screen or Zellij; play outside it, or choose sixel or text")
	case ascii || name == textPictures:
		return term.Pictures{}, nil
	}
	return term.Pictures{Encoder: new(graphics.Encoder), Forced: forced}, nil
}

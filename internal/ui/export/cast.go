package export

import (
	"encoding/json"
	"time"

	"tetris/internal/picture"
	"tetris/internal/term"
	"tetris/internal/ui/board"
)

type castHeader struct {
	Version   int    `json:"version"`
	Width     int    `json:"width"`
	Height    int    `json:"height"`
	Timestamp int64  `json:"timestamp"`
	Title     string `json:"title"`
	Env       struct {
		Term string `json:"TERM"`
	} `json:"env"`
}

// Cast writes a terminal recording as asciicast version 2.
func (e *Export) Cast(path string) error {
	f, err := picture.Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	r, size, lines := e.playback.Replay, e.size(), json.NewEncoder(f)
	// The extra row is for the prompt that follows.
	header := castHeader{
		Version: 2, Width: size.Cols, Height: size.Rows + 1,
		Timestamp: r.Date.Unix(), Title: "Tetris: " + board.Title(r.Game),
	}
	header.Env.Term = "xterm-256color"
	if err := lines.Encode(header); err != nil {
		return err
	}
	output := func(at time.Duration, text []byte) error {
		if len(text) == 0 {
			return nil
		}
		return lines.Encode([]any{float64(at.Microseconds()) / 1e6, "o", string(text)})
	}
	var screen term.Offscreen
	length, err := e.eachFrame(func(at time.Duration, c *term.Canvas) error { return output(at, screen.Paint(c)) })
	if err == nil {
		err = output(length, screen.Finish(size.Rows))
	}
	if err != nil {
		return err
	}
	return f.Commit()
}

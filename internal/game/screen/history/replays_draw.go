package history

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strconv"

	"tetris/internal/game/draw"
	"tetris/internal/game/replaystore"
	"tetris/internal/game/report"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

// Draw implements tui.Scene.
func (s *Replays) Draw(c *tui.Canvas) {
	const footRows = 3
	game, found := s.selected()
	page := menu.Page{Title: "Replays", Theme: s.options.Theme, Alert: s.trouble, Hints: s.hints()}
	if found {
		page.Title = fmt.Sprintf("Replays: %d of %d", s.list.Index+1, len(s.games))
	}
	body := page.Draw(c)
	if !found {
		if s.loaded && s.trouble == "" {
			notice(c, body, "No replays yet.", "Every game you play will be here.")
		}
		return
	}
	if s.trouble != "" {
		s.drawList(c, body)
		return
	}
	lines, style := about(game), dim
	if text := cmp.Or(s.busy, s.news); text != "" {
		lines, style = c.Display.Wrap(text, body.Cols), draw.Accent(c.Display, s.options.Theme)
	} else if game.Err != nil {
		lines, style = c.Display.Wrap(game.Err.Error(), body.Cols), plain
	}
	s.drawList(c, take(&body, max(body.Rows-max(footRows, 1+len(lines)), 2)))
	c.Rule(body.X, take(&body, 1).Y, body.Cols, dim)
	for i, line := range lines[:min(len(lines), body.Rows)] {
		c.Text(body.X, body.Y+i, c.Display.Truncate(line, body.Cols), style)
	}
}

func about(game replaystore.Summary) []string {
	h := game.Header
	return []string{
		fmt.Sprintf("%s, played by %s, seed %d", pieces(game.Result.Pieces), cmp.Or(h.Name, "someone"), h.Game.Setup.Seed),
		filepath.Base(game.Path),
	}
}

func (s *Replays) hints() []menu.Hint {
	var hints []menu.Hint
	offer := func(key, does string, works bool) {
		if works {
			hints = append(hints, menu.Hint{Key: key, Does: does})
		}
	}
	game, found := s.selected()
	readable := found && game.Err == nil
	offer(menu.UpDown, "select", found)
	offer("Enter", "watch", readable)
	offer("R", "resume", game.Resumable())
	offer("V", "verify", readable)
	offer("G", "GIF", readable)
	offer("Esc", "back", true)
	return hints
}

func (s *Replays) drawList(c *tui.Canvas, a tui.Area) {
	columns := grid{
		{title: "Played", width: len(report.DateAndTime), from: 52},
		{title: "Mode"},
		{title: "Score", width: 8, right: true},
		{title: "Lines", width: 5, right: true, from: 68},
		{title: "Time", width: 6, right: true, from: 60},
		{title: "State", width: 10},
	}
	columns.drawTitles(c, take(&a, 1))
	s.list.Draw(c, a, s.options.Theme, menu.Rows{Count: len(s.games), Draw: func(i int, row menu.Row) {
		game := s.games[i]
		cells := []string{game.Modified.In(s.zone).Format(report.DateAndTime), "-", "-", "-", "-", report.Status(game)}
		styles := []tui.Style{dim, plain, bold, plain, plain, dim}
		if r := game.Result; game.Err == nil {
			copy(cells[1:], []string{game.Header.Game.Table(), strconv.Itoa(r.Score), strconv.Itoa(r.Lines), draw.Clock(r.At.Duration(), 0)})
		}
		if game.Resumable() {
			styles[len(styles)-1] = draw.Accent(c.Display, s.options.Theme)
		}
		columns.draw(c, row, func(i int) (string, tui.Style) { return cells[i], styles[i] })
	}})
}

func pieces(n int) string {
	if n == 1 {
		return "1 piece"
	}
	return fmt.Sprintf("%d pieces", n)
}

package together

import (
	"strings"
	"time"

	"tetris/internal/game/draw"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
	"tetris/scores"
)

// NamePrompt asks for a name, when a server or a host will not have the one that the player came with.
// It implements tui.Scene.
type NamePrompt struct {
	screen.Page
	theme  draw.Theme
	name   field
	why    string
	submit func(name string) (why string)
}

// NewNamePrompt returns a prompt that says why it asks. It is done once submit has no more reason to ask.
func NewNamePrompt(why string, submit func(name string) (why string)) *NamePrompt {
	return &NamePrompt{name: field{longest: scores.MaxNameLen}, why: why, submit: submit}
}

// Key implements tui.Scene.
func (p *NamePrompt) Key(_ time.Duration, k tui.Key) {
	switch name := strings.TrimSpace(p.name.String()); {
	case struck(k, tui.Esc):
		p.Leave()
	case struck(k, tui.Enter) && name != "":
		if why := p.submit(name); why != "" {
			p.why = why
		} else {
			p.Leave()
		}
	default:
		p.name.edit(k)
	}
}

// Paste implements tui.PasteTaker.
func (p *NamePrompt) Paste(text string) { p.name.paste(text) }

// Draw implements tui.Scene.
func (p *NamePrompt) Draw(c *tui.Canvas) {
	hints := []tui.Line{tui.Hint("Enter", "go on"), tui.Hint("Ctrl-U", "erase"), tui.Hint("Esc", "leave")}
	body := screen.Frame{Title: "Your name", Theme: p.theme, Hints: hints}.Draw(c)
	body.TakeRows(body.Rows / 5)
	p.name.draw(c, &body, "Type the name that the others will know you by.", true, p.theme)
	c.Paragraph(body, c.Display.T(sentence(p.why)), tui.Faint)
}

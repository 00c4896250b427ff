package together

import (
	"context"
	"strings"
	"time"

	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen"
	"tetris/internal/tui"
	"tetris/scores"
)

const maxAddress = 200

// prompt asks where to join, and under what name. It implements tui.Scene.
type prompt struct {
	screen.Page
	host          Launcher
	network       Network
	address, name field
	// onName is set while keys go to the name.
	onName bool
	// suggested is set while the address is still the remembered one, which typing replaces.
	suggested bool
	alert     string
	// cancel abandons the attempt to connect. It is valid while connecting is set.
	connecting bool
	cancel     context.CancelFunc
}

// newPrompt offers the address and the name of the last visit. A name in the settings comes first.
func newPrompt(host Launcher, network Network, address, name string) *prompt {
	p := &prompt{host: host, network: network, address: field{longest: maxAddress}, name: field{longest: scores.MaxNameLen}, suggested: true}
	if name == "" || host.Settings().Name != "" {
		name = host.PlayerName()
	}
	p.address.add(address)
	p.name.add(name)
	return p
}

// active returns the field that takes keys. A suggestion gives way to new text.
func (p *prompt) active(addsText bool) *field {
	if p.onName {
		return &p.name
	}
	if p.suggested && addsText {
		p.address.typed, p.suggested = nil, false
	}
	return &p.address
}

func (p *prompt) Key(_ time.Duration, k tui.Key) {
	switch {
	case k.Phase == tui.Release:
	case struck(k, tui.Esc):
		p.Leave()
	case p.connecting:
	case struck(k, tui.Enter):
		p.join()
	case struck(k, tui.Tab), struck(k, tui.Up), struck(k, tui.Down):
		p.onName = !p.onName
	case p.active(k.IsText()).edit(k):
		p.alert, p.suggested = "", p.suggested && p.onName
	}
}

// Paste implements tui.PasteTaker.
func (p *prompt) Paste(text string) {
	p.alert = ""
	p.active(true).paste(text)
}

func (p *prompt) join() {
	// The name has a field of its own here.
	address, name := strings.Replace(p.address.String(), netplay.AnyName+"@", "", 1), strings.TrimSpace(p.name.String())
	if name == "" {
		p.onName = true
		return
	}
	dial := func(ctx context.Context) (netplay.Visit, error) { return p.network.Join(ctx, name, address) }
	p.alert, p.connecting = "", true
	p.cancel = connect(p.host, dial, func(err error) {
		p.connecting = false
		if err != nil {
			p.alert = sentence(err.Error())
		} else {
			p.Leave()
		}
	})
}

// Close implements screen.Closer.
func (p *prompt) Close() {
	if p.connecting {
		p.cancel()
	}
}

func (p *prompt) Draw(c *tui.Canvas) {
	theme := p.host.Settings().Theme
	hints := []tui.Line{tui.Hint("Enter", "join"), tui.Hint("Tab", "next field"), tui.Hint("Ctrl-U", "erase"), tui.Hint("Esc", "back")}
	body := screen.Frame{Title: "Join", Theme: theme, Alert: p.alert, Hints: hints}.Draw(c)
	body.TakeRows(body.Rows/3 - 3)
	p.address.draw(c, &body, "Type or paste the host's line, or a server's address.", !p.onName, theme)
	p.name.draw(c, &body, "Your name", p.onName, theme)
	if p.connecting {
		c.Paragraph(body, c.Display.T("Connecting..."), tui.Strong)
	} else {
		c.Paragraph(body, c.Display.T("An address looks like 192.168.1.5:2222/k3x9-w0c2-m7qa, or example.org."), tui.Faint)
	}
}

package together

import (
	"context"

	"tetris/internal/background"
	"tetris/internal/game/draw"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen"
	"tetris/internal/game/screen/menu"
	"tetris/internal/tui"
)

// Network opens a room on this machine, or connects to another machine's. Its methods block.
type Network interface {
	// Host listens at HOST[:PORT], or with "" on every interface.
	Host(name, address string) (netplay.Visit, error)
	Join(ctx context.Context, name, address string) (netplay.Visit, error)
	// Last returns the address and the name of the latest visit, or "" if there has been none.
	Last() (address, name string)
}

// Launcher is what the Host and Join screens need of the program.
type Launcher interface {
	screen.Host
	PlayerName() string
	Await(background.Work)
	Push(tui.Scene)
	Top() tui.Scene
	Visit(netplay.Visit)
}

// connect makes a link in the background, and visits it unless the player has gone elsewhere.
func connect(host Launcher, dial func(context.Context) (netplay.Visit, error), done func(error)) context.CancelFunc {
	asker := host.Top()
	return host.Go(func(ctx context.Context) func() {
		v, err := dial(ctx)
		return func() {
			done(err)
			if err == nil && host.Top() == asker {
				host.Visit(v)
			} else if err == nil {
				hangUp(host, v)
			}
		}
	})
}

func hangUp(host screen.Host, v netplay.Visit) {
	host.Go(func(context.Context) func() {
		v.Close()
		return nil
	})
}

// NewChoice returns the menu of Host and Join.
func NewChoice(host Launcher, network Network) *menu.Menu {
	var (
		m     *menu.Menu
		reach int
	)
	open := func() {
		name, address := host.PlayerName(), [...]string{"", "127.0.0.1"}[reach]
		connect(host, func(context.Context) (netplay.Visit, error) { return network.Host(name, address) }, func(err error) {
			if err != nil {
				m.Say(sentence(err.Error()))
			}
		})
	}
	ask := func(context.Context) func() {
		address, name := network.Last()
		return func() {
			if host.Top() == tui.Scene(m) {
				host.Push(newPrompt(host, network, address, name))
			}
		}
	}
	m = menu.NewMenu(func() []menu.Item {
		return []menu.Item{
			{
				Label: "Host", About: "Open a room here, for those whom you give its code",
				Choice: &menu.Choice{Labels: []string{"on the network", "this machine only"}, Index: &reach},
				Do:     open,
			},
			{
				Label: "Join", About: "Go to a friend's room, or to a server",
				Do: func() { host.Await(ask) },
			},
		}
	}, func() draw.Theme { return host.Settings().Theme })
	return m
}

package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tetris/internal/cli"
	"tetris/internal/game/config"
	"tetris/internal/game/online/client"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/screen/app"
)

func newHostCommand(g *globals) *cobra.Command {
	f, listen := screenFlags{globals: g}, ""
	cmd := &cobra.Command{
		Use:   "host",
		Short: "Open a room for friends, and sit in it",
		Long:  "Open a room on this machine, and sit in it. It shows the line that a friend types,\nwith tetris or with only ssh.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if _, err := client.WithPort(listen); err != nil {
				return cli.Usagef("--listen: %w", err)
			}
			return f.visit(cmd, func(settings config.Settings) (netplay.Visit, error) {
				return g.network().Host(g.playerName(settings), listen)
			})
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "", "listen at `ADDRESS`, as HOST:PORT (default: port "+netplay.DefaultPort+" on every interface)")
	f.register(cmd)
	return cmd
}

func newJoinCommand(g *globals) *cobra.Command {
	f, identity, projector := screenFlags{globals: g}, "", false
	cmd := &cobra.Command{
		Use:     "join [[NAME@]ADDRESS[/ROOM]]",
		Short:   "Join a friend's room, or a server's hall",
		Long:    "Join a friend's room by its code, or a server's hall or one of its rooms. The game\nruns here, so your own field has no lag. With no address, it joins where you last did.",
		Example: "  tetris join 192.168.1.5:2222/k3x9-w0c2-m7qa\n  tetris join example.org\n  tetris join ada@example.org/friday\n  tetris join ssh -p 2222 example.org\n  tetris join example.org/friday --projector",
		Args:    cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			network := g.network()
			network.Identity, network.Projector = identity, projector
			address, lastName := network.Last()
			if len(args) > 0 {
				address = pastedLine(cmd.Flags(), args)
			}
			parsed, err := client.ParseAddress(address)
			if err != nil {
				return cli.Usagef("%w", err)
			}
			if projector && parsed.Room == "" && parsed.Code == "" {
				return cli.Usagef("--projector needs a room, as in %s/class", parsed.HostPort)
			}
			return f.visit(cmd, func(settings config.Settings) (netplay.Visit, error) {
				settings.Name = cmp.Or(settings.Name, lastName)
				return network.Join(cmd.Context(), g.playerName(settings), address)
			})
		},
	}
	cmd.Flags().StringVarP(&identity, "identity", "i", "", "log in with the private key in `FILE` (default: one made in the data folder)")
	cmd.Flags().BoolVar(&projector, "projector", false, "only show the room, in large type, with no need of keys")
	// A pasted ssh line needs no quotes, so its options are flags too.
	cmd.Flags().StringP("port", "p", "", "connect to `PORT`, as ssh does")
	cmd.Flags().StringP("login", "l", "", "play as `NAME`, as ssh does")
	cmd.Flags().StringP("option", "o", "", "take ssh's `Port=N` or User=NAME")
	cmd.Flags().CountP("tty", "t", "ignored, so that an ssh line can be pasted")
	f.register(cmd)
	return cmd
}

// pastedLine puts together again a line that the shell has split into words and flags.
func pastedLine(flags *pflag.FlagSet, args []string) string {
	words := slices.Clone(args)
	for _, name := range []string{"port", "login", "option"} {
		if flag := flags.Lookup(name); flag.Changed {
			words = append(words, "-"+flag.Shorthand, flag.Value.String())
		}
	}
	for i, word := range words {
		if len(words) > 1 && strings.Contains(word, " ") {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

func (g *globals) network() client.Network { return client.Network{Folder: g.dataFolder()} }

// visit connects before it takes over the terminal, so that a refusal is an ordinary error.
func (f *screenFlags) visit(cmd *cobra.Command, connect func(config.Settings) (netplay.Visit, error)) error {
	settings, err := f.settings()
	if err != nil {
		return err
	}
	v, err := connect(settings)
	if err != nil {
		return err
	}
	defer v.Close() // if there is no terminal to show it on
	return f.run(cmd, func(a *app.App) { a.Visit(v) })
}

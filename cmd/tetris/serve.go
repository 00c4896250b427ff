package main

import (
	"cmp"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/crypto/ssh"

	"tetris/internal/cli"
	"tetris/internal/game/online/client"
	"tetris/internal/game/online/netplay"
	"tetris/internal/game/online/server"
	"tetris/internal/game/online/sshkey"
	"tetris/internal/tui/tty"
)

const (
	// threadsPerProcessor keeps keys moving while others' games are saved. A thread that waits
	// for the disk can keep its goroutines waiting too, for as long as 10 ms.
	threadsPerProcessor = 4
)

func newServeCommand(g *globals) *cobra.Command {
	c, listen := server.Config{Folder: ".", Limits: server.DefaultLimits()}, ""
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a server that anyone with ssh can play on",
		Long: "Run a server that anyone with ssh can play on. Its key and its players are kept in\n" +
			`the folder "server" of the data folder, and its log goes to standard error.`,
		Example: "  tetris serve\n  tetris serve --listen :2222 --authorized-keys club.keys",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if c.Limits.Sessions < 1 || c.Limits.PerAddress < 1 {
				return cli.Usagef("--max-sessions and --max-per-address must be at least 1")
			}
			if cmd.Flags().Changed("authorized-keys") && c.AuthorizedKeys == "" {
				return cli.Usagef("--authorized-keys needs a file") // or an unset variable would admit everyone
			}
			if _, err := client.WithPort(listen); err != nil {
				return cli.Usagef("--listen: %w", err)
			}
			if c.Address != "" {
				if hostPort, err := client.WithPort(c.Address); err != nil || hostPort[0] == ':' || strings.Contains(hostPort, "/") {
					return cli.Usagef("--public-address: %.60q is not HOST or HOST:PORT", c.Address)
				}
			}
			return serve(cmd, g.dataFolder(), listen, c)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&listen, "listen", "127.0.0.1:"+netplay.DefaultPort, "listen at `ADDRESS`, as HOST:PORT; with no HOST, on every interface")
	flags.StringVar(&c.Address, "public-address", "", "tell players to join `ADDRESS`, as HOST[:PORT] (default: this machine's likeliest)")
	flags.StringVar(&c.AuthorizedKeys, "authorized-keys", "", "admit only the public keys in `FILE`")
	flags.IntVar(&c.Limits.Sessions, "max-sessions", c.Limits.Sessions, "allow `N` sessions at once")
	flags.IntVar(&c.Limits.PerAddress, "max-per-address", c.Limits.PerAddress, "allow `N` sessions from one address")
	return cmd
}

func serve(cmd *cobra.Command, dataFolder, listen string, c server.Config) error {
	folder, err := enterServerFolder(dataFolder, &c)
	if err != nil {
		return err
	}
	if c.Key, err = sshkey.LoadOrMake(filepath.Join(folder, "host_key")); err != nil {
		return err
	}
	listener, err := client.Listen(listen)
	if err != nil {
		return err
	}
	c.Address = publicAddress(c.Address, listener.Addr())
	ctx, restoreSignals := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer restoreSignals()
	tty.UnsetNoColor()
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(threadsPerProcessor * runtime.GOMAXPROCS(0))
	}
	c.Log = slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil))
	running, err := server.Start(listener, c)
	if err != nil {
		return fmt.Errorf("cannot serve from %s: %w", folder, err)
	}
	at, out := listener.Addr().(*net.TCPAddr), cmd.OutOrStdout()
	fmt.Fprintf(out, "listening on %v\nhost key %s\ndata in %s\n", at, ssh.FingerprintSHA256(c.Key.PublicKey()), folder)
	host, port, _ := net.SplitHostPort(c.Address) // publicAddress has made it
	fmt.Fprintf(out, "To play: ssh -p %s %s@%s\n", port, netplay.AnyName, host)
	if at.IP.IsLoopback() {
		fmt.Fprintf(out, "Only this machine can connect. To let others in: tetris serve --listen :%d\n", at.Port)
	}
	<-ctx.Done()
	restoreSignals() // so that a second one is not waited on
	c.Log.Info("stopping")
	err = running.Stop("the server is shutting down. Goodbye")
	c.Log.Info("stopped")
	return err
}

// publicAddress fills in what the flag has left out: the port, or the host as well.
func publicAddress(flag string, listening net.Addr) string {
	likeliest, _ := client.Reachable(listening)
	if _, _, noPort := net.SplitHostPort(flag); flag == "" || noPort == nil {
		return cmp.Or(flag, likeliest)
	}
	return net.JoinHostPort(strings.Trim(flag, "[]"), strconv.Itoa(listening.(*net.TCPAddr).Port))
}

// enterServerFolder makes it the current one. Every path that a player could be shown in
// an error is then relative, and says nothing of this machine.
func enterServerFolder(dataFolder string, c *server.Config) (folder string, err error) {
	if dataFolder == "" {
		return "", errors.New("there is no home folder to keep the server's data in; name one with --data-dir")
	}
	if c.AuthorizedKeys != "" {
		if c.AuthorizedKeys, err = filepath.Abs(c.AuthorizedKeys); err != nil {
			return "", err
		}
	}
	if folder, err = filepath.Abs(server.FolderIn(dataFolder)); err != nil {
		return "", err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return folder, os.Chdir(folder)
}

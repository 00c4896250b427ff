package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"net"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/background"
	"tetris/internal/game/config"
	"tetris/internal/textfile"
)

// These are reasons for ending a connection that cannot be sent to its player.
var (
	errGone   = errors.New("the connection was lost")
	errUnread = errors.New("it does not read its output")
)

// connection is a client that has logged in. It has one session, for one command.
type connection struct {
	*Server
	// key is nil for a guest.
	key    ssh.PublicKey
	player *player
	// freeName is nil unless the connection holds one of the presentNames.
	freeName func()
	log      *slog.Logger
	conn     net.Conn
	channel  ssh.Channel
	// ctx is cancelled by end, with the reason.
	ctx context.Context
	end context.CancelCauseFunc
	// idle and unread are timers that end the connection when they fire.
	idle, unread *time.Timer
	projector    atomic.Bool
	// wrote is given at each write, and stalled is set while the client is slow to show that it is there.
	wrote   background.Signal
	stalled atomic.Bool
	// recovered is given when a stall ends.
	recovered background.Signal
	// terminal is what the client has said about its terminal.
	terminal terminalInfo
	// settings are the player's settings as of the end of the game, which decide the language of the last words.
	settings config.Settings
}

func (s *Server) serve(conn net.Conn) {
	defer conn.Close()                                          //nolint:errcheck // there is nobody left to tell
	_ = conn.SetDeadline(time.Now().Add(s.config.Limits.Login)) // a dead connection fails below
	keepOpen := context.AfterFunc(s.ctx, func() { _ = conn.Close() })
	defer keepOpen()
	l := &login{Server: s, conn: conn}
	client, channels, requests, err := ssh.NewServerConn(throttle(conn), l.sshConfig())
	if err != nil {
		s.config.Log.Info("not logged in", "address", conn.RemoteAddr().String(), "why", cmp.Or(l.refused, err))
		return
	}
	s.group.Go(func() { ssh.DiscardRequests(requests) }) // which refuses to forward a port
	c := &connection{Server: s, conn: conn, key: l.key}
	c.player = c.playerCalled(client.User())
	c.log = c.logFor(c.player)
	c.ctx, c.end = context.WithCancelCause(s.ctx)
	defer c.end(errGone)
	c.terminal.resized, c.wrote, c.recovered = background.NewSignal(), background.NewSignal(), background.NewSignal()
	command, asked := c.awaitCommand(channels)
	if !asked || !keepOpen() {
		return
	}
	_ = conn.SetDeadline(time.Time{})
	c.startTimers()
	defer c.idle.Stop()
	c.spawn(func() { c.watchLink(client) })

	began := time.Now()
	c.log.Info("login", "command", command.String())
	background.Catch(func() { err = c.run(command) }, func(report string) { err = c.panicked(report) })
	c.log.Info("logout", "after", time.Since(began).Round(time.Second), "why", cmp.Or(err, errors.New("left")))
	if c.freeName != nil {
		c.freeName()
	}
	c.hangUp(client, err)
}

func (c *connection) logFor(p *player) *slog.Logger {
	return c.config.Log.With("address", c.conn.RemoteAddr().String(), "name", p.name, "player", p.id)
}

// noteInput puts off the end of an idle connection.
func (c *connection) noteInput() {
	if !c.projector.Load() {
		c.idle.Reset(c.config.Limits.Idle)
	}
}

// becomeProjector frees the connection from the limit on idleness, since a projector has no keys.
func (c *connection) becomeProjector() {
	c.projector.Store(true)
	c.idle.Stop()
}

func (c *connection) startTimers() {
	limits := c.config.Limits
	c.idle = time.AfterFunc(limits.Idle, func() { c.end(refusef("you have been idle for %v", limits.Idle)) })
	c.unread = time.AfterFunc(limits.Write, c.cutOff)
	c.unread.Stop()
}

// cutOff ends a connection whose client has stopped reading.
func (c *connection) cutOff() {
	c.end(errUnread)
	_ = c.conn.Close() // which ends any write
}

// spawn starts a goroutine whose panic ends this connection alone.
func (c *connection) spawn(f func()) {
	c.group.Go(func() { background.Catch(f, func(report string) { c.end(c.panicked(report)) }) })
}

func (c *connection) panicked(report string) error {
	c.config.Log.Error("panic", "address", c.conn.RemoteAddr().String(), "report", report)
	return refusal("the server has had a fault, and must end this session")
}

// Write sends output, and ends a connection that does not take it.
func (c *connection) Write(b []byte) (int, error) {
	c.unread.Reset(c.config.Limits.Write)
	defer c.unread.Stop()
	c.wrote.Raise()
	return c.channel.Write(b)
}

// say prints a line of text.
func (c *connection) say(w io.Writer, text string) {
	_, _ = io.WriteString(w, c.terminal.lines(textfile.Printable(text)+"\n")) // the client may have gone
}

// hangUp gives the last words and the exit status, and lets the client close first.
func (c *connection) hangUp(client *ssh.ServerConn, err error) {
	c.unread.Reset(linger)
	defer c.unread.Stop()
	var status struct{ Code uint32 }
	if err != nil {
		status.Code = 1
		if errors.As(err, new(usageError)) {
			status.Code = 2
		} else if !errors.As(err, new(refusal)) {
			err = refusal("the server cannot do that now; its log says why")
		}
		c.say(c.channel.Stderr(), "tetris: "+c.translate(err.Error()))
	}
	// If any of these fails, the client has gone.
	_, _ = c.channel.SendRequest("exit-status", false, ssh.Marshal(status))
	_ = c.channel.Close()
	_ = client.Wait()
}

// awaitCommand accepts one session, and returns once that has asked to run something.
func (c *connection) awaitCommand(channels <-chan ssh.NewChannel) (command, bool) {
	commands := make(chan command, 1)
	c.spawn(func() {
		defer c.end(errGone)
		accepted := false
		for offer := range channels {
			if accepted || offer.ChannelType() != "session" {
				_ = offer.Reject(ssh.Prohibited, "this server has one game for each connection, and nothing else")
				continue
			}
			channel, requests, err := offer.Accept()
			accepted = true
			if err == nil {
				c.channel = channel
				c.spawn(func() { c.answer(requests, commands) })
			}
		}
	})
	select {
	case command := <-commands:
		return command, true
	case <-c.ctx.Done():
		return command{}, false
	}
}

// answer refuses every request but those that describe a terminal, and one command.
func (c *connection) answer(requests <-chan *ssh.Request, commands chan<- command) {
	defer c.end(errGone)
	// After a panic, a queue that nobody reads would keep the connection from closing.
	defer func() { c.group.Go(func() { ssh.DiscardRequests(requests) }) }()
	started := false
	for r := range requests {
		command, isCommand := commandOf(r)
		granted := isCommand && !started
		if !isCommand && (!started || r.Type == "window-change") {
			granted = c.terminal.learn(r)
		}
		_ = r.Reply(granted, nil) // the client may have gone
		if granted && isCommand {
			started = true
			commands <- command
		}
	}
}

// lines is text with the line ends that the client's output needs.
func (t *terminalInfo) lines(text string) string {
	if t.present {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

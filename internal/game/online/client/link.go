package client

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"tetris/internal/background"
	"tetris/internal/game/online/netplay"
)

const (
	// A connection is taken to be lost when a ping has had no answer for pingPatience.
	pingEvery, pingPatience = 2 * time.Second, 5 * time.Second
	redialEvery             = 500 * time.Millisecond
	// farewellTime is how long leaving waits for the server to hear of it.
	farewellTime = 500 * time.Millisecond
)

// link is a netplay.Link over SSH. When its connection is lost it makes another, and says
// hello again, for as long as a seat is kept.
type link struct {
	dialer *dialer
	group  background.Group
	ctx    context.Context
	cancel context.CancelFunc

	inbox, outbox netplay.Mailbox
	hello         atomic.Pointer[netplay.Hello]
	// greeted is told the name under which the server has let the player in. It may wait for the disk.
	greeted func(name string)
}

func newLink(d *dialer, first stream, greeted func(name string)) *link {
	l := &link{dialer: d, greeted: greeted}
	l.ctx, l.cancel = context.WithCancel(context.Background())
	l.group.OnPanic = func(report string) { l.end(fmt.Errorf("there has been a fault: %s", report)) }
	l.group.Go(func() { l.end(l.run(first)) })
	return l
}

func (l *link) end(why error) {
	l.inbox.Put(netplay.Message{Bye: why.Error()})
	l.cancel()
}

// Send implements netplay.Link.
func (l *link) Send(m netplay.Message) {
	if m.Hello != nil {
		l.hello.Store(m.Hello)
	}
	l.outbox.Put(m)
}

// Inbox implements netplay.Link.
func (l *link) Inbox() *netplay.Mailbox { return &l.inbox }

// Close implements netplay.Link.
func (l *link) Close() {
	l.cancel()
	l.group.Wait()
}

func (l *link) run(s stream) error {
	for {
		err := l.converse(s)
		if err != nil {
			return err
		}
		l.inbox.Put(netplay.Message{Lost: true})
		if s, err = l.redial(); err != nil {
			return err
		}
		l.outbox.Take() // The unsent messages were meant for a state that may have changed.
		if hello := l.hello.Load(); hello != nil {
			_ = netplay.Write(s, netplay.Message{Hello: hello}) // converse notices a failure
		}
	}
}

// converse exchanges messages over one connection. It returns nil if the
// connection was lost, and otherwise the reason why it ended.
func (l *link) converse(s stream) error {
	ctx, lost := context.WithCancel(context.Background())
	talk := background.Group{OnPanic: l.group.OnPanic}
	hangUp := func() { _ = s.client.Close() } // which ends every read and write
	defer talk.Wait()
	defer lost()
	defer hangUp()
	defer context.AfterFunc(l.ctx, func() { time.AfterFunc(farewellTime, hangUp) })()
	talk.Go(func() { ssh.DiscardRequests(s.requests) })
	talk.Go(func() { l.write(ctx, s) })
	talk.Go(func() { ping(ctx, s.client, hangUp) })
	for reader := netplay.NewReader(s, netplay.MaxFromServer); ; {
		switch m, err := reader.Read(); {
		case errors.Is(err, netplay.ErrProtocol):
			return err
		case err != nil:
			return l.ctx.Err()
		case m.Bye != "":
			return errors.New(m.Bye)
		default:
			if m.Hello != nil && m.Hello.Version == netplay.Version {
				l.group.Go(func() { l.greeted(m.Hello.Name) })
			}
			l.inbox.Put(m)
		}
	}
}

// write leaves it to the reader to notice that the connection has failed.
func (l *link) write(ctx context.Context, s stream) {
	queued := background.NewSignal()
	l.outbox.OnArrival(queued.Raise)
	for {
		select {
		case <-ctx.Done():
			return
		case <-queued:
			_ = netplay.Write(s, l.outbox.Take()...)
		case <-l.ctx.Done():
			_ = netplay.Write(s, netplay.Message{Leave: &struct{}{}})
			_ = s.CloseWrite()
			return
		}
	}
}

func ping(ctx context.Context, client *ssh.Client, hangUp func()) {
	for background.Sleep(ctx, pingEvery) {
		unanswered := time.AfterFunc(pingPatience, hangUp)
		_, _, _ = client.SendRequest("keepalive@openssh.com", true, nil) // any answer will do
		unanswered.Stop()
	}
}

func (l *link) redial() (stream, error) {
	ctx, cancel := context.WithTimeout(l.ctx, netplay.ReconnectWindow)
	defer cancel()
	for {
		s, err := l.dialer.dial(ctx)
		if err == nil || errors.As(err, new(refusedError)) {
			return s, err
		}
		if !background.Sleep(ctx, redialEvery) {
			return s, fmt.Errorf("the connection to %s was lost, and could not be made again in %v", l.dialer.HostPort, netplay.ReconnectWindow)
		}
	}
}

package server

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/time/rate"

	"tetris/internal/background"
	"tetris/internal/game/online/netplay"
)

func (c *connection) connectToHall() *netplay.Local {
	person := netplay.Person{ID: c.player.id, Name: c.player.name, Origin: origin(c.conn.RemoteAddr())}
	if c.key != nil {
		person.Key = idOf(c.key)
	}
	return c.hall.Connect(person)
}

// relay passes messages between another tetris and the hall.
func (c *connection) relay() error {
	reader := messageReader{c, netplay.NewReader(c.channel, netplay.MaxFromClient), rate.NewLimiter(messageRate, messageBurst)}
	hello, err := c.awaitHello(reader)
	if why, told := errors.AsType[refusal](err); told {
		_ = netplay.Write(c, netplay.Message{Bye: string(why)}) // the client may have gone
	}
	if err != nil {
		return err
	}
	link, arrived := c.connectToHall(), background.NewSignal()
	defer link.Drop()
	link.Inbox().OnArrival(arrived.Raise)
	c.spawn(func() {
		var err error
		for m := hello; err == nil; m, err = reader.read() {
			link.Send(m)
		}
		c.end(err)
	})
	for {
		select {
		case <-arrived:
		case <-c.ctx.Done():
			why, told := errors.AsType[refusal](context.Cause(c.ctx))
			if !told {
				return context.Cause(c.ctx)
			}
			link.Dismiss(string(why))
		}
		messages := link.Inbox().Take()
		if netplay.Write(c, messages...) != nil {
			c.end(errGone)
			return context.Cause(c.ctx)
		}
		if last := len(messages) - 1; last >= 0 && messages[last].Bye != "" {
			return refusal(messages[last].Bye)
		}
	}
}

// awaitHello returns the first hello with a name that will do. A client that must be upgraded takes no name.
func (c *connection) awaitHello(reader messageReader) (m netplay.Message, err error) {
	for {
		if m, err = reader.readUnlessEnded(); err != nil {
			return m, err
		}
		if m.Hello == nil {
			return m, refusef("%v: a client may not send that", netplay.ErrProtocol)
		}
		if err := netplay.CheckHello(m.Hello); err != nil {
			return m, refusal(err.Error())
		}
		if m.Hello.Projector {
			c.becomeProjector()
			return m, nil
		}
		if err = c.register(cmp.Or(m.Hello.Name, c.player.name)); !needsName(err) {
			return m, err
		}
		_ = netplay.Write(c, netplay.Message{AskName: err.Error()}) // the reader notices if the client has gone
	}
}

// messageReader reads a client's messages, no faster than they are allowed.
type messageReader struct {
	c       *connection
	lines   *netplay.Reader
	allowed *rate.Limiter
}

func (r messageReader) read() (netplay.Message, error) {
	m, err := r.lines.Read()
	switch {
	case errors.Is(err, netplay.ErrProtocol):
		return m, refusal(err.Error())
	case err != nil:
		return m, errGone
	case !r.allowed.Allow():
		return m, refusef("you have sent more than %d messages a second", messageRate)
	}
	r.c.noteInput()
	return m, nil
}

// readUnlessEnded is read for the connection's own goroutine, which must not wait beyond the connection's end.
func (r messageReader) readUnlessEnded() (netplay.Message, error) {
	read := make(chan netplay.Message, 1)
	r.c.spawn(func() {
		if m, err := r.read(); err != nil {
			r.c.end(err)
		} else {
			read <- m
		}
	})
	select {
	case m := <-read:
		return m, nil
	case <-r.c.ctx.Done():
		return netplay.Message{}, context.Cause(r.c.ctx)
	}
}

package testbed

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Relay passes TCP connections on to a server, and misbehaves on request.
type Relay struct {
	Addr string

	delay atomic.Int64

	mu      sync.Mutex
	thawed  *sync.Cond
	frozen  bool
	links   map[*link]struct{}
	trigger []byte
}

// link is one relayed connection. The relay's lock guards its flags.
type link struct {
	client, server net.Conn

	subscriber bool // it has sent SUBSCRIBE or SSUBSCRIBE
	silent     bool // nothing passes, either way
	doomed     bool // the next reply cuts off its client
}

// StartRelay starts a relay to the server at target.
func StartRelay(t testing.TB, target string) *Relay {
	t.Helper()
	listener, err := net.Listen("tcp", FreeAddr(t))
	Must(t, err)
	r := &Relay{Addr: listener.Addr().String(), links: map[*link]struct{}{}}
	r.thawed = sync.NewCond(&r.mu)

	var accepting, carrying sync.WaitGroup
	accepting.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if l := r.connect(client, target); l != nil {
				carrying.Go(func() { r.carry(l, l.client, l.server) })
				carrying.Go(func() { r.carry(l, l.server, l.client) })
			}
		}
	})
	t.Cleanup(func() {
		listener.Close()
		accepting.Wait()
		r.Cut()
		r.Thaw()
		carrying.Wait()
	})
	return r
}

// Delay makes a round trip longer by this much. Requests are held back, but do not wait for each other.
func (r *Relay) Delay(by time.Duration) { r.delay.Store(int64(by)) }

// Freeze holds all bytes back, on new connections too, until Thaw.
func (r *Relay) Freeze() { r.locked(func() { r.frozen = true }) }

// Thaw delivers what was held back.
func (r *Relay) Thaw() {
	r.locked(func() { r.frozen = false })
	r.thawed.Broadcast()
}

// Cut closes every open connection.
func (r *Relay) Cut() { r.each((*link).close) }

// Silence makes every open connection swallow its bytes for good, as a
// firewall does once it has forgotten them.
func (r *Relay) Silence() { r.each(func(l *link) { l.silent = true }) }

// CutSubscriptions is Cut for the connections that have subscribed to Redis channels.
func (r *Relay) CutSubscriptions() {
	r.each(func(l *link) {
		if l.subscriber {
			l.close()
		}
	})
}

// SilenceSubscriptions is Silence for the connections that have subscribed to Redis channels.
func (r *Relay) SilenceSubscriptions() {
	r.each(func(l *link) { l.silent = l.silent || l.subscriber })
}

// LoseReplyTo delivers the next request that contains text, and cuts its
// connection in place of the reply.
func (r *Relay) LoseReplyTo(text string) { r.locked(func() { r.trigger = []byte(text) }) }

func (r *Relay) connect(client net.Conn, target string) *link {
	server, err := net.Dial("tcp", target)
	if err != nil {
		client.Close()
		return nil
	}
	l := &link{client: client, server: server}
	r.locked(func() { r.links[l] = struct{}{} })
	return l
}

func (r *Relay) carry(l *link, from, to net.Conn) {
	buffer := make([]byte, 32<<10)
	var delayed <-chan struct{}
	for {
		n, err := from.Read(buffer)
		passes := r.admit(l, from, buffer[:n])
		if err != nil && !passes {
			return // A silent link doesn't even pass on that it has closed.
		}
		switch delay := time.Duration(r.delay.Load()); {
		case err != nil || !passes:
		case from == l.client && (delay > 0 || delayed != nil):
			delayed = writeLater(to, bytes.Clone(buffer[:n]), delay, delayed)
		default:
			_, err = to.Write(buffer[:n])
		}
		if err != nil {
			l.close()
			r.locked(func() { delete(r.links, l) })
			return
		}
	}
}

// writeLater writes after a delay, and after the write before it, if there is one.
func writeLater(to net.Conn, data []byte, delay time.Duration, before <-chan struct{}) <-chan struct{} {
	written := make(chan struct{})
	time.AfterFunc(delay, func() {
		defer close(written)
		if before != nil {
			<-before
		}
		_, _ = to.Write(data) // the reader of a broken connection closes the link
	})
	return written
}

// admit waits while the relay is frozen, and reports whether data passes.
func (r *Relay) admit(l *link, from net.Conn, data []byte) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for r.frozen {
		r.thawed.Wait()
	}
	switch {
	case from == l.server && l.doomed:
		// This may answer an earlier request, so the server's side stays open for the one that must arrive.
		l.client.Close()
		l.silent = true
	case from == l.client && bytes.Contains(data, []byte("subscribe\r\n")):
		l.subscriber = true
	case from == l.client && r.trigger != nil && bytes.Contains(data, r.trigger):
		l.doomed, r.trigger = true, nil
	}
	return !l.silent
}

func (r *Relay) each(do func(*link)) {
	r.locked(func() {
		for l := range r.links {
			do(l)
		}
	})
}

func (r *Relay) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

func (l *link) close() {
	l.client.Close()
	l.server.Close()
}

func listens(addr string) bool {
	conn, err := net.Dial("tcp", addr)
	if err == nil {
		conn.Close()
	}
	return err == nil
}

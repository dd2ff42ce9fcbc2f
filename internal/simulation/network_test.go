package simulation

import (
	"bytes"
	"context"
	"errors"
	"net"
	"sync"
)

var errRefused = errors.New("connection refused")

// link is the network between a node and one kind of peer. Its connections are in memory, and have buffers as TCP's do.
type link struct {
	// Set once.
	serve func(net.Conn)
	// onSend, if given, is called before the dialer's bytes are passed on, and onAnswer before the other side's.
	onSend, onAnswer func()

	// Guarded by mu.
	mu      sync.Mutex
	isCut   bool
	stalled chan struct{} // closed when the stall ends; nil without one
	ends    map[net.Conn]bool
}

func (l *link) dial(context.Context, string, string) (net.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.isCut {
		return nil, errRefused
	}
	client, nearClient := net.Pipe()
	server, nearServer := net.Pipe()
	if l.ends == nil {
		l.ends = map[net.Conn]bool{}
	}
	l.ends[nearClient], l.ends[nearServer] = true, true
	go l.carry(nearClient, nearServer, l.onSend)
	go l.carry(nearServer, nearClient, l.onAnswer)
	go l.serve(addressed{server})
	return addressed{client}, nil
}

// carry passes bytes one way. What was sent before a side hung up still arrives.
func (l *link) carry(from, to net.Conn, before func()) {
	underWay := make(chan []byte, 256)
	go func() {
		defer close(underWay)
		buffer := make([]byte, 4096)
		for {
			n, err := from.Read(buffer)
			if err != nil {
				return
			}
			underWay <- bytes.Clone(buffer[:n])
		}
	}()
	for data := range underWay {
		if before != nil {
			before()
		}
		l.awaitFlow()
		_, _ = to.Write(data) // the other side may have gone
	}
	_ = to.Close()
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.ends, to)
}

func (l *link) awaitFlow() {
	l.mu.Lock()
	stalled := l.stalled
	l.mu.Unlock()
	if stalled != nil {
		<-stalled
	}
}

// cut breaks every connection, loses what is under way, and refuses new connections.
func (l *link) cut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = true
	for end := range l.ends {
		_ = end.Close()
	}
	l.flow()
}

// stall holds back all bytes, with no sign to either side. They arrive late, once the link is mended.
func (l *link) stall() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.stalled == nil && !l.isCut {
		l.stalled = make(chan struct{})
	}
}

func (l *link) mend() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.isCut = false
	l.flow()
}

func (l *link) flow() {
	if l.stalled != nil {
		close(l.stalled)
		l.stalled = nil
	}
}

func (l *link) works() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return !l.isCut && l.stalled == nil
}

// someAddress is from a range that is kept for examples. Nothing is sent to it.
var someAddress = &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 1}

// addressed gives a pipe the kind of address that a server expects.
type addressed struct{ net.Conn }

func (addressed) LocalAddr() net.Addr  { return someAddress }
func (addressed) RemoteAddr() net.Addr { return someAddress }

// listener gives an HTTP server the connections of a link.
type listener struct {
	conns  chan net.Conn
	closed context.Context
	close  context.CancelFunc
}

func newListener() *listener {
	l := &listener{conns: make(chan net.Conn)}
	l.closed, l.close = context.WithCancel(context.Background())
	return l
}

func (l *listener) serve(conn net.Conn) {
	select {
	case l.conns <- conn:
	case <-l.closed.Done():
		_ = conn.Close()
	}
}

func (l *listener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed.Done():
		return nil, net.ErrClosed
	}
}

func (l *listener) Close() error {
	l.close()
	return nil
}

func (*listener) Addr() net.Addr { return someAddress }

package main

import (
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"

	"github.com/parlor/parlor/hub"
)

var errListener = errors.New("cannot accept connections")

// server is an HTTP server that no slow client can tie up.
type server struct {
	http     *http.Server
	listener net.Listener
	running  sync.WaitGroup
}

func listen(addr address, logger zerolog.Logger) (*server, error) {
	listener, err := net.Listen("tcp", string(addr))
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, op.Err)
	}
	noisy := logger.Sample(&zerolog.BurstSampler{Burst: 5, Period: time.Minute})
	return &server{listener: listener, http: &http.Server{
		Addr:           listener.Addr().String(),
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    30 * time.Second,
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       log.New(noisy, "", 0),
	}}, err
}

func (s *server) serve(handler http.Handler, fail func(error)) {
	s.http.Handler = handler
	s.running.Go(func() {
		if err := s.http.Serve(s.listener); !errors.Is(err, net.ErrClosed) && !errors.Is(err, http.ErrServerClosed) {
			fail(fmt.Errorf("%w: %w", errListener, err))
		}
	})
}

// stopAccepting makes a balancer turn to another node at once.
func (s *server) stopAccepting() { _ = s.listener.Close() }

func (s *server) close() {
	s.stopAccepting()
	_ = s.http.Close()
	s.running.Wait()
}

func (s *server) url() string { return localURL(s.http.Addr) }

// localURL is where a browser on this machine finds a listening address.
func localURL(addr string) string {
	host, port, _ := net.SplitHostPort(addr)
	if ip, _ := netip.ParseAddr(host); host == "" || ip.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}

// capAtOpenFiles keeps connections of every kind from taking the descriptors that
// the store needs. It allows some more than the hub does, to tell them that it is full.
func (s *server) capAtOpenFiles() {
	if sockets := hub.DefaultLimits().Conns; sockets > 0 {
		s.listener = &cappedListener{Listener: s.listener, most: int64(sockets + min(max(sockets/8, 16), 200))}
	}
}

// cappedListener hangs up on a connection too many, rather than leave it waiting.
type cappedListener struct {
	net.Listener
	most int64
	open atomic.Int64
}

func (l *cappedListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		counted := &countedConn{TCPConn: conn.(*net.TCPConn), open: &l.open}
		if l.open.Add(1) <= l.most {
			return counted, nil
		}
		_ = counted.Close()
	}
}

type countedConn struct {
	*net.TCPConn
	open *atomic.Int64
}

func (c *countedConn) Close() error {
	err := c.TCPConn.Close()
	if !errors.Is(err, net.ErrClosed) {
		c.open.Add(-1)
	}
	return err
}

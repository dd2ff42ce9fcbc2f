package cli

import (
	"errors"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/netip"
	"os"
	"sync"
	"syscall"
	"time"

	"github.com/rs/zerolog"
)

// server is an HTTP server that no slow client can tie up.
type server struct {
	http     *http.Server
	listener net.Listener
	running  sync.WaitGroup
	// url is where a browser finds the server.
	url string
}

func listen(addr address, logger zerolog.Logger) (*server, error) {
	listener, err := net.Listen("tcp", addr.on(""))
	if errors.Is(err, syscall.EACCES) {
		return nil, fmt.Errorf("cannot listen on %s: permission denied; a port below 1024 needs root, "+
			"or on Linux: sudo setcap cap_net_bind_service=+ep %s", addr.on(""), os.Args[0])
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr.on(""), op.Err)
	}
	noisy := logger.Sample(&zerolog.BurstSampler{Burst: 5, Period: time.Minute})
	return &server{listener: listener, url: localURL(listener.Addr().String()), http: &http.Server{
		Addr:           listener.Addr().String(),
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    2 * time.Minute, // a balancer reuses an idle connection for 60 s, and answers 502 if it is closed
		MaxHeaderBytes: 32 << 10,
		ErrorLog:       log.New(noisy, "", 0),
	}}, err
}

func (s *server) serve(handler http.Handler, fail func(error)) {
	s.http.Handler = handler
	s.running.Go(func() {
		if err := s.http.Serve(s.listener); !errors.Is(err, net.ErrClosed) && !errors.Is(err, http.ErrServerClosed) {
			fail(fmt.Errorf("cannot accept connections: %w", err))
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

// localURL is where a browser on this machine finds a listening address.
func localURL(addr string) string {
	host, port, _ := net.SplitHostPort(address(addr).on(""))
	if ip, _ := netip.ParseAddr(host); host == "" || ip.IsUnspecified() {
		host = "localhost"
	}
	return "http://" + net.JoinHostPort(host, port)
}

package bench

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var unlimited = hub.Limits{Rate: -1}

// A server is a real hub, mounted under a path, behind a relay that can stall or cut its connections.
type server struct {
	url   string
	front net.Listener
	stall sync.RWMutex // while locked, the hub's frames are held back

	mu    sync.Mutex
	conns []net.Conn
}

func startServer(t testing.TB, limits hub.Limits) *server {
	t.Helper()
	h, err := hub.Open(hub.Config{Games: []*games.Game{dice.Game}, Data: t.TempDir(), Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	web := httptest.NewServer(http.StripPrefix("/play", h))
	front, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	s := &server{url: "http://" + front.Addr().String() + "/play", front: front}
	var relays sync.WaitGroup
	relays.Go(func() {
		for conn, err := front.Accept(); err == nil; conn, err = front.Accept() {
			s.mu.Lock()
			s.conns = append(s.conns, conn)
			s.mu.Unlock()
			relays.Go(func() { s.relay(conn, web.Listener.Addr().String()) })
		}
	})
	t.Cleanup(func() {
		front.Close()
		web.Close()
		if err := h.Close(); err != nil {
			t.Error(err)
		}
		relays.Wait()
	})
	return s
}

func (s *server) relay(client net.Conn, addr string) {
	defer client.Close()
	node, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	go func() {
		defer node.Close()
		_, _ = io.Copy(node, client)
	}()
	_, _ = io.Copy(stalling{client, &s.stall}, node)
}

type stalling struct {
	to    io.Writer
	stall *sync.RWMutex
}

func (w stalling) Write(p []byte) (int, error) {
	w.stall.RLock()
	defer w.stall.RUnlock()
	return w.to.Write(p)
}

// cut drops the first n connections.
func (s *server) cut(n int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, conn := range s.conns[:min(n, len(s.conns))] {
		conn.Close()
	}
}

func (s *server) plan(t *testing.T, rooms, spectators int) *Driver {
	t.Helper()
	visit, err := Parlor(s.url)
	if err != nil {
		t.Fatal(err)
	}
	driver := NewDriver(visit, rooms, spectators)
	t.Cleanup(driver.Close)
	return driver
}

func (s *server) gather(t *testing.T, rooms, spectators int) *Driver {
	t.Helper()
	driver := s.plan(t, rooms, spectators)
	if err := driver.Gather(t.Context()); err != nil {
		t.Fatal(err)
	}
	return driver
}

// when calls do from another goroutine once the condition holds, or else as the test ends.
func when(t *testing.T, condition func() bool, do func()) {
	var waiting sync.WaitGroup
	waiting.Go(func() {
		for tick := time.Tick(time.Millisecond); !condition() && t.Context().Err() == nil; {
			<-tick
		}
		do()
	})
	t.Cleanup(waiting.Wait)
}

package client

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"sync"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/hub"
	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/protocol"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type (
	diceView  struct{ Rolls [][]int }
	diceState = protocol.State[diceView, string]
	request   = protocol.Request
)

func roll(*diceState) (string, error) { return "roll", nil }

// server is a real hub that can restart at the same address.
type server struct {
	testbed.Site
	t   *testing.T
	cfg hub.Config
	hub atomic.Pointer[hub.Hub]
}

func startServer(t *testing.T, cfg hub.Config) *server {
	t.Helper()
	cfg.Games, cfg.Data = []*games.Game{dice.Game}, t.TempDir()
	if cfg.Limits == (hub.Limits{}) {
		cfg.Limits.Rate = -1
	}
	s := &server{t: t, cfg: cfg}
	s.start()
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { s.hub.Load().ServeHTTP(w, r) }))
	s.URL = web.URL
	t.Cleanup(func() {
		s.stop()
		web.Close()
	})
	return s
}

func (s *server) start() {
	h, err := hub.Open(s.cfg)
	testbed.Must(s.t, err)
	s.hub.Store(h)
}

func (s *server) stop() { testbed.Must(s.t, s.hub.Load().Close()) }

// player is a client of dice on a network that can fail.
type player struct {
	*Client[diceView, string]
	t       *testing.T
	ctx     context.Context
	retries atomic.Int64

	mu   sync.Mutex
	line *line
}

// line is one TCP connection.
type line struct {
	net.Conn
	losesNextReply, doomed, deaf atomic.Bool
}

func (l *line) Write(p []byte) (int, error) {
	l.doomed.Store(l.losesNextReply.Load())
	return l.Conn.Write(p)
}

func (l *line) Read(p []byte) (n int, err error) {
	for n, err = l.Conn.Read(p); err == nil && l.deaf.Load(); {
		n, err = l.Conn.Read(p)
	}
	if l.doomed.Load() {
		return 0, errors.New("the reply is lost")
	}
	return n, err
}

func (s *server) player(cfg Config) *player {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(s.t.Context(), 3*testbed.Patience)
	s.t.Cleanup(cancel)
	p := &player{t: s.t, ctx: ctx}
	cfg.URL, cfg.OnRetry = s.URL+cfg.URL, func(error) { p.retries.Add(1) }
	cfg.HTTPClient = &http.Client{Transport: &http.Transport{DisableKeepAlives: true, DialContext: p.dial}}
	var err error
	p.Client, err = Dial[diceView, string](ctx, cfg)
	testbed.Must(s.t, err)
	s.t.Cleanup(p.Close)
	return p
}

func (p *player) dial(ctx context.Context, network, addr string) (net.Conn, error) {
	conn, err := new(net.Dialer).DialContext(ctx, network, addr)
	if err != nil {
		return nil, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.line = &line{Conn: conn}
	return p.line, nil
}

func (p *player) wire() *line {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.line
}

func (p *player) send(r request) protocol.OK {
	p.t.Helper()
	ok, err := p.Send(p.ctx, r)
	testbed.Must(p.t, err)
	return ok
}

func (p *player) try(r request) error {
	_, err := p.Send(p.ctx, r)
	return err
}

// playAside plays a match on another goroutine, and gives a function that waits for its end.
func (p *player) playAside(choose func(*diceState) (string, error)) func() (*diceState, error) {
	var end *diceState
	var err error
	var playing sync.WaitGroup
	playing.Go(func() { end, err = p.Play(p.ctx, choose) })
	p.t.Cleanup(playing.Wait)
	return func() (*diceState, error) {
		playing.Wait()
		return end, err
	}
}

// next passes over messages until one has the type T and is wanted.
func next[T protocol.Message](p *player, wanted ...func(T) bool) T {
	p.t.Helper()
	for {
		message, err := p.Next(p.ctx)
		testbed.Must(p.t, err)
		if found, is := message.(T); is && (wanted == nil || wanted[0](found)) {
			return found
		}
	}
}

// startDice seats Ada, who is to move, and Lin, with no clock.
func (s *server) startDice() (ada *player, lin *testbed.Client) {
	return s.startDiceAs(Config{Name: "Ada"})
}

func (s *server) startDiceAs(cfg Config) (ada *player, lin *testbed.Client) {
	ada, lin = s.player(cfg), s.Hello(s.t, "Lin")
	ada.send(request{Type: "create", Game: "dice", Clock: new(0)})
	lin.Join(next[*diceState](ada).Room).WantOK()
	lin.Ready().WantOK()
	ada.send(request{Type: "ready"})
	if cfg.OnFrame == nil {
		next(ada, func(s *diceState) bool { return s.Phase == "playing" })
	}
	return ada, lin
}

func wantCode(t *testing.T, err error, code string) {
	t.Helper()
	if refused, is := errors.AsType[*protocol.Error](err); !is || refused.Code != code {
		t.Fatalf("got %v, want the code %s", err, code)
	}
}

func same[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}

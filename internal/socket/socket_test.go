package socket

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/testbed"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// pair is both ends of a connection. The client reads only when a test does.
type pair struct {
	*Conn
	t        testing.TB
	client   *websocket.Conn
	raw      net.Conn // under the client
	messages chan string
	held     atomic.Int32 // places for long messages, or -1 if there are none
	ended    chan struct{}
	closed   chan error // gets what Exceeded gave
}

func (p *pair) Message(data []byte) func() {
	p.messages <- string(data)
	return nil
}

func (p *pair) Long() (func(), error) {
	if p.held.Load() < 0 {
		return nil, errNoPlace
	}
	p.held.Add(1)
	return func() { p.held.Add(-1) }, nil
}

func (p *pair) Ended()        { close(p.ended) }
func (p *pair) Control() bool { return true }
func (p *pair) Closed()       { p.closed <- p.Exceeded() }

func connect(t testing.TB, start func(http.Handler) *httptest.Server) *pair {
	p := &pair{t: t, messages: make(chan string, 10), ended: make(chan struct{}), closed: make(chan error, 1)}
	accepted := make(chan *Conn, 1)
	server := start(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		c, _ := Accept(w, r)
		accepted <- c
	}))
	defer server.Close()
	client := server.Client()
	client.Transport.(*http.Transport).DialContext = func(_ context.Context, network, addr string) (_ net.Conn, err error) {
		p.raw, err = net.Dial(network, addr)
		return p.raw, err
	}
	var err error
	p.client, _, err = websocket.Dial(t.Context(), server.URL, &websocket.DialOptions{HTTPClient: client})
	testbed.Must(t, err)
	p.Conn = <-accepted
	var readers Readers
	p.Serve(&readers, p)
	t.Cleanup(func() {
		p.client.CloseNow()
		<-p.ended
		readers.Close()
	})
	return p
}

func (p *pair) next() (string, error) {
	ctx, cancel := context.WithTimeout(p.t.Context(), testbed.Patience)
	defer cancel()
	_, data, err := p.client.Read(ctx)
	return string(data), err
}

func (p *pair) awaitClosed(limit error) {
	p.t.Helper()
	select {
	case exceeded := <-p.closed:
		if !errors.Is(exceeded, limit) {
			p.t.Fatalf("the limit that ended it is %v, want %v", exceeded, limit)
		}
	case <-time.After(testbed.Patience):
		p.t.Fatal("the connection is still open")
	}
}

var padding = strings.Repeat(" ", 8000)

func TestASlowReaderGetsTheLatestStateAndEveryReplyInOrder(t *testing.T) {
	for name, start := range map[string]func(http.Handler) *httptest.Server{"plain": httptest.NewServer, "TLS": httptest.NewTLSServer} {
		t.Run(name, func(t *testing.T) {
			p := connect(t, start)
			const states = 5000 // far more than the kernel holds
			for i := range states {
				p.SendState(fmt.Append(nil, "state ", i, padding))
				p.Offer([]byte("chat" + padding))
			}
			p.Send([]byte("left"))
			p.SendState([]byte("another room"))
			var got []string
			for len(got) == 0 || got[len(got)-1] != "another room" {
				message, err := p.next()
				testbed.Must(t, err)
				if !strings.HasPrefix(message, "chat") {
					got = append(got, strings.TrimSpace(message))
				}
			}
			if tail := fmt.Sprint(got[len(got)-3:]); tail != "[state 4999 left another room]" || len(got) >= states {
				t.Fatalf("%d messages came, ending with %s", len(got), tail)
			}
		})
	}
}

func TestAMessageOfAnyLengthArrivesWhole(t *testing.T) {
	p := connect(t, httptest.NewServer)
	p.client.SetReadLimit(-1)
	for _, length := range []int{0, 125, 126, 1<<16 - 1, 1 << 16, 8 << 20} {
		p.Send(bytes.Repeat([]byte("x"), length))
		if got, err := p.next(); len(got) != length {
			t.Fatalf("%d bytes arrive as %d (%v)", length, len(got), err)
		}
	}
}

func TestAPeerThatTakesNoRepliesIsDropped(t *testing.T) {
	p := connect(t, httptest.NewServer)
	for range 5000 {
		p.Send([]byte(padding))
	}
	p.awaitClosed(errTooSlow)
}

func TestCloseCodes(t *testing.T) {
	for code, c := range map[websocket.StatusCode]struct {
		kind websocket.MessageType
		data []byte
	}{
		1003: {websocket.MessageBinary, []byte("{}")},
		1007: {websocket.MessageText, []byte("\xff")},
		1009: {websocket.MessageText, bytes.Repeat([]byte("x"), 1<<20)},
	} {
		p := connect(t, httptest.NewServer)
		testbed.Must(t, p.client.Write(t.Context(), websocket.MessageText, bytes.Repeat([]byte("x"), protocol.MaxMessage)))
		testbed.Must(t, p.client.Write(t.Context(), c.kind, c.data))
		if _, err := p.next(); websocket.CloseStatus(err) != code || len(p.messages) != 1 {
			t.Errorf("want %d after one message; got %v after %d", code, err, len(p.messages))
		}
	}
}

func TestAPeerStalledInMidFrameCanBeClosed(t *testing.T) {
	p := connect(t, httptest.NewServer)
	_, err := p.raw.Write(testbed.TextFrame("never finished")[:10])
	testbed.Must(t, err)
	p.Close(protocol.CloseRestarting, "restarting")
	p.awaitClosed(nil)
	if _, err := p.next(); websocket.CloseStatus(err) != protocol.CloseRestarting {
		t.Fatal(err)
	}
}

func TestAMessageThatNeverEndsIsNotDelivered(t *testing.T) {
	firstFragment := testbed.TextFrame("{}")
	firstFragment[0] &^= 0x80
	limits := map[string]error{"empty pieces": errUnframed}
	for name, end := range map[string]func(*net.TCPConn){
		"cut off":      func(conn *net.TCPConn) { _ = conn.CloseWrite() },
		"empty pieces": func(conn *net.TCPConn) { _, _ = conn.Write(bytes.Repeat([]byte{0, 0x80, 0, 0, 0, 0}, maxUnframed)) },
	} {
		p := connect(t, httptest.NewServer)
		_, err := p.raw.Write(firstFragment)
		testbed.Must(t, err)
		end(p.raw.(*net.TCPConn))
		if p.awaitClosed(limits[name]); len(p.messages) > 0 {
			t.Errorf("%s: %q was delivered", name, <-p.messages)
		}
	}
}

func TestOnlyTheAnswerToAPingKeepsAPeer(t *testing.T) {
	ping, pong := pingEvery, pongTimeout
	t.Cleanup(func() { pingEvery, pongTimeout = ping, pong })
	pingEvery, pongTimeout = time.Millisecond, time.Second
	p := connect(t, httptest.NewServer)
	testbed.Eventually(t, "one who sends pongs and never reads to be dropped", func() bool {
		_, _ = p.raw.Write([]byte{0x8a, 0x80, 0, 0, 0, 0})
		return len(p.closed) > 0
	})
	p.awaitClosed(nil)
}

func TestARoundTripIsMeasuredWhenItIsFirstAskedFor(t *testing.T) {
	p := connect(t, httptest.NewServer)
	if first := p.RoundTrip(); first != 0 {
		t.Fatalf("the round trip is %s before any ping", first)
	}
	asked := time.Now()
	p.Send([]byte("after the ping"))
	unanswered := time.Since(asked)
	_, err := p.next()
	testbed.Must(t, err)
	testbed.Eventually(t, "the pong", func() bool { return p.RoundTrip() > unanswered })
}

// BenchmarkReply sends a state and an ok, and has the client read them.
func BenchmarkReply(b *testing.B) {
	state, ok := bytes.Repeat([]byte("x"), 550), []byte(`{"type":"ok","id":"m17"}`)
	for name, send := range map[string]func(*pair){
		"by a goroutine":     func(p *pair) { p.Conn.raw.conn = nil; p.SendState(state); p.Send(ok) },
		"eagerly":            func(p *pair) { p.SendState(state); p.Send(ok) },
		"eagerly and corked": func(p *pair) { p.Cork(); p.SendState(state); p.Send(ok); p.Uncork() },
	} {
		b.Run(name, func(b *testing.B) {
			p := connect(b, httptest.NewServer)
			for b.Loop() {
				send(p)
				for range 2 {
					_, _, err := p.client.Read(context.Background())
					testbed.Must(b, err)
				}
			}
		})
	}
}

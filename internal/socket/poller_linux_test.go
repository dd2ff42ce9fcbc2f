package socket

import (
	"bytes"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"runtime/pprof"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/parlor/parlor/internal/testbed"
)

var emptyPing = []byte{0x89, 0x80, 0, 0, 0, 0}

func (p *pair) write(frames ...[]byte) {
	p.t.Helper()
	_, err := p.raw.Write(slices.Concat(frames...))
	testbed.Must(p.t, err)
}

func (p *pair) hears(want string) {
	p.t.Helper()
	select {
	case got := <-p.messages:
		if got != want {
			p.t.Fatalf("the message is %.40q, want %.40q", got, want)
		}
	case <-time.After(testbed.Patience):
		p.t.Fatalf("%.40q has not come", want)
	}
}

func (p *pair) awaitNoReader() {
	p.t.Helper()
	testbed.Eventually(p.t, "the connection to have no goroutine", func() bool {
		var stacks bytes.Buffer
		_ = pprof.Lookup("goroutine").WriteTo(&stacks, 1)
		return !strings.Contains(stacks.String(), "readOn")
	})
}

func TestAnIdleConnectionHasNoGoroutine(t *testing.T) {
	p := connect(t, httptest.NewServer)
	p.awaitNoReader()
	for _, length := range []int{0, 1, readBuffer - 9, readBuffer - 8, readBuffer - 7, 2*readBuffer - 8, 8000} {
		text := strings.Repeat("x", length)
		p.write(testbed.TextFrame(text))
		p.hears(text)
		p.awaitNoReader()
	}
	p.write(emptyPing, testbed.TextFrame("between pings"), emptyPing)
	p.hears("between pings")
	p.awaitNoReader()
}

func TestInputIsWholeWhereverItIsCut(t *testing.T) {
	first, last := testbed.TextFrame("in two "), testbed.TextFrame("pieces")
	first[0], last[0] = 0x01, 0x80
	input := slices.Concat(emptyPing, first, emptyPing, last, testbed.TextFrame("next"))
	p := connect(t, httptest.NewServer)
	for cut := 1; cut < len(input); cut++ {
		p.write(input[:cut])
		testbed.Eventually(t, "the first part to be read", func() bool { return p.unread() == 0 })
		p.write(input[cut:])
		p.hears("in two pieces")
		p.hears("next")
	}
	p.awaitNoReader()
}

// unread counts the bytes that the kernel holds for the server.
func (p *pair) unread() (n int) {
	testbed.Must(p.t, p.Conn.raw.conn.Control(func(fd uintptr) { n, _ = unix.IoctlGetInt(int(fd), unix.SIOCINQ) }))
	return n
}

func TestConnectionsShareTheLibrarysReaders(t *testing.T) {
	p := connect(t, httptest.NewServer)
	for range 3 {
		p.awaitNoReader()
		p.readers.lend(p.Conn) // another connection has the spare one
		p.write(testbed.TextFrame("by a new one"), emptyPing)
		p.hears("by a new one")
	}
}

func TestAPeerThatHalfClosesIsHeardToTheEnd(t *testing.T) {
	for range 20 { // its last bytes and its end come as one event, or as two
		p := connect(t, httptest.NewServer)
		p.write(testbed.TextFrame("goodbye"))
		testbed.Must(t, p.raw.(*net.TCPConn).CloseWrite())
		p.hears("goodbye")
		p.awaitClosed(nil)
	}
}

func TestAMessageThatComesWithTheHandshakeIsRead(t *testing.T) {
	p := &pair{t: t, messages: make(chan string, 10), closed: make(chan error, 1), ended: make(chan struct{})}
	var readers Readers
	defer readers.Close()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p.Conn, _ = Accept(w, r)
		p.Serve(&readers, p)
	}))
	defer server.Close()
	conn, err := net.Dial("tcp", server.Listener.Addr().String())
	testbed.Must(t, err)
	p.raw = conn
	p.write(fmt.Append(nil, "GET / HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n",
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"), testbed.TextFrame("early"))
	p.hears("early")
	p.write(testbed.TextFrame("later"))
	p.hears("later")
	testbed.Must(t, conn.Close())
	<-p.ended
}

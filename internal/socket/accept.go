// Package socket is one WebSocket: its read loop, outbox, heartbeat and closing.
//
// Nothing here makes a sender wait. On Linux an idle connection has no goroutine: a poller wakes it when its
// socket has input, and it parks again between messages. While a frame or a message has come only in part, and
// always under TLS or on other systems, it keeps one small goroutine. All else is the same either way.
package socket

import (
	"bufio"
	"fmt"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
)

// Handler receives what happens on a connection, one call at a time.
type Handler interface {
	// Message is given each text message, which it must not keep. Any work that it gives is done beside the reading.
	Message(data []byte) (work func())
	// Long is asked before more of a message is read than most may have. An error closes the connection.
	Long() (release func(), err error)
	// Control is told of each protocol ping and pong. A ping is answered if it returns true.
	Control() bool
	// Closed is called once nothing more will be read, and Ended once the socket is closed.
	Closed()
	Ended()
}

// Conn is one WebSocket. Its methods are safe for concurrent use and never block.
type Conn struct {
	outbox

	// Set once.
	handler Handler
	readers *Readers
	resume  func() // is readOn, made once
	fd      int32
	polled  bool

	// Owned by the reader.
	frames   *frameReader // nil while it is parked
	exceeded error

	state     atomic.Int32
	peerEnded atomic.Bool // so a read that does not fill its buffer may not be the last
	closing   atomic.Pointer[websocket.CloseError]
	heartbeat heartbeat
}

// Accept upgrades a request, whose origin the caller has checked. If it fails
// it has answered the request; otherwise the caller must call [Conn.Serve].
// The error is [http.ErrNotSupported] if w cannot hand its connection over.
func Accept(w http.ResponseWriter, r *http.Request) (*Conn, error) {
	c := &Conn{}
	c.owner, c.frames = c, &frameReader{c: c}
	h := &hijacker{ResponseWriter: w, c: c}
	if err := c.frames.accept(h, r); err != nil {
		return nil, err
	}
	_, _ = c.frames.buffered.Peek(h.early) // what came with the handshake is then buffered input like any other
	return c, nil
}

// hijacker takes the connection from net/http.
type hijacker struct {
	http.ResponseWriter
	c     *Conn
	early int // the bytes that came with the handshake
}

// WriteHeader holds back the 101, which Hijack sends once it is true. A middleware
// might otherwise keep it in a buffer, as Gin does, or send it and then refuse to be hijacked.
func (h *hijacker) WriteHeader(status int) {
	if status != http.StatusSwitchingProtocols {
		h.Header().Del("Sec-WebSocket-Accept")
		h.ResponseWriter.WriteHeader(status)
	}
}

func (h *hijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, rw, err := hijack(h.ResponseWriter)
	if err != nil {
		return nil, nil, err
	}
	// A client that has gone by now is noticed by the first read.
	_, _ = rw.WriteString("HTTP/1.1 101 Switching Protocols\r\n")
	_ = h.Header().Write(rw)
	_, _ = rw.WriteString("\r\n")
	_ = rw.Flush()

	_ = conn.SetDeadline(time.Time{})
	h.c.conn, h.c.frames.Conn = conn, conn
	h.c.raw.attach(conn)
	early, _ := rw.Peek(rw.Reader.Buffered())
	h.early = len(early)
	return h.c.frames.handOver(early)
}

// hijack looks under every wrapper first, since Gin's panics if the writer under it cannot be hijacked.
func hijack(w http.ResponseWriter) (net.Conn, *bufio.ReadWriter, error) {
	type wrapper interface{ Unwrap() http.ResponseWriter }
	inner := w
	for outer, wraps := inner.(wrapper); wraps; outer, wraps = inner.(wrapper) {
		inner = outer.Unwrap()
	}
	if _, ok := inner.(http.Hijacker); !ok {
		return nil, nil, fmt.Errorf("%T: %w", inner, http.ErrNotSupported)
	}
	return http.NewResponseController(w).Hijack()
}

package socket

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/timing"
)

// A peer that stops reading, stalls or vanishes is gone within the sum of these.
var (
	pingEvery   = timing.Settable("ping", 15*time.Second)
	pongTimeout = timing.Settable("pong", 20*time.Second)
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func newBuffer() *bytes.Buffer {
	buf := buffers.Get().(*bytes.Buffer)
	buf.Reset()
	return buf
}

// Serve reads until the connection ends, and returns once it is closed. Run it
// on a fresh goroutine: the HTTP handler's has a large stack.
func (c *Conn) Serve(handler Handler) {
	c.handler = handler
	c.scheduleHeartbeat()
	for c.closing.Load() == nil {
		if c.read() != nil {
			c.Close(0, "")
		}
	}
	handler.Closed()
	c.hangUp()
}

func (c *Conn) read() error {
	kind, message, err := c.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	buf := newBuffer()
	defer buffers.Put(buf)
	_, err = buf.ReadFrom(message)
	if err != nil {
		c.tooBig = errors.Is(err, websocket.ErrMessageTooBig)
		return err
	}
	c.wire.unframed = 0
	switch {
	case kind != websocket.MessageText:
		c.Close(protocol.CloseBinary, "only text frames are accepted")
	case !utf8.Valid(buf.Bytes()):
		c.Close(protocol.CloseNotUTF8, "the text is not UTF-8")
	default:
		c.handler.Message(buf.Bytes())
	}
	return nil
}

func (c *Conn) scheduleHeartbeat() {
	timer := time.AfterFunc(pingEvery, c.ping)
	c.heartbeat.Store(timer)
	if c.closing.Load() != nil {
		timer.Stop()
	}
}

func (c *Conn) ping() {
	ctx, cancel := context.WithTimeout(context.Background(), pongTimeout)
	defer cancel()
	if c.ws.Ping(ctx) != nil {
		c.Close(0, "")
	}
	c.scheduleHeartbeat()
}

package socket

import (
	"bytes"
	"context"
	"errors"
	"sync"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/protocol"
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
	c.heartbeat.start(c)
	for !c.Closing() {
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

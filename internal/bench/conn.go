package bench

import (
	"bytes"
	"context"
	"errors"
	"syscall"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/dial"
)

// A Conn is the WebSocket under a [Client]. Its reads and writes have no deadlines, which would cost a timer for each
// frame; Close ends them.
type Conn struct {
	ws    *websocket.Conn
	frame bytes.Buffer
}

// Dial opens a WebSocket. The context governs only the handshake.
func Dial(ctx context.Context, url string) (*Conn, error) {
	ws, err := dial.Socket(ctx, url, nil)
	if errors.Is(err, syscall.EMFILE) {
		return nil, &LimitError{syscall.EMFILE, "raise this shell's limit with ulimit -n, or ask for fewer connections"}
	} else if err != nil {
		return nil, err
	}
	return &Conn{ws: ws}, nil
}

// Read returns the next message, which is valid until the next Read.
func (c *Conn) Read() ([]byte, error) {
	_, r, err := c.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	c.frame.Reset()
	_, err = c.frame.ReadFrom(r)
	return c.frame.Bytes(), err
}

// WriteText sends a text message.
func (c *Conn) WriteText(message string) error {
	return c.ws.Write(context.Background(), websocket.MessageText, []byte(message))
}

// WriteBinary sends a binary message.
func (c *Conn) WriteBinary(message []byte) error {
	return c.ws.Write(context.Background(), websocket.MessageBinary, message)
}

// Close drops the connection without waiting for the server.
func (c *Conn) Close() { _ = c.ws.CloseNow() }

package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"syscall"

	"github.com/coder/websocket"
)

// A Conn is the WebSocket under a [Client]. Its reads and writes have no deadlines, which would cost a timer for each
// frame; Close ends them.
type Conn struct {
	ws    *websocket.Conn
	frame bytes.Buffer
}

// A handshakeError is an HTTP answer where a WebSocket was asked for.
type handshakeError struct {
	url    string
	status int
}

func (e *handshakeError) Error() string {
	return fmt.Sprintf("%s answered %d %s", e.url, e.status, http.StatusText(e.status))
}

// Dial opens a WebSocket. The context governs only the handshake.
func Dial(ctx context.Context, url string) (*Conn, error) {
	ws, res, err := websocket.Dial(ctx, url, nil)
	switch {
	case err == nil:
		return &Conn{ws: ws}, nil
	case errors.Is(err, syscall.EMFILE):
		return nil, &LimitError{syscall.EMFILE, "raise this shell's limit with ulimit -n, or ask for fewer connections"}
	case res != nil:
		return nil, &handshakeError{url, res.StatusCode}
	}
	for errors.Unwrap(err) != nil { // Four layers say "failed to dial" before the one that says why.
		err = errors.Unwrap(err)
	}
	return nil, fmt.Errorf("cannot reach %s: %w", url, err)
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

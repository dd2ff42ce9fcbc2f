package peers

import (
	"bytes"
	"context"

	"github.com/coder/websocket"

	"github.com/parlor/parlor/internal/dial"
)

// conn is a WebSocket with no deadlines, which would cost a timer for each frame.
type conn struct{ ws *websocket.Conn }

// follow passes each message to heard, until either fails or the context ends. A frame is valid only during its call.
func follow(ctx context.Context, url string, heard func(c conn, frame []byte) error) error {
	ws, err := dial.Socket(ctx, url, nil)
	if err != nil {
		return err
	}
	defer ws.CloseNow()
	defer context.AfterFunc(ctx, func() { ws.CloseNow() })()
	var frame bytes.Buffer
	for {
		_, r, err := ws.Reader(context.Background())
		if err != nil {
			return err
		}
		frame.Reset()
		if _, err := frame.ReadFrom(r); err != nil {
			return err
		}
		if err := heard(conn{ws}, frame.Bytes()); err != nil {
			return err
		}
	}
}

// write leaves it to the next read to report a failure.
func (c conn) write(kind websocket.MessageType, message string) {
	_ = c.ws.Write(context.Background(), kind, []byte(message))
}

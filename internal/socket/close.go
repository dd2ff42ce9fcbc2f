package socket

import (
	"io"
	"time"

	"github.com/coder/websocket"
)

// closeGrace is how long a peer has to take the last bytes and hang up.
const closeGrace = time.Second

// Close asks the reader to end the connection with this code, or with no
// close frame if it is 0. Only the first call counts.
func (c *Conn) Close(code int, reason string) {
	if c.closing.CompareAndSwap(nil, &websocket.CloseError{Code: websocket.StatusCode(code), Reason: reason}) {
		_ = c.conn.SetReadDeadline(time.Now())
		c.wake()
	}
}

// Closing reports whether [Conn.Close] has been called.
func (c *Conn) Closing() bool { return c.closing.Load() != nil }

func (c *Conn) hangUp() {
	c.heartbeat.stop()
	if c.polled {
		c.readers.poller.remove(c)
	}
	c.frames.mayPause = false
	// Reading has stopped, so the library doesn't wait for a reply that a stalled peer never sends.
	if why := c.closing.Load(); why.Code != 0 {
		_ = c.frames.ws.Close(why.Code, why.Reason)
	}
	_ = c.frames.ws.CloseNow()

	_ = c.conn.SetDeadline(time.Now().Add(closeGrace))
	c.finish()
	// Closing with unread input would reset the connection, and the peer might never see the close frame.
	if conn, ok := c.conn.(interface{ CloseWrite() error }); ok && conn.CloseWrite() == nil {
		_, _ = io.CopyN(io.Discard, c.conn, 16<<20)
	}
	_ = c.conn.Close()
}

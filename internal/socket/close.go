package socket

import "github.com/coder/websocket"

// Close asks [Conn.Serve] to end the connection with this code, or with no
// close frame if it is 0. Only the first call counts.
func (c *Conn) Close(code int, reason string) {
	if c.closing.CompareAndSwap(nil, &websocket.CloseError{Code: websocket.StatusCode(code), Reason: reason}) {
		c.wire.stopReading()
	}
}

func (c *Conn) hangUp() {
	c.mu.Lock()
	if c.heartbeat != nil {
		c.heartbeat.Stop()
	}
	c.mu.Unlock()
	// Reading has stopped, so the library doesn't wait for a reply that a stalled peer never sends.
	if why := c.closing.Load(); why.Code != 0 {
		_ = c.ws.Close(why.Code, why.Reason)
	}
	_ = c.ws.CloseNow()
	c.wire.linger()
}

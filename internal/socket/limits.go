package socket

import "github.com/parlor/parlor/internal/protocol"

// Only the log hears of these. No flag changes them, so the remedy lies with the client.
var (
	errTooBig   = protocol.BadRequest.Limitf("have the client keep each message within 8 KiB", "a message was too big")
	errUnframed = protocol.BadRequest.Limitf("have the client send each message in few frames", "a message never ended")
	errTooSlow  = protocol.RateLimited.Limitf("have the client read all that it is sent, and any proxy pass it on", "a client fell too far behind")
)

// Exceeded gives the limit that ended the connection, or nil. Call it from the handler's Closed or Ended.
func (c *Conn) Exceeded() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.exceeded == nil && c.overflowed {
		return errTooSlow
	}
	return c.exceeded
}

package socket

import "github.com/parlor/parlor/internal/protocol"

// Only the log hears of these. No flag changes them, so the remedy lies with the client.
var (
	errTooBig   = &protocol.Error{Code: protocol.BadRequest, Message: "a message was too big", Remedy: "have the client keep each message within 8 KiB, or 64 KiB for create, organize and amend"}
	errUnframed = &protocol.Error{Code: protocol.BadRequest, Message: "a message never ended", Remedy: "have the client send each message in few frames"}
	errTooSlow  = &protocol.Error{Code: protocol.RateLimited, Message: "a client fell too far behind", Remedy: "have the client read all that it is sent, and any proxy pass it on"}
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

package socket

import (
	"context"

	"github.com/coder/websocket"
)

// How many bytes may wait for a peer, beyond what the kernel holds for it.
const (
	maxBacklog   = 128 << 10 // past this the connection is dropped
	offerBacklog = 32 << 10  // past this it is spared what it can do without
)

// Send sends a message that must arrive. No sender's bytes are kept past the call.
func (c *Conn) Send(message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writeState()
	c.write(message)
}

// Offer sends a message that a peer who is far behind can do without.
func (c *Conn) Offer(message []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.wire.backlog() < offerBacklog {
		c.write(message)
	}
}

// SendState sends a state. While the peer is behind, a newer one takes its place.
func (c *Conn) SendState(state []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.wire.backlog() > 0 {
		c.state = append(c.state[:0], state...)
		return
	}
	c.state = nil
	c.write(state)
}

// Cork gathers what is sent until [Conn.Uncork], so that a reply and the state
// that goes with it cost one system call.
func (c *Conn) Cork() { c.wire.cork() }

// Uncork ends a [Conn.Cork].
func (c *Conn) Uncork() { c.wire.uncork() }

func (c *Conn) releaseState() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writeState()
}

func (c *Conn) writeState() {
	if c.state != nil {
		c.write(c.state)
		c.state = nil
	}
}

func (c *Conn) write(message []byte) {
	c.wire.cork()
	_ = c.ws.Write(context.Background(), websocket.MessageText, message) // fails only once the connection has ended
	c.wire.uncork()
}

package socket

import (
	"encoding/binary"
	"math/rand/v2"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/timing"
)

// A peer that stops reading, stalls or vanishes is gone within the sum of these.
var (
	pingEvery   = timing.Settable("ping", 15*time.Second)
	pongTimeout = timing.Settable("pong", 20*time.Second)
)

// heartbeat pings a peer, and closes the connection of one that does not answer.
// The library's Ping would cost a goroutine, a context and two timers each time.
type heartbeat struct {
	mu       sync.Mutex
	timer    *time.Timer
	ping     [2 + 8]byte // the last frame. Its payload is random, so that only a peer who reads can answer it.
	awaiting bool
}

func (h *heartbeat) start(c *Conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.ping[0], h.ping[1] = pingFrame, 8
	h.timer = time.AfterFunc(pingEvery, func() { h.beat(c) })
}

func (h *heartbeat) beat(c *Conn) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.awaiting || c.Closing() {
		c.Close(0, "")
		return
	}
	h.awaiting = true
	h.timer.Reset(pongTimeout)
	binary.BigEndian.PutUint64(h.ping[2:], rand.Uint64())
	c.control(h.ping[:])
}

func (h *heartbeat) heard(pong []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.awaiting && string(pong) == string(h.ping[2:]) {
		h.awaiting = false
		h.timer.Reset(pingEvery)
	}
}

// stop follows [Conn.Close], after which no beat sets the timer again.
func (h *heartbeat) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer.Stop()
}

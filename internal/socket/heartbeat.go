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

// measureEvery is how old a round trip may be before [Conn.RoundTrip] has it measured again.
const measureEvery = 5 * time.Second

// started is what the times of pings count from, which makes each a third of a [time.Time].
var started = time.Now()

// heartbeat pings a peer, and closes the connection of one that does not answer.
// The library's Ping would cost a goroutine, a context and two timers each time.
type heartbeat struct {
	mu        sync.Mutex
	timer     *time.Timer
	ping      [2 + 8]byte // the last frame. Its payload is random, so that only a peer who reads can answer it.
	awaiting  bool
	pingedAt  time.Duration // since started
	roundTrip time.Duration // of the last ping that was answered
}

// RoundTrip gives how long the last answered ping took, or 0 if there is none. It sends another unless that was recent.
func (c *Conn) RoundTrip() time.Duration {
	h := &c.heartbeat
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.awaiting && !c.Closing() && (h.pingedAt == 0 || time.Since(started)-h.pingedAt > measureEvery) {
		h.send(c)
	}
	return h.roundTrip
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
	switch {
	case !h.awaiting && !c.Closing():
		h.send(c)
	case c.Closing() || time.Since(started)-h.pingedAt >= pongTimeout: // or else the timer rang just as RoundTrip sent a ping
		c.Close(0, "")
	}
}

func (h *heartbeat) send(c *Conn) {
	h.awaiting, h.pingedAt = true, time.Since(started)
	h.timer.Reset(pongTimeout)
	binary.BigEndian.PutUint64(h.ping[2:], rand.Uint64())
	c.control(h.ping[:])
}

func (h *heartbeat) heard(pong []byte) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.awaiting && string(pong) == string(h.ping[2:]) {
		h.awaiting, h.roundTrip = false, time.Since(started)-h.pingedAt
		h.timer.Reset(pingEvery)
	}
}

// stop follows [Conn.Close], after which no beat sets the timer again.
func (h *heartbeat) stop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.timer.Stop()
}

package limits

import (
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// A connection is closed for this many refusals in this time.
const (
	floodRefusals = 200
	floodWindow   = 10 * time.Second
)

// MessageRate is one connection's allowance of messages. A nil MessageRate allows all.
type MessageRate struct {
	messages *rate.Limiter

	// Guarded by mu.
	mu       sync.Mutex
	refusals []time.Time // within the window
}

// NewMessageRate gives the allowance of a new connection.
func (l *Limiter) NewMessageRate() *MessageRate {
	perSecond := l.cfg.Rate
	if perSecond == 0 {
		return nil
	}
	return &MessageRate{messages: rate.NewLimiter(rate.Limit(perSecond), 2*perSecond)}
}

// Allow counts a message.
func (m *MessageRate) Allow() bool { return m == nil || m.messages.Allow() }

// Refused counts a refusal by any rate limit, and reports whether they have become a flood.
func (m *MessageRate) Refused() (flooding bool) {
	if m == nil {
		return false
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for len(m.refusals) > 0 && time.Since(m.refusals[0]) > floodWindow {
		m.refusals = m.refusals[1:]
	}
	m.refusals = append(m.refusals, time.Now())
	return len(m.refusals) >= floodRefusals
}

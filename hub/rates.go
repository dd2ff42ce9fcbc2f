package hub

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

// pace is one connection's allowance of messages. A nil pace allows all.
type pace struct {
	messages *rate.Limiter

	// Guarded by mu.
	mu       sync.Mutex
	refusals []time.Time // within the window
}

func newPace(perSecond int) *pace {
	if perSecond == 0 {
		return nil
	}
	return &pace{messages: rate.NewLimiter(rate.Limit(perSecond), 2*perSecond)}
}

func (p *pace) allow() bool { return p == nil || p.messages.Allow() }

// refused counts a refusal by any rate limit, and reports whether they have become a flood.
func (p *pace) refused() (flooding bool) {
	if p == nil {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.refusals) > 0 && time.Since(p.refusals[0]) > floodWindow {
		p.refusals = p.refusals[1:]
	}
	p.refusals = append(p.refusals, time.Now())
	return len(p.refusals) >= floodRefusals
}

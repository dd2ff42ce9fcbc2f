package hub

import (
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

const (
	// forgetAfter is long enough for all of an address's allowances to have refilled.
	forgetAfter = 2 * time.Minute

	// A connection is closed for this many refusals in this time.
	floodRefusals = 200
	floodWindow   = 10 * time.Second
)

// address is what one IP address may do. Each allowance is above what a class of 40 behind it would use.
type address struct {
	// Set once.
	prefix                        netip.Prefix
	rooms, chat, misses, requests *rate.Limiter

	// Guarded by the gate's mu.
	conns int // WebSockets
	seen  time.Time
}

func newAddress(prefix netip.Prefix, limited bool) *address {
	allow := func(perSecond rate.Limit, burst int) *rate.Limiter {
		if !limited {
			perSecond = rate.Inf
		}
		return rate.NewLimiter(perSecond, burst)
	}
	return &address{prefix: prefix, rooms: allow(5, 200), chat: allow(20, 200), misses: allow(1, 100), requests: allow(200, 5000)}
}

// mayGuess is false once an address has named too many rooms that don't exist.
func (a *address) mayGuess() bool { return a.misses.Limit() == rate.Inf || a.misses.Tokens() >= 1 }

// miss counts even when there is no allowance left, so that guesses made at once gain nothing.
func (a *address) miss() { a.misses.Reserve() }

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

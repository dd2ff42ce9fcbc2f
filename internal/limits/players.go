package limits

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"
)

// perPlayer has the allowance of each player who has lately done one kind of thing. It outlasts their connections.
type perPlayer struct {
	// Guarded by mu.
	mu       sync.Mutex
	byPlayer map[string]*rate.Limiter
}

// count takes one use from both the player's allowance and the address's, or gives the refusal of the one that is spent.
func (p *perPlayer) count(player string, each allowance, address *rate.Limiter, errOwn, errAddress error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	own := p.byPlayer[player]
	if own == nil {
		own = each.limiter()
	}
	if spent(own) {
		return errOwn
	}
	if !address.Allow() {
		return errAddress
	}
	own.Reserve()
	if p.byPlayer == nil {
		p.byPlayer = map[string]*rate.Limiter{}
	}
	p.byPlayer[player] = own
	return nil
}

// forgetIdle drops the allowances that have refilled.
func (p *perPlayer) forgetIdle() {
	p.mu.Lock()
	defer p.mu.Unlock()
	maps.DeleteFunc(p.byPlayer, func(_ string, own *rate.Limiter) bool { return refilled(own) })
}

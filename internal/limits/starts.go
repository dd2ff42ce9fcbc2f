package limits

import (
	"maps"
	"sync"

	"golang.org/x/time/rate"

	"github.com/parlor/parlor/internal/protocol"
)

// Every match that starts leaves a record, so starts are limited: for each player, and for each of an address's people.
var (
	ownStarts  = allowance{30, 60}
	startsEach = allowance{10, 20}
)

var (
	errOwnStarts  = protocol.RateLimited.Limitf("for new matches: only --rate 0 lifts it", "you are starting matches too fast; try again in a second")
	errManyStarts = protocol.RateLimited.Limitf("for new matches: "+remedyRates, "too many new matches from your address; try again in a moment")
)

// starts has the allowance of each player who has lately agreed to start a match. It outlasts their connections.
type starts struct {
	// Guarded by mu.
	mu       sync.Mutex
	byPlayer map[string]*rate.Limiter
}

// AllowStart counts a player's agreement to start a match, or refuses it.
func (l *Limiter) AllowStart(player string, from *Address) error {
	if l.cfg.Rate == 0 {
		return nil
	}
	return l.starts.count(player, from.starts)
}

// count takes one start from both allowances, or from neither.
func (s *starts) count(player string, address *rate.Limiter) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	own := s.byPlayer[player]
	if own == nil {
		own = ownStarts.limiter()
	}
	if spent(own) {
		return errOwnStarts
	}
	if !address.Allow() {
		return errManyStarts
	}
	own.Reserve()
	if s.byPlayer == nil {
		s.byPlayer = map[string]*rate.Limiter{}
	}
	s.byPlayer[player] = own
	return nil
}

// forgetIdle drops the allowances that have refilled.
func (s *starts) forgetIdle() {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.byPlayer, func(_ string, own *rate.Limiter) bool { return refilled(own) })
}

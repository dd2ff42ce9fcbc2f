package limits

import (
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

// AllowStart counts a player's agreement to start a match, or refuses it.
func (l *Limiter) AllowStart(player string, from *Address) error {
	if l.cfg.Rate == 0 {
		return nil
	}
	return l.starts.count(player, ownStarts, from.starts, errOwnStarts, errManyStarts)
}

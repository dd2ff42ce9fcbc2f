package table

import (
	"slices"
	"time"
)

// A move against a bank is not charged for its connection's round trip. A client can make
// that seem long, so there is a most for each move, and for each seat in a match.

const (
	maxLag = 500 * time.Millisecond
	// lagShare is the part of a bank that may be forgiven in all: a fifth.
	lagShare = 5
)

// allowance gives the milliseconds that a seat's next move would be forgiven, over a connection with this round trip.
func (c *Clock) allowance(seat int, roundTrip time.Duration) int64 {
	left := c.fullBank() / lagShare
	if c.Forgiven != nil {
		left -= c.Forgiven[seat]
	}
	return max(0, min(min(roundTrip, maxLag).Milliseconds(), left))
}

// forgive comes before a move is charged. It has the decision begin later by the move's lag.
func (t *Table) forgive(seat int, lag, at int64) {
	lag = min(lag, at-t.turnFrom[seat])
	if lag <= 0 {
		return
	}
	forgiven := slices.Clone(t.Forgiven)
	if forgiven == nil {
		forgiven = make([]int64, len(t.Seats))
	}
	forgiven[seat] += lag
	t.Forgiven = forgiven
	t.turnFrom[seat] += lag
}

package rooms

import (
	"slices"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// The rules for time are all here. A clock runs from the store's stamp on an
// entry, so it is the same on every node, whatever the node's own clock says.
//
//   - If the room has gone unserved since the clock started, it starts afresh.
//   - Otherwise it runs out, but only once a read of the store shows that every
//     attached node was at work until the deadline.

// showUpIn is how long the players of a quick match have to start it.
const showUpIn = 10 * time.Second

// deadline is when the clock runs out, if it is running.
func (t *table) deadline() (at int64, running bool) {
	switch phase := t.phase(); {
	case phase == playing && t.Clock > 0:
		return t.ClockFrom + int64(t.Clock)*1000, true
	case phase == waiting && t.Paired != nil:
		return t.ClockFrom + showUpIn.Milliseconds(), true
	}
	return 0, false
}

// restartsClock is false if these steps leave only other seats, already to move, still deciding.
func restartsClock(steps []step, before, after []int) bool {
	return slices.ContainsFunc(after, func(seat int) bool {
		return !slices.Contains(before, seat) || slices.ContainsFunc(steps, func(s step) bool { return s.Seat == seat })
	})
}

// tick gives the event that time calls for, as of a read of the store.
func (t *table) tick(read store.Status) *event {
	deadline, running := t.deadline()
	switch {
	case !running:
		return nil
	case t.ClockFrom < read.Gap:
		return &event{Op: opResume}
	case read.Served < deadline:
		return nil
	case t.phase() == waiting:
		return &event{Op: opClose, Reason: protocol.LeftNoShow}
	}
	return &event{Op: opTimeout}
}

// storeClock tells the store's time from its last answer and the monotonic clock.
type storeClock struct {
	said int64
	at   time.Time
}

func (c *storeClock) set(now int64) { c.said, c.at = now, time.Now() }
func (c *storeClock) now() int64    { return c.said + time.Since(c.at).Milliseconds() }

func (c *storeClock) until(at int64) time.Duration {
	return time.Duration(at-c.now()) * time.Millisecond
}

package embedded

import (
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// clock follows the monotonic clock, so it never goes back. That one may stop while
// the machine sleeps, so it also leaps forward to the wall clock. A leap is longer
// than [store.MaxPause], which makes it a gap, and so costs no player time.
type clock struct {
	wall   func() time.Time
	opened time.Time
	// base is the clock's reading, in Unix nanoseconds, less the monotonic time since opened.
	base atomic.Int64
}

func newClock(wall func() time.Time) *clock {
	c := &clock{wall: wall, opened: time.Now()}
	c.base.Store(wall().UnixNano())
	return c
}

func (c *clock) now() time.Time {
	base, wall, elapsed := c.base.Load(), c.wall().UnixNano(), int64(time.Since(c.opened))
	if behind := time.Duration(wall - base - elapsed); behind > 2*store.MaxPause {
		c.base.CompareAndSwap(base, wall-elapsed)
	}
	return time.Unix(0, c.base.Load()+elapsed)
}

func (s *Store) Now() int64 { return s.clock.now().UnixMilli() }

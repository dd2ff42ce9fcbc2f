package thinkers

import (
	"context"
	"sync/atomic"
	"time"
)

const (
	// leastRun is how long a thinker runs between two offers of its core.
	leastRun = 100 * time.Microsecond
	// waitsPerRun keeps a thinker going on a full machine: after a long wait for its core, it runs for this fraction of the wait.
	waitsPerRun = 10
)

// politeContext offers the thinker's core to other threads when a Think looks whether it must stop. A low priority
// is not enough: Linux often leaves a thread that is ready behind the thinker until the next tick, milliseconds later.
type politeContext struct {
	context.Context
	offerCore func()
	began     time.Time
	nextOffer atomic.Int64 // as the time since began
}

func (c *politeContext) Err() error {
	c.offerIfDue()
	return c.Context.Err()
}

func (c *politeContext) Done() <-chan struct{} {
	c.offerIfDue()
	return c.Context.Done()
}

func (c *politeContext) offerIfDue() {
	offered := time.Since(c.began)
	if offered < time.Duration(c.nextOffer.Load()) {
		return
	}
	c.offerCore()
	back := time.Since(c.began)
	c.nextOffer.Store(int64(back + max(leastRun, (back-offered)/waitsPerRun)))
}

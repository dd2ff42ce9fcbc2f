package rooms

import (
	"runtime"
	"slices"
	"sync"
)

const (
	// maxDeliveries bounds the chat that waits for a large crowd.
	maxDeliveries = 256
	// share is the least number of spectators that is worth a goroutine of its own.
	share = 500
)

// delivery is one encoded message for many spectators.
type delivery struct {
	to      []*Visit
	message []byte
	isState bool
}

// crowd writes to a room's spectators, so that no player waits for them. It has
// a goroutine only while there is something to write.
type crowd struct {
	running sync.WaitGroup

	// Guarded by mu.
	mu      sync.Mutex
	waiting []delivery
	busy    bool
}

func (c *crowd) send(d delivery) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if d.isState {
		c.waiting = slices.DeleteFunc(c.waiting, func(unsent delivery) bool { return unsent.isState })
	}
	if len(d.to) == 0 || !d.isState && len(c.waiting) >= maxDeliveries {
		return
	}
	c.waiting = append(c.waiting, d)
	if !c.busy {
		c.busy = true
		c.running.Go(c.run)
	}
}

func (c *crowd) run() {
	for d, ok := c.next(); ok; d, ok = c.next() {
		var shares sync.WaitGroup
		for part := range slices.Chunk(d.to, max(share, len(d.to)/runtime.GOMAXPROCS(0)+1)) {
			shares.Go(func() {
				for _, v := range part {
					v.deliver(d.message, d.isState)
				}
			})
		}
		shares.Wait()
	}
}

func (c *crowd) next() (d delivery, ok bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.busy = len(c.waiting) > 0
	if c.busy {
		d = c.waiting[0]
		c.waiting = slices.Delete(c.waiting, 0, 1)
	}
	return d, c.busy
}

func (c *crowd) wait() { c.running.Wait() }

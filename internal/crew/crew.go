// Package crew runs short pieces of work on a few goroutines that are used again and again.
//
// A fresh goroutine has to grow its stack, and one for each room or connection
// has a cold stack that the collector must scan. Worse, every goroutine that
// allocates during a collection is made to do a share of it, which has a least
// size: thousands of them, each allocating a little, fill all cores until it is over.
package crew

import (
	"sync"
	"time"
)

const (
	// maxIdle is enough for all the rooms that share a commit.
	maxIdle = 1024
	// shift is how often the idle goroutines end, so that a quiet server has none.
	shift = 5 * time.Second
)

// Crew is a pool of goroutines that grows as it must, so no work waits for other work. Its zero value is ready.
type Crew struct {
	mu        sync.Mutex
	idle      []chan func()
	onShift   bool // a timer will end those that are idle
	dismissed bool
}

// Go is the go statement, on the goroutine that was last to fall idle.
func (c *Crew) Go(work func()) {
	c.mu.Lock()
	last := len(c.idle) - 1
	if last < 0 {
		c.mu.Unlock()
		go c.serve(work)
		return
	}
	next := c.idle[last]
	c.idle = c.idle[:last]
	c.mu.Unlock()
	next <- work
}

func (c *Crew) serve(work func()) {
	next := make(chan func(), 1)
	for ; work != nil; work = <-next {
		if work(); !c.rest(next) {
			return
		}
	}
}

func (c *Crew) rest(next chan func()) (kept bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dismissed || len(c.idle) == maxIdle {
		return false
	}
	if c.idle = append(c.idle, next); !c.onShift {
		c.onShift = true
		time.AfterFunc(shift, c.endShift)
	}
	return true
}

func (c *Crew) endShift() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, next := range c.idle {
		close(next)
	}
	c.idle, c.onShift = nil, false
}

// Dismiss ends each goroutine once it is idle. It waits for none, and later work is still done.
func (c *Crew) Dismiss() {
	c.mu.Lock()
	c.dismissed = true
	c.mu.Unlock()
	c.endShift()
}

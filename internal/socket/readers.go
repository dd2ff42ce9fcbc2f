package socket

import (
	"sync"

	"github.com/parlor/parlor/internal/crew"
)

// Readers has the goroutines that read a node's connections and work on their messages. Its zero value is ready.
type Readers struct {
	crew crew.Crew

	once   sync.Once
	poller *poller // nil until the first connection that it can watch, and where there is no such thing
}

// watch has a connection woken when its socket has input, and reports whether it can be.
func (r *Readers) watch(c *Conn) bool {
	if !c.raw.pollable {
		return false
	}
	r.once.Do(func() { r.poller = newPoller() })
	return r.poller != nil && r.poller.add(c)
}

// Close ends the goroutines. Call it once the connections have ended.
func (r *Readers) Close() {
	r.once.Do(func() {})
	if r.poller != nil {
		r.poller.close()
	}
	r.crew.Dismiss()
}

package socket

import (
	"sync"

	"github.com/parlor/parlor/internal/crew"
)

// maxSpare is more frameReaders than are in use at once, but by peers that stall.
const maxSpare = 64

// Readers has the goroutines that read a node's connections and work on their messages. Its zero value is ready.
type Readers struct {
	crew crew.Crew

	once   sync.Once
	poller *poller // nil until the first connection that it can watch, and where there is no such thing

	// Guarded by mu.
	mu    sync.Mutex
	spare []*frameReader
}

// watch has a connection woken when its socket has input, and reports whether it can be.
func (r *Readers) watch(c *Conn) bool {
	if !c.raw.pollable {
		return false
	}
	r.once.Do(func() { r.poller = newPoller() })
	return r.poller != nil && r.poller.add(c)
}

func (r *Readers) lend(c *Conn) (f *frameReader) {
	r.mu.Lock()
	if last := len(r.spare) - 1; last >= 0 {
		f, r.spare = r.spare[last], r.spare[:last]
	}
	r.mu.Unlock()
	if f == nil {
		f = newFrameReader()
	}
	f.c, f.Conn = c, c.conn
	return f
}

func (r *Readers) takeBack(f *frameReader) {
	f.c, f.Conn = nil, nil
	r.mu.Lock()
	kept := len(r.spare) < maxSpare
	if kept {
		r.spare = append(r.spare, f)
	}
	r.mu.Unlock()
	if !kept {
		_ = f.ws.CloseNow() // or its finalizer would keep it in memory
	}
}

// Close ends the goroutines. Call it once the connections have ended.
func (r *Readers) Close() {
	r.once.Do(func() {})
	if r.poller != nil {
		r.poller.close()
	}
	r.crew.Dismiss()
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range r.spare {
		_ = f.ws.CloseNow()
	}
	r.spare = nil
}

// Package matchmaking keeps this node's connections in the queue for quick
// matches. The queue itself is in the store, where a ticket lasts only while it is restated.
package matchmaking

import (
	"sync"

	"github.com/parlor/parlor/internal/store"
)

// Queue is this node's side of the queue. Set Store before any place is taken.
type Queue struct {
	Store store.Queue

	running sync.WaitGroup

	// Guarded by mu.
	mu      sync.Mutex
	waiters map[*waiter]struct{}
}

// waiter is a goroutine that restates a ticket until it has an outcome.
type waiter struct {
	ticket store.Ticket // guarded by its connection's lock
	wake   chan struct{}
}

func (w *waiter) poke() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (q *Queue) add(w *waiter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiters == nil {
		q.waiters = map[*waiter]struct{}{}
	}
	q.waiters[w] = struct{}{}
}

func (q *Queue) remove(w *waiter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	delete(q.waiters, w)
	w.poke()
}

// Wake has every waiting ticket look for its outcome now. It does not block.
func (q *Queue) Wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for w := range q.waiters {
		w.poke()
	}
}

// Len counts this node's connections that wait.
func (q *Queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiters)
}

// Wait returns once every place has been left, and its goroutine has ended.
func (q *Queue) Wait() { q.running.Wait() }

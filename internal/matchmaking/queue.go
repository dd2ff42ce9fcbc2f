// Package matchmaking keeps this node's connections in the queue for quick matches, and pairs
// them. The queue itself is in the store, where a ticket lasts only while it is restated.
package matchmaking

import (
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

const (
	// lookEvery is how often a node reads the queue with no news of it, since ranges widen by themselves.
	lookEvery = 250 * time.Millisecond
	// restPerTicket spaces the reads of a long queue, so that news cannot multiply their cost.
	restPerTicket = 400 * time.Microsecond
)

// Queue is this node's side of the queue.
type Queue struct {
	store store.Store

	running sync.WaitGroup

	// Guarded by mu.
	mu      sync.Mutex
	waiters map[string]*waiter // by their tickets' Conn
	news    signal             // for the goroutine that pairs; nil while there is none
}

// waiter is a goroutine that restates a ticket until it has an outcome.
type waiter struct {
	wake signal

	// Guarded by its connection's lock.
	ticket    store.Ticket
	announced string // the last ticket that the queue was woken for
}

// NewQueue makes a queue in which nobody waits.
func NewQueue(s store.Store) *Queue {
	q := &Queue{store: s}
	s.Subscribe(store.QueueTopic, func([]byte) { q.Wake() })
	return q
}

func (q *Queue) add(conn string, w *waiter) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.news == nil {
		news := newSignal()
		q.waiters, q.news = map[string]*waiter{}, news
		q.running.Go(func() { q.pairWhileAnyWait(news) })
	}
	q.waiters[conn] = w
}

func (q *Queue) remove(conn string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiters[conn].wake.send()
	delete(q.waiters, conn)
	if len(q.waiters) == 0 {
		q.news.send()
	}
}

func (q *Queue) pairWhileAnyWait(news signal) {
	for {
		news.await(lookEvery)
		own := q.ownOrStop()
		if len(own) == 0 {
			return
		}
		if tickets, err := q.store.Waiting(); err == nil { // the store reports its own outages
			q.pair(tickets, own)
			wakeSettled(tickets, own)
			time.Sleep(min(time.Duration(len(tickets))*restPerTicket, lookEvery))
		}
	}
}

// ownOrStop gives this node's waiters. If there are none, its caller must stop pairing.
func (q *Queue) ownOrStop() map[string]*waiter {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiters) == 0 {
		q.news = nil
	}
	return maps.Clone(q.waiters)
}

// pair claims each table that has one of this node's waiters. Another node may claim it first.
func (q *Queue) pair(tickets []store.Ticket, own map[string]*waiter) {
	var claims sync.WaitGroup
	defer claims.Wait()
	for _, table := range tables(tickets, q.store.Now()) {
		if !slices.ContainsFunc(table, func(t store.Ticket) bool { return own[t.Conn] != nil }) {
			continue
		}
		if table[0].Rated {
			rand.Shuffle(len(table), func(i, j int) { table[i], table[j] = table[j], table[i] })
		}
		claims.Go(func() {
			_ = q.store.Pair(table, protocol.NewRoomCode()) // if it fails, the next look finds them still waiting
			for _, t := range table {
				if w := own[t.Conn]; w != nil {
					w.wake.send()
				}
			}
		})
	}
}

// wakeSettled has each waiter whose ticket is not among these look for its outcome. It empties own of the rest.
func wakeSettled(tickets []store.Ticket, own map[string]*waiter) {
	for _, t := range tickets {
		delete(own, t.Conn)
	}
	for _, w := range own {
		w.wake.send()
	}
}

// Wake says that the queue has changed. It does not block.
func (q *Queue) Wake() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.news.send()
}

// Len counts this node's connections that wait.
func (q *Queue) Len() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiters)
}

// Wait returns once every place has been left, and the queue's goroutines have ended.
func (q *Queue) Wait() { q.running.Wait() }

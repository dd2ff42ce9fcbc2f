package embedded

import (
	"maps"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// outcome is how a ticket left the queue: in a pairing, or replaced if there is none.
type outcome struct {
	pairing *store.Pairing
	at      time.Time
}

// Enqueue implements [store.Queue].
func (s *Store) Enqueue(t store.Ticket) (*store.Pairing, error) {
	t.Since = s.Now()
	return s.enqueue(t)
}

func (c *cluster) enqueue(t store.Ticket) (*store.Pairing, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.outcomes[t.ID]; ok {
		if known.pairing == nil {
			return nil, store.ErrQueued
		}
		return known.pairing, nil
	}
	if i := slices.IndexFunc(c.tickets, func(old store.Ticket) bool { return old.Player.ID == t.Player.ID }); i >= 0 {
		old := c.tickets[i]
		if old.Conn != t.Conn && !t.Replace {
			return nil, store.ErrQueued
		}
		if old.ID != t.ID {
			c.outcomes[old.ID] = outcome{nil, time.Now()}
		}
		if old.Pool() == t.Pool() {
			t.Since = old.Since
			c.tickets[i] = t
			return nil, nil
		}
		c.tickets = slices.Delete(c.tickets, i, i+1)
	}
	at := len(c.tickets)
	if t.Front {
		at = 0
	}
	c.tickets = slices.Insert(c.tickets, at, t)
	return nil, nil
}

func is(t store.Ticket) func(store.Ticket) bool {
	return func(other store.Ticket) bool { return other.ID == t.ID }
}

// Dequeue implements [store.Queue].
func (c *cluster) Dequeue(t store.Ticket) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.tickets = slices.DeleteFunc(c.tickets, is(t))
	return nil
}

// Waiting implements [store.Queue].
func (c *cluster) Waiting() ([]store.Ticket, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.tickets), nil
}

// Pair implements [store.Queue].
func (c *cluster) Pair(tickets []store.Ticket, room string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	pairing := &store.Pairing{Room: room}
	for _, t := range tickets {
		if !slices.ContainsFunc(c.tickets, is(t)) {
			return nil
		}
		pairing.Players = append(pairing.Players, t.Player)
	}
	for _, t := range tickets {
		c.outcomes[t.ID] = outcome{pairing, time.Now()}
		c.tickets = slices.DeleteFunc(c.tickets, is(t))
	}
	c.Deliver(store.QueueTopic, room)
	return nil
}

func (c *cluster) expireOutcomes() {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.outcomes, func(_ string, o outcome) bool { return time.Since(o.at) > store.OutcomeLife })
}

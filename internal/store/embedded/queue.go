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

func (l *lobby) enqueue(t store.Ticket) (*store.Pairing, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if known, ok := l.outcomes[t.ID]; ok {
		if known.pairing == nil {
			return nil, store.ErrQueued
		}
		return known.pairing, nil
	}
	if i := slices.IndexFunc(l.tickets, func(old store.Ticket) bool { return old.Player.ID == t.Player.ID }); i >= 0 {
		old := l.tickets[i]
		if old.Conn != t.Conn && !t.Replace {
			return nil, store.ErrQueued
		}
		if old.ID != t.ID {
			l.outcomes[old.ID] = outcome{nil, time.Now()}
		}
		if old.Pool() == t.Pool() {
			t.Since = old.Since
			l.tickets[i] = t
			return nil, nil
		}
		l.tickets = slices.Delete(l.tickets, i, i+1)
	}
	at := len(l.tickets)
	if t.Front {
		at = 0
	}
	l.tickets = slices.Insert(l.tickets, at, t)
	return nil, nil
}

func is(t store.Ticket) func(store.Ticket) bool {
	return func(other store.Ticket) bool { return other.ID == t.ID }
}

// Dequeue implements [store.Queue].
func (l *lobby) Dequeue(t store.Ticket) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tickets = slices.DeleteFunc(l.tickets, is(t))
	return nil
}

// Waiting implements [store.Queue].
func (l *lobby) Waiting() ([]store.Ticket, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.tickets), nil
}

// Pair implements [store.Queue].
func (l *lobby) Pair(tickets []store.Ticket, room string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	pairing := &store.Pairing{Room: room}
	for _, t := range tickets {
		if !slices.ContainsFunc(l.tickets, is(t)) {
			return nil
		}
		pairing.Players = append(pairing.Players, t.Player)
	}
	for _, t := range tickets {
		l.outcomes[t.ID] = outcome{pairing, time.Now()}
		l.tickets = slices.DeleteFunc(l.tickets, is(t))
	}
	l.onPairing()
	return nil
}

func (l *lobby) expireOutcomes() {
	l.mu.Lock()
	defer l.mu.Unlock()
	maps.DeleteFunc(l.outcomes, func(_ string, o outcome) bool { return time.Since(o.at) > store.OutcomeLife })
}

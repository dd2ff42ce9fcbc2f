package redis

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/store"
)

// outcomeArgs are the first arguments of a script that gives tickets their outcomes.
func (s *Store) outcomeArgs(more ...any) []any {
	return append([]any{s.hub("outcome:"), s.channels, store.MaxPause.Milliseconds(), store.OutcomeLife.Milliseconds()}, more...)
}

// Enqueue implements [store.Queue].
func (s *Store) Enqueue(t store.Ticket) (*store.Pairing, error) { return s.state(t, s.node) }

// Dequeue implements [store.Queue].
func (s *Store) Dequeue(t store.Ticket) error {
	if _, err := s.state(t, ""); !errors.Is(err, store.ErrQueued) {
		return err
	}
	return nil
}

// state says on which node a ticket waits, or that it waits on none.
func (s *Store) state(t store.Ticket, node string) (*store.Pairing, error) {
	text, _ := json.Marshal(t)
	got, err := s.do(queueScript.with(2, s.hub("queue"), s.hub("place")).followedBy(s.outcomeArgs(text, node, store.TicketLife.Milliseconds())))
	switch {
	case err != nil || got.text() == "waiting":
		return nil, err
	case got.text() == "queued":
		return nil, store.ErrQueued
	}
	pairing := &store.Pairing{}
	return pairing, json.Unmarshal([]byte(got.text()), pairing)
}

// Waiting implements [store.Queue].
func (s *Store) Waiting() ([]store.Ticket, error) { return s.tickets(store.MaxPause) }

// tickets gives those that have been stated within this time, in the queue's order.
func (s *Store) tickets(within time.Duration) (tickets []store.Ticket, err error) {
	got, err := s.do(ticketsScript.with(1, s.hub("queue"), within.Milliseconds(), store.TicketLife.Milliseconds()))
	if err != nil {
		return nil, err
	}
	type placed struct {
		store.Ticket
		Place int64 `json:"place"`
	}
	all, err := decodeEach[placed](got.texts())
	slices.SortFunc(all, func(a, b placed) int { return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(a.ID, b.ID)) })
	for _, t := range all {
		tickets = append(tickets, t.Ticket)
	}
	return tickets, err
}

// Pair implements [store.Queue].
func (s *Store) Pair(tickets []store.Ticket, room string) error {
	pairing, ids := store.Pairing{Room: room}, []any{}
	for _, t := range tickets {
		pairing.Players, ids = append(pairing.Players, t.Player), append(ids, t.ID)
	}
	text, _ := json.Marshal(pairing)
	_, err := s.do(pairScript.with(1, s.hub("queue")).followedBy(s.outcomeArgs(text)).followedBy(ids))
	return err
}

func decodeEach[T any](texts []string) ([]T, error) {
	values := make([]T, len(texts))
	for i, text := range texts {
		if err := json.Unmarshal([]byte(text), &values[i]); err != nil {
			return nil, err
		}
	}
	return values, nil
}

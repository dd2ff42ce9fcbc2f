package hub

import (
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/rooms"
)

var errQueued = protocol.AlreadyQueued.Errorf("you are in the queue on another connection")

// queue has this node's waiters. The queue itself is in the store.
type queue struct {
	mu      sync.Mutex
	waiters map[*waiter]struct{}
}

// waiter is a goroutine that restates a connection's ticket until it has an outcome.
type waiter struct {
	ticket store.Ticket // guarded by the session's turn
	wake   chan struct{}
}

func (w *waiter) poke() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (q *queue) set(w *waiter, waiting bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiters == nil {
		q.waiters = map[*waiter]struct{}{}
	}
	if waiting {
		q.waiters[w] = struct{}{}
	} else {
		delete(q.waiters, w)
	}
}

func (q *queue) wakeAll() {
	q.mu.Lock()
	defer q.mu.Unlock()
	for w := range q.waiters {
		w.poke()
	}
}

func (q *queue) count() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiters)
}

func (s *session) enqueue(request *protocol.Request) error {
	ticket, err := s.hub.house.Ticket(request.Table)
	switch {
	case err != nil:
		return err
	case s.waiter != nil && s.waiter.ticket.Game == ticket.Game && s.waiter.ticket.Options == ticket.Options:
		return nil
	case !s.address.rooms.Allow():
		return errManyRooms
	}
	if err := s.hub.house.MaySit(s.player.ID, ""); err != nil {
		return err
	}
	ticket = s.sign(ticket)
	ticket.Replace = request.Replace
	if _, err := s.hub.store.Enqueue(ticket, protocol.NewRoomCode()); errors.Is(err, store.ErrQueued) {
		return errQueued
	} else if err != nil {
		return err
	}
	s.wait(ticket)
	return nil
}

// Requeue implements [rooms.Guest].
func (s *session) Requeue(from *rooms.Visit, ticket store.Ticket) {
	s.hub.running.Go(func() {
		s.turn.Lock()
		defer s.turn.Unlock()
		if s.visit == from && !s.ended {
			s.wait(s.atTheFront(ticket))
		}
	})
}

// sign makes a new ticket of this connection's, for the same game.
func (s *session) sign(t store.Ticket) store.Ticket {
	if s.id == "" {
		s.id = rand.Text()
	}
	return store.Ticket{
		ID: rand.Text(), Conn: s.id, Player: store.Player{ID: s.player.ID, Name: s.player.Name},
		Game: t.Game, Options: t.Options, Seats: t.Seats,
	}
}

func (s *session) atTheFront(t store.Ticket) store.Ticket {
	t = s.sign(t)
	t.Front = true
	return t
}

// wait moves the connection to the queue.
func (s *session) wait(ticket store.Ticket) {
	s.dequeue()
	s.visit.End()
	w := &waiter{ticket, make(chan struct{}, 1)}
	s.visit, s.waiter = nil, w
	s.hub.queue.set(w, true)
	s.hub.running.Go(func() {
		for s.restate(w) {
			select {
			case <-w.wake:
			case <-time.After(store.RestateEvery):
			}
		}
	})
}

// restate reports whether the waiter must go on. If the store fails, it does.
func (s *session) restate(w *waiter) bool {
	s.turn.Lock()
	defer s.turn.Unlock()
	if s.waiter != w {
		return false
	}
	pairing, err := s.hub.store.Enqueue(w.ticket, protocol.NewRoomCode())
	if errors.Is(err, store.ErrQueued) {
		s.dequeue()
		s.Send(protocol.Encode(protocol.Reply{Type: "error", Error: protocol.Refusal(errQueued)}))
	} else if pairing != nil && err == nil {
		if visit, err := s.hub.house.Meet(w.ticket, pairing, s); err == nil {
			s.moveTo(visit, "was paired")
		} else if protocol.Refusal(err).Code != protocol.Unavailable { // the code was taken, or the room is over
			w.ticket = s.atTheFront(w.ticket)
		}
	}
	return s.waiter == w
}

// dequeue takes the connection out of the queue. A ticket that cannot be withdrawn lapses.
func (s *session) dequeue() {
	if w := s.waiter; w != nil {
		s.waiter = nil
		_ = s.hub.store.Dequeue(w.ticket)
		s.hub.queue.set(w, false)
		w.poke()
	}
}

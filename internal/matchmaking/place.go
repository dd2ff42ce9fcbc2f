package matchmaking

import (
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// restateGrain brings restatements together, so that they share round trips to the store.
const restateGrain = store.RestateEvery / 10

var (
	errQueued    = protocol.AlreadyQueued.Errorf("you are in the queue on another connection")
	errDisplaced = protocol.AlreadyQueued.Errorf("you are now waiting in another tab, or on another device")
)

// Conn is a connection, as the queue sees it. Its lock is held during each
// call here, and must be during each call of its [Place].
type Conn interface {
	sync.Locker
	Player() protocol.Player
	// Meet takes the connection to the room of its pairing.
	Meet(pool store.Ticket, pairing *store.Pairing) error
	// Displaced says that another of the player's connections has taken its place.
	Displaced(refusal error)
}

// Place is one connection's place in the queue, while it has one.
type Place struct {
	queue  *Queue
	conn   Conn
	id     string // the connection's among all nodes; drawn when it first queues
	waiter *waiter
}

// Place gives a connection's place, which is not yet taken.
func (q *Queue) Place(conn Conn) Place { return Place{queue: q, conn: conn} }

// Waits reports whether the connection is in the queue.
func (p *Place) Waits() bool { return p.waiter != nil }

// Game gives the game of a connection that waits.
func (p *Place) Game() string { return p.waiter.ticket.Game }

// WaitsFor reports whether the connection waits for this game and these options.
func (p *Place) WaitsFor(pool store.Ticket) bool {
	return p.Waits() && p.waiter.ticket.Pool() == pool.Pool()
}

// Take waits for a match in this pool. With replace it takes over from the player's other connection.
func (p *Place) Take(pool store.Ticket, replace bool) error {
	ticket := p.newTicket(pool)
	ticket.Replace = replace
	switch _, err := p.queue.store.Enqueue(ticket); {
	case errors.Is(err, store.ErrQueued):
		return errQueued
	case err != nil:
		return err
	}
	p.wait(ticket)
	return nil
}

// TakeFront waits ahead of all others.
func (p *Place) TakeFront(pool store.Ticket) { p.wait(p.frontTicket(pool)) }

// Leave gives the place up. A ticket that cannot be withdrawn lapses.
func (p *Place) Leave() {
	if w := p.waiter; w != nil {
		p.waiter = nil
		_ = p.queue.store.Dequeue(w.ticket)
		p.queue.remove(p.id)
	}
}

func (p *Place) newTicket(pool store.Ticket) store.Ticket {
	if p.id == "" {
		p.id = rand.Text()
	}
	player := p.conn.Player()
	return store.Ticket{
		ID: rand.Text(), Conn: p.id, Player: store.Player{ID: player.ID, Name: player.Name},
		Game: pool.Game, Options: pool.Options, Clock: pool.Clock, Seats: pool.Seats, Rated: pool.Rated, Rating: pool.Rating,
	}
}

func (p *Place) frontTicket(pool store.Ticket) store.Ticket {
	ticket := p.newTicket(pool)
	ticket.Front = true
	return ticket
}

func (p *Place) wait(ticket store.Ticket) {
	p.Leave()
	w := &waiter{ticket: ticket, wake: newSignal()}
	p.waiter = w
	p.queue.add(p.id, w)
	p.queue.running.Go(func() {
		for p.restate(w) {
			w.wake.await(time.Until(time.Now().Add(store.RestateEvery).Truncate(restateGrain)))
		}
	})
}

// restate reports whether the waiter must go on. If the store fails, it does.
func (p *Place) restate(w *waiter) bool {
	p.conn.Lock()
	defer p.conn.Unlock()
	if p.waiter != w {
		return false
	}
	switch pairing, err := p.queue.store.Enqueue(w.ticket); {
	case errors.Is(err, store.ErrQueued):
		p.Leave()
		p.conn.Displaced(errDisplaced)
	case err == nil && pairing != nil:
		p.meet(w, pairing)
	case err == nil && w.announced != w.ticket.ID:
		w.announced = w.ticket.ID
		p.queue.Wake()
	}
	return p.waiter == w
}

func (p *Place) meet(w *waiter, pairing *store.Pairing) {
	switch err := p.conn.Meet(w.ticket, pairing); {
	case err == nil:
		p.Leave()
	case !errors.Is(err, store.ErrUnavailable) && !protocol.Unavailable.Is(err): // the code was taken, or the room is over
		w.ticket = p.frontTicket(w.ticket)
	}
}

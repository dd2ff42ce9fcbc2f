package store

import (
	"errors"
	"time"
)

const (
	// RestateEvery is how often a node must call Enqueue for a ticket that waits.
	RestateEvery = 500 * time.Millisecond
	// TicketLife is how long a ticket lasts without that. After MaxPause it is already passed over.
	TicketLife = 3 * time.Second
	// OutcomeLife is how long a ticket's outcome can be collected.
	OutcomeLife = time.Minute
)

// QueueTopic has a message when a ticket of this node may have an outcome.
const QueueTopic = "queue"

// ErrQueued means that another connection has the player's place in the queue.
var ErrQueued = errors.New("the player is in the queue on another connection")

// Queue holds the tickets for quick matches, at most one for a player. The nodes decide who meets whom.
type Queue interface {
	// Enqueue states or restates a ticket. It gives the ticket's pairing, the
	// same one however often it is asked, or nil while the ticket waits.
	Enqueue(ticket Ticket) (*Pairing, error)
	// Dequeue withdraws a ticket, if it still waits.
	Dequeue(ticket Ticket) error
	// Waiting gives the tickets of all nodes that can be paired now, the front of the queue first.
	Waiting() ([]Ticket, error)
	// Pair seats these tickets in this order. It does nothing unless all of them can still be paired.
	Pair(tickets []Ticket, room string) error
}

// Ticket is one wait for a quick match.
type Ticket struct {
	ID     string `json:"id"`
	Conn   string `json:"conn"`
	Player Player `json:"player"`

	// Tickets are paired when Seats of them agree on the game, the options and the clock.
	Game    string `json:"game"`
	Options string `json:"options"`
	Clock   string `json:"clock,omitempty"`
	Seats   int    `json:"seats"`

	// Rated tickets are paired by Rating, and others in the queue's order.
	Rated  bool    `json:"rated,omitempty"`
	Rating float64 `json:"rating,omitempty"`
	// Since is when the player began to wait in this pool. The store sets it.
	Since int64 `json:"since,omitempty"`

	// Front puts the ticket ahead of those that wait.
	Front bool `json:"front"`
	// Replace takes over the place of the player's other connection.
	Replace bool `json:"replace"`
}

// Pool is the same for tickets that can be paired.
func (t Ticket) Pool() string { return t.Game + t.Options + t.Clock }

// Pairing is a quick match that has found its players, who are in the order of their seats.
type Pairing struct {
	Room    string   `json:"room"`
	Players []Player `json:"players"`
}

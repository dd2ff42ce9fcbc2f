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

// ErrQueued means that another connection has the player's place in the queue.
var ErrQueued = errors.New("the player is in the queue on another connection")

// Queue pairs players for quick matches. A player has at most one ticket in it.
type Queue interface {
	// Enqueue states or restates a ticket. It gives the ticket's pairing, the
	// same one however often it is asked, or nil while the ticket waits.
	// A pairing that this call makes gets the code in room.
	Enqueue(ticket Ticket, room string) (*Pairing, error)
	// Dequeue withdraws a ticket, if it still waits.
	Dequeue(ticket Ticket) error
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

	// Front puts the ticket ahead of those that wait.
	Front bool `json:"front"`
	// Replace takes over the place of the player's other connection.
	Replace bool `json:"replace"`
}

// Pool is the same for tickets that can be paired.
func (t Ticket) Pool() string { return t.Game + t.Options + t.Clock }

// Pairing is a quick match that has found its players, longest-waiting first.
type Pairing struct {
	Room    string   `json:"room"`
	Players []Player `json:"players"`
}

// Presence knows who is online, over all nodes.
type Presence interface {
	// Arrive is for each of a player's connections to this node, and Depart for the last. They never block.
	Arrive(player Player)
	Depart(player string)
	// List states this node's part of the lobby. It never blocks.
	List(listing []byte)
	// OthersMayHave reports whether another live node has this word in its Config.Games, or does not say.
	OthersMayHave(game string) (bool, error)
	// Census gives what the lobby is made from.
	Census() (Census, error)
}

// CensusPlayers is how many players a census names.
const CensusPlayers = 50

// Census is a look at all nodes.
type Census struct {
	Online   int
	Players  []Player
	Tickets  []Ticket
	Listings [][]byte // from each node's List
}

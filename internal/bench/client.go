// Package bench plays dice on a running server with many connections, and times each move from when it was due until
// the opponent sees it.
//
// A [Driver] seats the players and paces them. It reaches the server through a [Client], so the same load can be put on
// servers that speak other protocols.
package bench

import (
	"context"
	"errors"
)

// Spectator is the seat of a client that only watches.
const Spectator = -1

// Enter connects a new client and asks for a seat in a room. Seat 0 makes the room, so it is given none.
// The client is in the room once its Next has returned a sight.
type Enter func(ctx context.Context, room string, seat int) (Client, error)

// A Client is one connection to a room of two-player dice. It starts each rematch by itself.
type Client interface {
	// Next waits for the room's next state. The connection is of no more use after any error but a [RefusalError]
	// or [ErrDropped].
	Next() (Sight, error)
	// Move rolls the die in answer to a sight. It may be called while Next waits.
	Move(Sight) error
	// Close drops the connection, and so ends a waiting Next.
	Close()
}

// A Sight is what one state tells one client.
type Sight struct {
	Room    string // needed only in a client's first sight
	Version int    // the same for every viewer; during a match, only a move raises it
	MyTurn  bool
	N       int // what the server wants quoted in the next move
}

// ErrDropped means that a connection has ended, and that the next call of Next will try to come back.
var ErrDropped = errors.New("the connection dropped")

// A RefusalError is a request that the server turned down, leaving the connection open.
type RefusalError struct{ Code, Message string }

func (e *RefusalError) Error() string { return e.Code + ": " + e.Message }

// A LimitError means that the load is more than the server or this machine is set up to admit.
type LimitError struct {
	Cause  error
	Advice string
}

func (e *LimitError) Error() string { return e.Cause.Error() + "; " + e.Advice }

func (e *LimitError) Unwrap() error { return e.Cause }

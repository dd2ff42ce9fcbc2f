// Package bench plays on a running server with many connections, and times each move from when it was due until
// the opponent sees it. It is the load of parlor bench, of the comparison with other servers, and of the fault tests.
//
// A [Driver] seats the players and paces them. It reaches the server through a [Visit], so the same load can be put on
// servers that speak other protocols.
package bench

import (
	"context"
	"time"
)

// Spectator is the seat of a visitor who only watches.
const Spectator = -1

// A Visit connects one visitor, takes their place in a room, and tells the visitor all that they see. It starts
// each rematch by itself. It returns when the context ends, when the visitor leaves, or with an error when they are lost.
type Visit func(context.Context, *Visitor) error

// A Visitor is a player or a spectator.
type Visitor struct {
	// Room is empty for seat 0, which makes the room.
	Room string
	Seat int

	driver  *Driver
	arrived func(room string)
	room    *room
	version int // of the last sight
}

// A Sight is what one state tells one visitor.
type Sight struct {
	Room    string
	Version int // the same for every viewer; during a match, only a move raises it
	// Move is there if it has become the visitor's turn. It must not wait for the server.
	Move func()
}

// Saw passes a sight to the driver. Calls must not overlap.
func (v *Visitor) Saw(sight Sight) {
	at := time.Now()
	if v.room == nil || v.room.code != sight.Room {
		v.room, v.version = v.driver.room(sight.Room), sight.Version
		defer v.arrived(sight.Room)
	} else if sight.Version <= v.version {
		return
	}
	if v.Seat == Spectator {
		v.room.audience.saw(v.version, sight.Version, at, &v.driver.tally.Load().lastSpectator)
	} else {
		v.room.playerSaw(v, sight, at)
	}
	v.version = sight.Version
}

// A LimitError means that the load is more than the server or this machine is set up to admit.
type LimitError struct {
	Cause  error
	Advice string
}

func (e *LimitError) Error() string { return e.Cause.Error() + "; " + e.Advice }

func (e *LimitError) Unwrap() error { return e.Cause }

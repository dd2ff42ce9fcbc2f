package rooms

import (
	"errors"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

var (
	errNotInRoom = protocol.NotInRoom.Errorf("you are not in a room; join or watch one first")
	errNotSeated = protocol.NotSeated.Errorf("you are watching this room; join it to play")
)

// Guest is a connection, as a room sees it. No method may block or keep the bytes that it is given.
type Guest interface {
	Player() protocol.Player
	// Visit is where the connection is now, or nil. It ends as the next one begins.
	Visit() *Visit

	Send(message []byte)
	SendState(state []byte)
	Offer(message []byte)
	Close(code int, reason string)

	// Answer ends the request given to [Visit.Ask].
	Answer(err error)
	// Requeue asks for the front of the queue, because the others did not come to this visit's room.
	Requeue(from *Visit, ticket store.Ticket)
}

// Visit is one connection's stay in one room.
type Visit struct {
	// Set once.
	room     *room
	guest    Guest
	player   protocol.Player
	watching bool

	// Owned by the room.
	inside bool
	index  int // among the spectators

	// Guarded by mu.
	mu    sync.Mutex
	muted bool
}

// Room is the room's code.
func (v *Visit) Room() string { return v.room.code }

// Ask passes a request to the room, which calls the guest's Answer. A nil visit is in no room.
func (v *Visit) Ask(request *protocol.Request, guest Guest) {
	answer := func(err error) {
		if errors.Is(err, errGone) {
			err = errNotInRoom
		}
		if request.Type == "leave" && errors.Is(err, errNotInRoom) {
			err = nil
		}
		guest.Answer(err)
	}
	if v == nil {
		answer(errNotInRoom)
		return
	}
	v.room.inbox.post(task{do: func() error { return v.room.handle(v, request) }, done: answer})
}

// End takes the connection out of the room. A seat stays its player's.
func (v *Visit) End() {
	if v != nil && v.mute() {
		v.room.inbox.post(task{do: func() error { v.room.depart(v); return nil }})
	}
}

// mute stops the room's frames, even those already on their way to spectators.
// It is true the first time.
func (v *Visit) mute() bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	first := !v.muted
	v.muted = true
	return first
}

func (v *Visit) deliver(message []byte, isState bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	switch {
	case v.muted:
	case isState:
		v.guest.SendState(message)
	default:
		v.guest.Offer(message)
	}
}

func (v *Visit) handOver() {
	if v.mute() {
		v.guest.Close(protocol.CloseRestarting, "this room needs a newer server; reconnect")
	}
}

package rooms

import (
	"errors"
	"sync"
	"time"

	"github.com/parlor/parlor/internal/actor"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

var errNotInRoom = protocol.NotInRoom.Errorf("you are not in a room; join or watch one first")

// Guest is a connection, as a room sees it. No method may block or keep the bytes that it is given.
type Guest interface {
	Player() protocol.Player
	// Visit is where the connection is now, or nil. It ends as the next one begins.
	Visit() *Visit

	Send(message []byte)
	SendState(state []byte)
	Offer(message []byte)
	Close(code int, reason string)

	// RoundTrip gives the last that was measured, or 0, and has another measured if that is not recent.
	RoundTrip() time.Duration

	// Answer ends the request given to [Visit.Ask].
	Answer(err error)
	// CountStart counts a ready against the limits on starting matches, or refuses it.
	CountStart() error
	// CountText counts the bytes of typed options that a ready would have stored, or refuses it.
	CountText(bytes int) error
	// Requeue asks for the front of the queue, because the others did not come to this visit's room.
	Requeue(from *Visit, ticket store.Ticket)
}

// Visit is one connection's stay in one room.
type Visit struct {
	// Set once.
	room       *room
	guest      Guest
	player     protocol.Player
	watching   bool
	wantsPast  bool   // it has asked for the chat before it came
	tournament string // the room's, if it has one

	// Owned by the room.
	inside    bool
	listening bool   // to the asides, as a host may
	leaving   bool   // its leave is being stored
	index     int    // among the spectators
	shown     *shown // nil until it has had a frame at a large table

	// Guarded by mu.
	mu    sync.Mutex
	muted bool
}

// Room is the room's code.
func (v *Visit) Room() string { return v.room.code }

// Watching reports whether the visit is a spectator's.
func (v *Visit) Watching() bool { return v.watching }

// roundTrip is measured only for a player at a table with banks, where it matters.
func (v *Visit) roundTrip(t *table.Table) time.Duration {
	if t.Bank == 0 || v.watching {
		return 0
	}
	return v.guest.RoundTrip()
}

// Ask passes a request to the room, which calls the guest's Answer. A nil visit is in no room.
// A room that is idle runs on the caller's goroutine, for as long as it has work.
func (v *Visit) Ask(request *protocol.Request, guest Guest) {
	if v == nil {
		guest.Answer(errNotInRoom)
		return
	}
	c := &caller{room: v.room, visit: v, request: request, arrived: time.Now()}
	if request.Kind.Talk {
		speaker, err := v.speaker()
		if err != nil {
			guest.Answer(err)
			return
		}
		c.speaker = &speaker
	}
	c.post()
}

func (c *caller) post() {
	c.shell.Run(actor.Task{Do: c.do, Done: c.answer, CanWait: c.visit.watching})
}

func (c *caller) do() error {
	if !c.visit.inside {
		return errNotInRoom
	}
	return c.request.Kind.Room(c, c.request)
}

func (c *caller) answer(err error) {
	switch guest := c.visit.guest; {
	case errors.Is(err, errUndecided):
		time.AfterFunc(actor.RetryEvery, c.post)
	case err == nil && c.beforeAnswer != nil:
		go func() { // which the connection waits for
			c.beforeAnswer()
			guest.Answer(nil)
		}()
	default:
		guest.Answer(answerTo(c.request, err))
	}
}

// answerTo treats a room that has gone as one that the connection is not in, which is all that a leave asks.
func answerTo(request *protocol.Request, err error) error {
	if !errors.Is(err, actor.ErrGone) && !errors.Is(err, errNotInRoom) {
		return err
	}
	if request.Type == "leave" {
		return nil
	}
	return errNotInRoom
}

// Rename gives the visit's seat its player's present name. After a failure the next join does.
func (v *Visit) Rename() {
	if v == nil || v.watching {
		return
	}
	arrived := time.Now()
	_ = v.room.house.in(v.Room(), func(r *room) error {
		return r.change(arrived, func() (*table.Event, error) {
			if !v.inside || r.table.SeatOf(v.player.ID) < 0 {
				return nil, nil
			}
			return r.decideSeat(v, entrance{})
		})
	})
}

// End takes the connection out of the room. A seat stays its player's.
func (v *Visit) End() {
	if v != nil && v.mute() {
		v.room.shell.Post(actor.Task{CanWait: v.watching, Do: func() error {
			v.room.depart(v)
			return nil
		}})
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

func (v *Visit) deliverState(state []byte) { v.deliver(Guest.SendState, state) }
func (v *Visit) deliverChat(line []byte)   { v.deliver(Guest.Offer, line) }

func (v *Visit) deliver(send func(Guest, []byte), message []byte) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if !v.muted {
		send(v.guest, message)
	}
}

func (v *Visit) handOver() {
	if v.mute() {
		v.guest.Close(protocol.CloseRestarting, "this room needs another server; reconnect")
	}
}

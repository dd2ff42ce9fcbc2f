package rooms

import (
	"errors"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// end sends everyone out, and lets the goroutine finish.
func (r *room) end(reason string) {
	r.gone = true
	t := &r.table
	for _, v := range r.presence.visits() {
		seat := t.seatOf(v.player.ID)
		r.dismiss(v, reason)
		if reason == protocol.LeftNoShow && !v.watching && seat >= 0 && t.Seats[seat].Ready {
			v.guest.Requeue(v, store.Ticket{Game: t.Game, Options: string(t.options), Seats: len(t.Seats)})
		}
	}
}

// dismiss takes one connection out of the room, and tells it why.
func (r *room) dismiss(v *Visit, reason string) {
	r.presence.remove(v)
	if v.mute() && v != r.presence.leaving {
		v.guest.Send(protocol.Encode(protocol.Left{Type: "left", Room: r.code, Reason: reason}))
	}
}

// fail ends a room that cannot go on, on every node. It gives what to tell the client who was asking.
func (r *room) fail(cause error) error {
	line := r.house.log.Error().Str("room", r.code).Err(cause)
	if broken, ok := errors.AsType[*brokenError](cause); ok {
		line = line.Bytes("stack", broken.stack)
	}
	line.Msg("a room failed")
	if !errors.Is(cause, store.ErrDamaged) { // damage is there for every node to see, and is left as it is
		r.storeFailure()
	}
	r.end(protocol.LeftFailed)
	return errFailed(r.code)
}

// storeFailure closes whichever journal the store has, so that nobody plays on.
func (r *room) storeFailure() {
	data := protocol.Encode(&event{Op: opClose, Reason: protocol.LeftFailed})
	for last := r.entries.last(); last.ID != 0 && string(last.Data) != string(data); {
		entry := entryAfter(last, data)
		entry.At = r.clock.now() // or it would have to wait for the store to settle
		if _, err := r.journal.Append(last.ID, false, entry); !errors.Is(err, store.ErrBehind) {
			return
		}
		read, _ := r.journal.Sync(0, nil)
		last = lineage(read.Entries).last()
	}
}

// handOver leaves a room to nodes that understand it. Clients reconnect, and may reach one.
func (r *room) handOver(cause error) error {
	r.house.log.Warn().Str("room", r.code).Err(cause).Msg("cannot follow a room")
	r.gone = true
	for _, v := range r.presence.visits() {
		v.handOver()
	}
	return cause
}

func errFailed(code string) error {
	return protocol.RoomNotFound.Errorf("room %s has ended, because its game broke or its history was lost", code)
}

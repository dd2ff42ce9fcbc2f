package rooms

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
)

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// show brings the viewers up to date with the table, if they are not. If the
// store fails it, the room is stale, and shows the table when it has synced.
func (r *room) show() { _ = r.fileAndShow() }

func (r *room) fileAndShow() error {
	t := &r.table
	if len(r.entries) == 0 || r.gone {
		return nil
	}
	if t.closed == "" && t.phase() == finished && r.filed != t.Match.Match { // whoever sees the end can fetch the record
		if err := r.house.store.File(t.filing()); err != nil {
			r.stale = true
			return err
		}
		r.filed = t.Match.Match
	}
	if t.closed != "" {
		r.end(t.closed)
		return nil
	}
	for _, v := range slices.Backward(r.presence.seated) { // which dismiss shortens
		if t.seatOf(v.player.ID) < 0 {
			r.dismiss(v, protocol.LeftElsewhere)
			r.stale = true
		}
	}
	if r.presence.track(t, r.clock.now) {
		r.stale = true
	}
	if seq := r.entries.last().Seq; r.shown != seq {
		r.shown = seq
		r.broadcast()
		r.list()
	}
	return nil
}

// broadcast writes to the players itself, and leaves the spectators to the crowd.
func (r *room) broadcast() {
	if len(r.presence.seated) > 0 {
		buf := scratch.Get().(*[]byte)
		head := r.appendHead((*buf)[:0])
		for _, v := range r.presence.seated {
			*buf = r.table.appendSeatTail(head, r.table.seatOf(v.player.ID))
			v.deliver(*buf, true)
		}
		scratch.Put(buf)
	}
	if len(r.presence.spectators) > 0 {
		r.crowd.send(delivery{to: r.presence.audience(), message: r.spectatorFrame(), isState: true})
	}
}

// list keeps a public room's place in the lobby, while anyone is in it.
func (r *room) list() {
	t := &r.table
	if !t.Public {
		return
	}
	if r.presence.empty() {
		r.listing.Store(nil)
		return
	}
	r.listing.Store(&protocol.Listing{
		Room: r.code, Seq: r.shown, Game: t.Game, Options: t.options, Phase: t.phase(),
		Seats: r.appendSeats(nil), Spectators: r.presence.watching(),
		Open: t.phase() != playing && slices.ContainsFunc(t.Seats, seat.free),
	})
}

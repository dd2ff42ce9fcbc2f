package rooms

import (
	"slices"
	"sync"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

var scratch = sync.Pool{New: func() any { return new([]byte) }}

// publish brings the world up to date with the table. Whoever sees the end of a
// match can fetch its record, so nobody is shown a match that could not be filed.
func (r *room) publish() error {
	if r.journal.Len() == 0 || r.gone {
		return nil
	}
	if reason := r.table.Closed(); reason != "" {
		r.forgetReminder()
		r.end(reason)
		return nil
	}
	r.dismissUnseated()
	r.changed = r.presence.trackAway(&r.table, r.journal.Now) || r.changed
	if err := r.file(); err != nil {
		return err
	}
	if r.changed {
		r.changed = false
		r.broadcast()
		r.list()
		r.summarize()
	}
	return nil
}

// dismissUnseated sends out the connections of players who no longer have a seat.
func (r *room) dismissUnseated() {
	for _, v := range slices.Backward(r.presence.seated) { // backward, since dismiss deletes from the slice
		if r.table.SeatOf(v.player.ID) < 0 {
			r.dismiss(v, protocol.LeftElsewhere)
		}
	}
}

func (r *room) scene() table.Scene {
	return table.Scene{
		Room: r.code, Seq: r.journal.Last().Seq, Spectators: r.presence.watching(), Online: r.presence.online,
		Chat: r.house.cfg.Chat, Absences: r.absences(),
	}
}

// broadcast writes to the players itself, and leaves the spectators to another goroutine.
func (r *room) broadcast() {
	t, scene := &r.table, r.scene()
	if len(r.presence.seated) > 0 {
		buf := scratch.Get().(*[]byte)
		head := t.AppendHead((*buf)[:0], scene)
		for _, v := range r.presence.seated {
			*buf = t.AppendTail(head, t.SeatOf(v.player.ID))
			v.deliverState(*buf)
		}
		scratch.Put(buf)
	}
	if len(r.presence.spectators) > 0 {
		r.audience.show(r.presence.lendSpectators(), t.SpectatorFrame(scene))
	}
}

func (r *room) deserted() bool {
	people, present := r.people(nil, nil)
	return len(people) > 0 && len(present) == 0
}

// list keeps a public room's place in the lobby, while anyone is in it. Spectators
// alone don't keep it there once all its players and its host have gone.
func (r *room) list() {
	switch t := &r.table; {
	case !t.Public:
	case r.presence.empty() || t.Locked || r.deserted():
		r.house.listings.Delete(r.code)
	default:
		r.house.listings.Store(r.code, r.listing(r.presence.watching()))
	}
}

func (r *room) listing(spectators int) *protocol.Listing {
	t, scene := &r.table, r.scene()
	scene.Since = nil // or the lobby would differ each time
	return &protocol.Listing{
		Room: r.code, Seq: scene.Seq, Game: t.Game, Options: t.OptionsJSON(), Phase: t.Phase(),
		Seats: t.AppendSeats(nil, scene), Spectators: spectators, Open: t.Open(),
	}
}

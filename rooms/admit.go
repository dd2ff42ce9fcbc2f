package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// admit lets a connection in, which ends its visit elsewhere. A room that is in memory
// reads the store for a spectator only if it is behind, and those who are refused share one read.
func (r *room) admit(v *Visit, e entrance, arrived time.Time) error {
	r.presence.visitedAt = arrived // so that those who are refused do not load the room one by one
	if !v.watching && (r.journal.Len() == 0 || r.table.SeatOf(v.player.ID) >= 0 || r.table.Open()) {
		r.presence.expect(v)
		defer r.presence.stopExpecting()
	}
	if e.first != nil {
		if err := r.create(e.first, arrived); err != nil {
			return err
		}
	}
	if r.journal.Last().Seq < e.seq {
		r.journal.ReadAgain()
	}
	if err := r.advance(); err != nil { // so that the first frame has the right clock
		return err
	}
	if v.watching {
		return r.admitSpectator(v, arrived)
	}
	if err := r.change(arrived, func() (*table.Event, error) { return r.decideSeat(v, e) }); err != nil {
		return err
	}
	v.guest.Visit().End()
	r.presence.add(v)
	r.changed = true
	_ = r.publish() // the seat is stored, and advance tries again
	retell(v, r.backlog)
	return nil
}

// create stores the room's first entry.
func (r *room) create(first *table.Table, arrived time.Time) error {
	return r.change(arrived, func() (*table.Event, error) {
		if r.journal.Len() > 0 {
			return nil, errCodeTaken
		}
		return first.Whole(), nil
	})
}

// checkEntry refuses entry to a room that has ended or never was, or that keeps this player out.
func (r *room) checkEntry(v *Visit) error {
	switch {
	case r.table.Closed() == protocol.LeftFailed:
		return errFailed(r.code)
	case r.gone || r.table.Closed() != "":
		return errNoRoom(r.code)
	}
	return r.table.Admits(v.player.ID)
}

func (r *room) decideSeat(v *Visit, e entrance) (*table.Event, error) {
	if err := r.checkEntry(v); err != nil {
		return nil, err
	}
	if !e.maySit && r.table.SeatOf(v.player.ID) < 0 {
		return nil, errNoRoom(r.code)
	}
	return r.table.Sit(r.code, table.Player{ID: v.player.ID, Name: v.player.Name}, e.seat)
}

func (r *room) admitSpectator(v *Visit, arrived time.Time) error {
	if r.checkEntry(v) != nil { // another node may have unlocked the room
		if err := r.change(arrived, func() (*table.Event, error) { return nil, r.checkEntry(v) }); err != nil {
			return err
		}
	}
	if most := r.house.cfg.MaxSpectators; most > 0 && r.presence.watching() >= most && !r.table.IsHost(v.player.ID) {
		return protocol.RoomFull.Limitf("--max-spectators raises the limit", "room %s has as many spectators as it can take", r.code)
	}
	v.guest.Visit().End()
	r.presence.add(v)
	r.changed = r.presence.trackAway(&r.table, r.journal.Now) || r.changed // it may be the host
	v.deliverState(r.table.SpectatorFrame(r.scene()))
	retell(v, r.backlog)
	r.recount()
	return nil
}

// depart takes a connection out. A seat stays its player's.
func (r *room) depart(v *Visit) {
	r.presence.remove(v)
	if v.watching {
		r.recount()
		return
	}
	r.changed = r.changed || !r.presence.online(v.player.ID)
	_ = r.publish() // at once, since the store may be down
}

package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// admit lets a connection in, which ends its visit elsewhere. A room that is in memory
// reads the store for a spectator only if it is behind, and those who are refused share one read.
func (r *room) admit(v *Visit, e entrance, arrived time.Time) error {
	r.shell.Use() // so that those who are refused do not load the room one by one
	if !v.watching && (r.journal.Len() == 0 || r.table.SeatOf(v.player.ID) >= 0 || r.table.Open() || r.table.Invites(v.player.ID)) {
		r.viewers.expect(v)
		defer r.viewers.stopExpecting()
	}
	if e.first != nil {
		if err := r.create(e.first, arrived); err != nil {
			return err
		}
	}
	if r.journal.Last().Seq < e.seq {
		r.journal.ReadAgain()
	}
	if err := r.Advance(); err != nil { // so that the first frame has the right clock
		return err
	}
	if v.watching {
		return r.admitSpectator(v, arrived)
	}
	r.notes.stale = r.notes.stale || e.unnoted && r.table.SeatOf(v.player.ID) >= 0
	if err := r.change(arrived, func() (*table.Event, error) { return r.decideSeat(v, e) }); err != nil {
		return err
	}
	v.guest.Visit().End()
	r.viewers.add(v)
	v.roundTrip(&r.table) // so that it is known by the first move
	r.viewers.changed = true
	_ = r.publish() // the seat is stored, and Advance tries again
	retell(v, r.chat.backlog)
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
	case r.shell.Stopped() || r.table.Closed() != "":
		return errNoRoom(r.code)
	}
	return r.table.Admits(v.player.ID, v.watching)
}

func (r *room) decideSeat(v *Visit, e entrance) (*table.Event, error) {
	if err := r.checkEntry(v); err != nil {
		return nil, err
	}
	if !e.maySit && r.table.SeatOf(v.player.ID) < 0 {
		return nil, errNoRoom(r.code)
	}
	if e.undecided && r.table.Challenges(v.player.ID) {
		return nil, errOnlyLooking
	}
	player, err := r.sitter(v)
	if err != nil {
		return nil, err
	}
	return r.table.Sit(r.code, player, e.seat)
}

func (r *room) admitSpectator(v *Visit, arrived time.Time) error {
	if r.checkEntry(v) != nil { // another node may have unlocked the room
		if err := r.change(arrived, func() (*table.Event, error) { return nil, r.checkEntry(v) }); err != nil {
			return err
		}
	}
	if most := r.house.cfg.MaxSpectators; most > 0 && r.viewers.watching() >= most && !r.table.IsHost(v.player.ID) {
		return protocol.RoomFull.Limitf("--max-spectators raises the limit", "room %s has as many spectators as it can take", r.code)
	}
	v.guest.Visit().End()
	r.viewers.add(v)
	r.viewers.trackAway(&r.table, r.journal.Now) // it may be the host
	v.deliverState(r.table.SpectatorFrame(r.scene()))
	retell(v, r.chat.backlog)
	r.viewers.recount()
	return nil
}

// depart takes a connection out. A seat stays its player's.
func (r *room) depart(v *Visit) {
	r.viewers.takeOut(v)
	if v.watching {
		r.viewers.recount()
		return
	}
	r.viewers.changed = r.viewers.changed || !r.viewers.online(v.player.ID)
	_ = r.publish() // at once, since the store may be down
}

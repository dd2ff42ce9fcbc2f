package rooms

import (
	"errors"

	"github.com/parlor/parlor/internal/protocol"
)

var errCodeTaken = errors.New("another room has this code")

// create stores the room's first entry.
func (r *room) create(first table) error {
	return r.change(func() (*event, error) {
		if len(r.entries) > 0 {
			return nil, errCodeTaken
		}
		return &event{Op: opTable, Table: new(first)}, nil
	})
}

// admit lets a connection in, which ends its visit elsewhere.
func (r *room) admit(v *Visit, maySit bool) error {
	r.stale = true
	if err := r.advance(); err != nil { // so that the first frame has the right clock
		return err
	}
	if err := r.change(func() (*event, error) { return r.decideEntry(v, maySit) }); err != nil {
		return err
	}
	v.guest.Visit().End()
	r.presence.add(v)
	if v.watching {
		v.deliver(r.spectatorFrame(), true)
		r.recount()
		return nil
	}
	r.shown = 0
	r.show()
	return nil
}

func (r *room) decideEntry(v *Visit, maySit bool) (*event, error) {
	switch {
	case r.table.closed == protocol.LeftFailed:
		return nil, errFailed(r.code)
	case r.gone || !v.watching && !maySit && r.table.seatOf(v.player.ID) < 0:
		return nil, protocol.RoomNotFound.Errorf("there is no room %s; it may have ended, or the code may be mistyped", r.code)
	case !v.watching:
		return r.table.sit(r.code, v.player)
	case r.house.maxSpectators > 0 && r.presence.watching() >= r.house.maxSpectators:
		return nil, protocol.RoomFull.Errorf("room %s has as many spectators as it can take", r.code)
	}
	return nil, nil
}

func (r *room) depart(v *Visit) {
	r.presence.remove(v)
	if v.watching {
		r.recount()
		return
	}
	r.stale = true
	if !r.presence.online(v.player.ID) {
		r.shown = 0
	}
	r.show()
}

func (r *room) handle(v *Visit, request *protocol.Request) error {
	switch {
	case !v.inside:
		return errNotInRoom
	case request.Type == "chat":
		return r.say(v, request.Text)
	case request.Type == "leave":
		return r.leave(v)
	case v.watching:
		return errNotSeated
	}
	return r.change(func() (*event, error) { return r.decide(v, request) })
}

func (r *room) decide(v *Visit, request *protocol.Request) (*event, error) {
	t, seat := &r.table, r.table.seatOf(v.player.ID)
	if !v.inside { // catching up has sent it out
		return nil, errNotInRoom
	}
	switch request.Type {
	case "move":
		return t.move(seat, request.N, request.Move)
	case "resign":
		return t.resign(seat)
	case "fill":
		return t.fillSeats()
	case "vacate":
		return t.vacate(request.Seat, r.offlineFor)
	case "leave":
		return &event{Op: opFree, Seat: seat}, nil
	}
	e, err := t.ready(seat, request.Salt, request.Commit)
	if e != nil {
		if start := t.start(e, r.presence.online, freshMatch); start != nil {
			return start, nil
		}
	}
	return e, err
}

// leave gives up the seat. A connection that only watches keeps its player's.
func (r *room) leave(v *Visit) error {
	if v.watching {
		v.mute()
		r.depart(v)
		return nil
	}
	r.presence.leaving = v
	defer func() { r.presence.leaving = nil }()
	err := r.change(func() (*event, error) { return r.decide(v, &protocol.Request{Type: "leave"}) })
	if err == nil {
		_ = r.house.store.ForgetSeat(v.player.ID, r.code, 0) // a note left behind is filtered on reading
	}
	return err
}

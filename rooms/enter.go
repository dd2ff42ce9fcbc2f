package rooms

import (
	"encoding/json"
	"errors"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
)

// Each way into a room ends the guest's present visit if it succeeds, and only then.

// Create makes a room and takes the guest there.
func (h *House) Create(asked *protocol.Table, guest Guest) (*Visit, error) {
	first, err := plan(h.catalog, asked)
	if err != nil {
		return nil, err
	}
	for {
		code := protocol.NewRoomCode()
		if asked.Sit {
			first.Seats[0].Player = new(guest.Player())
			if err := h.noteSeat(guest.Player().ID, code); err != nil {
				return nil, err
			}
		}
		if visit, err := h.enter(code, guest, !asked.Sit, false, &first); !errors.Is(err, errCodeTaken) {
			return visit, err
		}
	}
}

// Meet takes the guest to the room of its pairing. Whichever player comes first makes the room.
func (h *House) Meet(ticket store.Ticket, pairing *store.Pairing, guest Guest) (*Visit, error) {
	asked := &protocol.Table{Game: ticket.Game, Seats: new(len(pairing.Players)), Public: true}
	_ = json.Unmarshal([]byte(ticket.Options), &asked.Options) // as Ticket wrote them
	first, err := plan(h.catalog, asked)
	if err != nil {
		return nil, err
	}
	for i, player := range pairing.Players {
		first.Seats[i].Player = &protocol.Player{ID: player.ID, Name: player.Name}
		first.Paired = append(first.Paired, player.ID)
		if err := h.store.NoteSeat(player.ID, pairing.Room); err != nil {
			return nil, err
		}
	}
	visit, err := h.enter(pairing.Room, guest, false, false, &first)
	if errors.Is(err, errCodeTaken) {
		return h.enter(pairing.Room, guest, false, false, nil)
	}
	return visit, err
}

// Join takes the guest to its player's seat, or the first free one.
func (h *House) Join(code string, guest Guest) (*Visit, error) {
	if err := h.noteSeat(guest.Player().ID, code); err != nil {
		if protocol.Refusal(err).Code == protocol.Unavailable { // the room may be on a shard that is well
			if visit, _ := h.enter(code, guest, false, false, nil); visit != nil {
				return visit, nil
			}
		}
		return nil, err
	}
	visit, err := h.enter(code, guest, false, true, nil)
	if err != nil && protocol.Refusal(err).Code != protocol.Unavailable {
		_ = h.store.ForgetSeat(guest.Player().ID, code, 0)
	}
	return visit, err
}

// Watch makes the guest a spectator.
func (h *House) Watch(code string, guest Guest) (*Visit, error) {
	return h.enter(code, guest, true, false, nil)
}

// enter creates the room first, if its table is given.
func (h *House) enter(code string, guest Guest, watching, maySit bool, first *table) (*Visit, error) {
	v := &Visit{guest: guest, player: guest.Player(), watching: watching}
	err := h.in(code, func(r *room) (err error) {
		v.room = r
		if !watching {
			r.presence.arriving = v
			defer func() { r.presence.arriving, r.stale = nil, r.stale || err != nil }()
		}
		if first != nil {
			if err := r.create(*first); err != nil {
				return err
			}
		}
		return r.admit(v, maySit)
	})
	if errors.Is(err, errNewer) && protocol.Refusal(err).Code == protocol.Unavailable {
		v.handOver()
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

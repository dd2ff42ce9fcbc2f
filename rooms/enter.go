package rooms

import (
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Each way into a room ends the guest's present visit if it succeeds, and only then.

var errCodeTaken = errors.New("another room has this code")

// entrance is one guest's way in.
type entrance struct {
	guest    Guest
	watching bool
	// maySit lets a player who has no seat take one.
	maySit bool
	// seat, if given, is the one that the player wants.
	seat *int
	past bool
	// first, if given, creates the room.
	first *table.Table
	// seq is how far the journal is known to have got.
	seq int64
}

// Create makes a room and takes the guest there.
func (h *House) Create(asked *protocol.Table, guest Guest) (*Visit, error) {
	first, err := table.Plan(h.cfg.Games, asked)
	if err != nil {
		return nil, err
	}
	player := guest.Player()
	if asked.Sit {
		first.Seats[0].Player = &table.Player{ID: player.ID, Name: player.Name}
	}
	if asked.Host {
		first.Hosted, first.Host = true, player.ID
	}
	for {
		code := protocol.NewRoomCode()
		if asked.Sit || asked.Host {
			if err := h.noteSeat(player.ID, code); err != nil {
				return nil, err
			}
		}
		if visit, err := h.enter(code, entrance{guest: guest, watching: !asked.Sit, first: first}); !errors.Is(err, errCodeTaken) {
			return visit, err
		}
	}
}

// Ticket checks what a queue asks for, and gives its game, options, clock and seats as the queue compares them.
func (h *House) Ticket(asked *protocol.Table) (store.Ticket, error) {
	pool, err := table.PoolFor(h.cfg.Games, asked)
	return ticketFor(asked.Game, pool), err
}

func ticketFor(game string, pool table.Pool) store.Ticket {
	return store.Ticket{Game: game, Options: pool.Options, Clock: pool.Clock, Seats: pool.Seats}
}

// Meet takes the guest to the room of its pairing. Whichever player comes first makes the room.
func (h *House) Meet(ticket store.Ticket, pairing *store.Pairing, guest Guest) (*Visit, error) {
	first, err := table.Pool{Options: ticket.Options, Clock: ticket.Clock, Seats: len(pairing.Players)}.Plan(h.cfg.Games, ticket.Game)
	if err != nil {
		return nil, err
	}
	for i, player := range pairing.Players {
		first.Seats[i].Player = &table.Player{ID: player.ID, Name: player.Name}
		first.Paired = append(first.Paired, player.ID)
		if err := h.store.NoteSeat(player.ID, pairing.Room); err != nil {
			return nil, err
		}
	}
	visit, err := h.enter(pairing.Room, entrance{guest: guest, first: first})
	if errors.Is(err, errCodeTaken) {
		return h.enter(pairing.Room, entrance{guest: guest})
	}
	return visit, err
}

// Join takes the guest to its player's seat, or the first free one.
func (h *House) Join(code string, guest Guest) (*Visit, error) {
	return h.Enter(code, &protocol.Request{Type: "join"}, guest)
}

// Watch makes the guest a spectator.
func (h *House) Watch(code string, guest Guest) (*Visit, error) {
	return h.Enter(code, &protocol.Request{Type: "watch"}, guest)
}

// Enter is [House.Join] or [House.Watch], with all that their request can ask for.
func (h *House) Enter(code string, request *protocol.Request, guest Guest) (*Visit, error) {
	e := entrance{guest: guest, watching: request.Type == "watch", seat: request.WantSeat, past: request.Past}
	if e.watching {
		e.seq = h.storedSeq(code)
		return h.enter(code, e)
	}
	if err := h.noteSeat(guest.Player().ID, code); err != nil {
		if protocol.Refusal(err).Code == protocol.Unavailable { // the room may be on a shard that is well
			if visit, _ := h.enter(code, e); visit != nil {
				return visit, nil
			}
		}
		return nil, err
	}
	e.maySit = true
	return h.enter(code, e)
}

func (h *House) enter(code string, e entrance) (*Visit, error) {
	v, arrived := &Visit{guest: e.guest, player: e.guest.Player(), watching: e.watching, wantsPast: e.past}, time.Now()
	var belongs atomic.Bool
	err := h.in(code, e.watching, func(r *room) error {
		v.room = r
		err := r.admit(v, e, arrived)
		belongs.Store(r.hasPlace(v.player.ID))
		return err
	})
	switch refusal := protocol.Refusal(err).Code; {
	case err == nil:
		return v, nil
	case errors.Is(err, errHandedOver):
		v.handOver()
	case !e.maySit || refusal == protocol.Unavailable || refusal == protocol.UnknownGame:
	case refusal == protocol.RoomNotFound || !belongs.Load():
		_ = h.store.ForgetSeat(v.player.ID, code, 0)
	}
	return nil, err
}

// Quit is a leave from a room that the player need not be in.
func (h *House) Quit(code string, player protocol.Player) error {
	if noted, err := h.store.SeatNotes(player.ID); !slices.Contains(noted, code) {
		return err
	}
	arrived := time.Now()
	return h.in(code, false, func(r *room) error {
		err := r.advance() // in which a clock that has run down runs out
		if err == nil && !r.gone {
			err = r.change(arrived, func() (*table.Event, error) {
				return r.table.Leave(table.Asker{ID: player.ID, Seat: r.table.SeatOf(player.ID)})
			})
		}
		if err == nil {
			r.forgetPlace(player.ID)
		}
		return err
	})
}

package rooms

import (
	"context"
	"errors"
	"math"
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
	// undecided keeps a player who is invited from accepting.
	undecided bool
	// unnoted is true if the player has no note of the room.
	unnoted bool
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
	if err := first.CheckChallenge(h.cfg.Games, asked); err != nil {
		return nil, err
	}
	player := guest.Player()
	if asked.Sit {
		first.Seats[asked.Seat].Player = &table.Player{ID: player.ID, Name: player.Name}
	}
	if asked.Host {
		first.Hosted, first.Host = true, player.ID
	}
	if asked.Sit || asked.Host {
		if err := h.MaySit(player.ID); err != nil {
			return nil, err
		}
	}
	if asked.Invite != "" {
		if err := h.challenge(first, player.ID, asked); err != nil {
			return nil, err
		}
	}
	for {
		code := protocol.NewRoomCode()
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
	}
	visit, err := h.enter(pairing.Room, entrance{guest: guest, first: first})
	if errors.Is(err, errCodeTaken) {
		return h.enter(pairing.Room, entrance{guest: guest})
	}
	return visit, err
}

// Enter answers a join, which takes the guest to its player's seat or a free one, or a watch.
func (h *House) Enter(code string, request *protocol.Request, guest Guest) (*Visit, error) {
	e := entrance{guest: guest, watching: request.Type == "watch", seat: request.WantSeat, past: request.Past, undecided: request.Undecided}
	if e.watching {
		e.seq = h.storedSeq(code)
		return h.enter(code, e)
	}
	noted, err := h.maySitIn(code, guest.Player().ID)
	if isOutage(err) { // the room may be on a shard that is well, and the player have a seat there
		if visit, _ := h.enter(code, e); visit != nil {
			return visit, nil
		}
	}
	if err != nil {
		return nil, err
	}
	e.maySit, e.unnoted = true, !noted
	visit, err := h.enter(code, e)
	if errors.Is(err, errOnlyLooking) {
		return h.enter(code, entrance{guest: guest, watching: true, past: e.past})
	}
	if noted && protocol.RoomNotFound.Is(err) { // its head may not say so, if it is damaged
		(&notes{store: h.cfg.Store, room: code}).forget(guest.Player().ID)
	}
	return visit, err
}

// storedSeq reads how far a room's journal has got, off the room's goroutine. Without it a spectator who comes from
// another node could be shown an older state than they have seen there. A room that is not in memory needs no such read.
func (h *House) storedSeq(code string) int64 {
	r, loaded := h.rooms.Loaded(code)
	if !loaded {
		return 0
	}
	seq, _ := r.storedSeq.Get(0, func() (int64, error) {
		if head := h.cfg.Store.Heads(code)[0]; head.Seq > 0 {
			return head.Seq, nil
		}
		return math.MaxInt64, nil // so the room reads for itself, and reports the cause
	})
	return seq
}

func (h *House) enter(code string, e entrance) (*Visit, error) {
	v, arrived := &Visit{guest: e.guest, player: e.guest.Player(), watching: e.watching, wantsPast: e.past}, time.Now()
	do := h.rooms.Do
	if e.watching {
		do = h.rooms.DoLater
	}
	err := do(context.Background(), code, func(r *room) error {
		v.room = r
		err := r.admit(v, e, arrived)
		v.tournament = r.table.Tournament
		return err
	})
	if errors.Is(err, errHandedOver) {
		v.handOver()
	}
	if err != nil {
		return nil, err
	}
	return v, nil
}

// Quit is a leave from a room that the player need not be in, and that need not exist. It declines a challenge.
func (h *House) Quit(code string, player protocol.Player) error {
	arrived := time.Now()
	err := h.in(code, func(r *room) error {
		if err := r.Advance(); err != nil || r.shell.Stopped() { // in which a clock that has run down runs out
			return err
		}
		return r.change(arrived, func() (*table.Event, error) { return r.decideQuit(player.ID) })
	})
	if protocol.RoomNotFound.Is(err) {
		(&notes{store: h.cfg.Store, room: code}).forget(player.ID)
		return nil
	}
	return err
}

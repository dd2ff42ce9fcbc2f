package rooms

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/parlor/parlor/internal/documents"
	"github.com/parlor/parlor/internal/erasure"
	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Terms checks what an organize asks of its rooms.
func (h *House) Terms(asked *protocol.Table) (protocol.Terms, error) {
	return table.TermsFor(h.cfg.Games, *asked)
}

// MakePairing makes a tournament's room unless it is there, gives its players their names, has those who have
// withdrawn forfeit, and gives its outcome if it has one. It is safe to repeat, on any node.
func (h *House) MakePairing(ctx context.Context, a protocol.Arrangement) (*protocol.Outcome, error) {
	first, err := table.PlanArranged(h.cfg.Games, a)
	if err != nil {
		return nil, err
	}
	arrived, outcome := time.Now(), make(chan *protocol.Outcome, 1)
	err = h.rooms.DoLater(ctx, a.Room, func(r *room) error {
		if err := r.makeArranged(first, arrived); err != nil {
			return err
		}
		next := func() *table.Event {
			return cmp.Or(r.table.Rename(a.Players), r.table.Withdraw(a.Withdrawn, a.Removed))
		}
		for next() != nil {
			if err := r.change(arrived, func() (*table.Event, error) { return next(), nil }); err != nil {
				return err
			}
		}
		outcome <- r.outcome()
		return nil
	})
	if errors.Is(err, errCodeTaken) {
		err = errNoRoom(a.Room)
	}
	if err != nil {
		return nil, err
	}
	return <-outcome, nil
}

// Book makes a site's room, and gives its code. With a tag it is safe to repeat, on any node:
// the code is stored under the tag first, and whoever finds it there makes the room if it is missing.
func (h *House) Book(b protocol.Booking) (code string, err error) {
	first, err := table.PlanBooked(h.cfg.Games, b)
	if err != nil {
		return "", err
	}
	for {
		code, err = h.codeFor(first, code)
		if err == nil {
			arrived := time.Now()
			err = h.in(code, func(r *room) error { return r.makeArranged(first, arrived) })
		}
		if err == nil {
			return code, nil
		}
		if !errors.Is(err, errCodeTaken) {
			return "", err
		}
	}
}

// codeFor gives a tag's code, and draws one if it has none but one that another room has taken.
func (h *House) codeFor(t *table.Table, taken string) (code string, err error) {
	if t.Tag == "" {
		return protocol.NewRoomCode(), nil
	}
	err = documents.Change(h.cfg.Store, tagKey(t.Tag), func(known []byte) (store.Batch, error) {
		code = string(known)
		if code != "" && code != taken {
			return store.Batch{}, nil
		}
		code = protocol.NewRoomCode()
		return store.Batch{Documents: []store.Document{{Data: []byte(code), Life: lifeOf(t) + noteOutlasts}}}, nil
	})
	return code, err
}

// makeArranged makes the room unless it is there. It gives errCodeTaken if another room is.
func (r *room) makeArranged(first *table.Table, arrived time.Time) error {
	if err := r.journal.CatchUp(); err != nil {
		return err
	}
	if r.journal.Len() == 0 {
		r.erasures = erasure.Check{}    // its players were chosen earlier
		r.notes.stale = first.Tag != "" // and so was its code, perhaps by a call that failed long ago
		if err := r.create(first, arrived); err != nil && !errors.Is(err, errCodeTaken) {
			return err
		}
	}
	if !r.table.ArrangedAs(first) {
		return errCodeTaken
	}
	return r.Advance()
}

// outcome gives nil until an arranged room has ended, or has its match on record.
func (r *room) outcome() *protocol.Outcome {
	if !r.shell.Stopped() && (r.table.Ended() == "" || r.ends.untold(&r.table)) {
		return nil
	}
	outcome := r.table.Outcome()
	outcome.Room = r.code
	return &outcome
}

var errRemovedEntrant = protocol.Forbidden.Errorf("the host has removed you from this tournament, so you cannot chat in its rooms")

// speaker is a visit's player as their chat lines name them. It may wait for the tournament, so it is not for the room's goroutine.
func (v *Visit) speaker() (protocol.Player, error) {
	player := v.guest.Player()
	if v.tournament == "" {
		return player, nil
	}
	name, removed, err := v.room.house.cfg.Entrant(v.tournament, v.player.ID)
	if removed {
		err = errRemovedEntrant
	}
	return protocol.Player{ID: v.player.ID, Name: cmp.Or(name, player.Name)}, err
}

// sitter is a visit's player as their seat is to name them. Only someone who has given up a seat
// in a tournament's room makes the room wait for the tournament, and no match is running then.
func (r *room) sitter(v *Visit) (table.Player, error) {
	t, player := &r.table, table.Player{ID: v.player.ID, Name: v.guest.Player().Name}
	if t.Tournament == "" || !slices.Contains(t.Reserved, player.ID) {
		return player, nil
	}
	if seat := t.SeatOf(player.ID); seat >= 0 {
		return *t.Seats[seat].Player, nil
	}
	if !t.Open() {
		return player, nil
	}
	name, _, err := r.house.cfg.Entrant(t.Tournament, player.ID)
	player.Name = cmp.Or(name, player.Name)
	return player, err
}

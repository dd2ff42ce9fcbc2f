package rooms

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/table"
)

// Terms checks what an organize asks of its rooms.
func (h *House) Terms(asked *protocol.Table) (protocol.Terms, error) {
	return table.TermsFor(h.cfg.Games, *asked)
}

// Arrange makes a tournament's room unless it is there, has withdrawn players forfeit,
// and tells its outcome if it has one. It is safe to repeat, on any node.
func (h *House) Arrange(a protocol.Arrangement) error {
	first, err := table.PlanArranged(h.cfg.Games, a)
	if err != nil {
		return err
	}
	arrived := time.Now()
	return h.in(a.Room, true, func(r *room) error {
		if err := r.makeArranged(first, arrived); errors.Is(err, errCodeTaken) {
			return errNoRoom(a.Room)
		} else if err != nil {
			return err
		}
		for range a.Withdrawn {
			if r.table.Withdraw(a.Withdrawn[:]) == nil {
				break
			}
			if err := r.change(arrived, func() (*table.Event, error) { return r.table.Withdraw(a.Withdrawn[:]), nil }); err != nil {
				return err
			}
		}
		if r.table.Ended() != "" && !r.unfiled() {
			r.tellOutcome()
		}
		return nil
	})
}

// Book makes a site's room, and gives its code. With a tag it is safe to repeat, on any node:
// the code is stored under the tag first, and whoever finds it there makes the room if it is missing.
func (h *House) Book(b protocol.Booking) (code string, err error) {
	first, err := table.PlanBooked(h.cfg.Games, b)
	if err != nil {
		return "", err
	}
	for {
		if code, err = h.codeFor(b.Tag, code); err == nil {
			arrived := time.Now()
			err = h.in(code, true, func(r *room) error { return r.makeArranged(first, arrived) })
		}
		if err == nil {
			return code, nil
		}
		if !errors.Is(err, errCodeTaken) && !errors.Is(err, store.ErrChanged) {
			return "", err
		}
	}
}

// codeFor gives a tag's code, and draws one if it has none but one that another room has taken.
func (h *House) codeFor(tag, taken string) (string, error) {
	code, key := protocol.NewRoomCode(), fmt.Sprintf("tag/%x", sha256.Sum256([]byte(tag)))
	if tag == "" {
		return code, nil
	}
	stored, err := h.store.Get(key)
	if err != nil {
		return "", err
	}
	if known := string(stored[0]); known != "" && known != taken {
		return known, nil
	}
	return code, h.store.Put(key, stored[0], []byte(code), store.RoomLife)
}

// makeArranged makes the room unless it is there. It gives errCodeTaken if another room is.
func (r *room) makeArranged(first *table.Table, arrived time.Time) error {
	if err := r.journal.CatchUp(); err != nil {
		return err
	}
	if r.journal.Len() == 0 {
		for player := range first.People {
			if err := r.noteSeat(first, player); err != nil {
				return err
			}
		}
		if err := r.create(first, arrived); err != nil && !errors.Is(err, errCodeTaken) {
			return err
		}
	}
	if !r.table.ArrangedAs(first) {
		return errCodeTaken
	}
	return r.advance()
}

// tellOutcome is for a room whose match has been filed, or that has ended.
func (r *room) tellOutcome() {
	if outcome := r.table.Outcome(); outcome.Tournament != "" && r.house.cfg.OnOutcome != nil {
		outcome.Room = r.code
		r.house.cfg.OnOutcome(outcome)
	}
}

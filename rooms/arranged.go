package rooms

import (
	"errors"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/rooms/internal/table"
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
		if err := r.makeArranged(first, arrived); err != nil {
			return err
		}
		if r.table.Tournament != a.Tournament {
			return errNoRoom(a.Room)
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

func (r *room) makeArranged(first *table.Table, arrived time.Time) error {
	if err := r.journal.CatchUp(); err != nil {
		return err
	}
	if r.journal.Len() == 0 {
		for player := range first.People {
			if err := r.house.store.NoteSeat(player, r.code); err != nil {
				return err
			}
		}
		if err := r.create(first, arrived); err != nil && !errors.Is(err, errCodeTaken) {
			return err
		}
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

package rooms

import (
	"cmp"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// RenameSeats gives a player this name in each room where they sit or are invited, connected or not. A match that is over keeps its names.
func (h *House) RenameSeats(player protocol.Player) error {
	arrived := time.Now()
	return h.eachNoted(player.ID, noteIn, func(code string) error {
		err := h.in(code, func(r *room) error {
			return r.change(arrived, func() (*table.Event, error) { return r.decideName(player) })
		})
		if isOutage(err) {
			return err
		}
		return nil // a room that cannot be served shows no name
	})
}

// decideName renames a player's seat. A match that is over keeps its names, so the seat is then taken again, as at a join.
func (r *room) decideName(player protocol.Player) (*table.Event, error) {
	if t := &r.table; t.Closed() == "" && t.Phase() == table.Finished && t.SeatOf(player.ID) >= 0 {
		return t.Sit(r.code, table.Player{ID: player.ID, Name: player.Name}, nil)
	}
	return cmp.Or(r.table.Rename([]protocol.Player{player}), r.table.RenameInvited(player)), nil
}

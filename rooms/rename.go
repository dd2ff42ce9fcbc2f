package rooms

import (
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/table"
)

// RenameSeats gives a player this name in each room where they sit, connected or not. A match that is over keeps its names.
func (h *House) RenameSeats(player protocol.Player) error {
	arrived := time.Now()
	return h.eachNoted(player.ID, noteIn, func(code string) error {
		err := h.in(code, func(r *room) error {
			return r.change(arrived, func() (*table.Event, error) { return r.table.Rename([]protocol.Player{player}), nil })
		})
		if isOutage(err) {
			return err
		}
		return nil // a room that cannot be served shows no name
	})
}

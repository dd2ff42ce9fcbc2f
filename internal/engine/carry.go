package engine

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/parlor/parlor/games"
)

// The most bytes of JSON that a match may leave with its room, and with each player.
const maxCarriedByTable, maxCarriedBySeat = 16 << 10, 1 << 10

// Empty reports whether a seat is left out of this match.
func (m *Match) Empty(seat int) bool { return slices.Contains(m.deal.Empty, seat) }

// Carry gives what a [games.Carrier] leaves to the next match, once this one is over.
// Its Seats is nil or has an entry for each seat, which is nil where the player keeps what they had.
func (m *Match) Carry() (carried games.Carried) {
	carrier, carries := m.rules.State().(games.Carrier)
	if !carries || !m.Over() {
		return carried
	}
	own := carrier.Carry()
	if own.Seats != nil && len(own.Seats) != len(m.forfeited) {
		panic(fmt.Sprintf("Carry gave %d values for %d seats", len(own.Seats), len(m.forfeited)))
	}
	carried.Table = encodeCarried(own.Table, maxCarriedByTable)
	for seat, value := range own.Seats {
		if m.Empty(seat) {
			value = nil
		}
		carried.Seats = append(carried.Seats, encodeCarried(value, maxCarriedBySeat))
	}
	return carried
}

func encodeCarried(value any, limit int) json.RawMessage {
	if value == nil {
		return nil
	}
	data := Must(json.Marshal(value))
	if len(data) > limit {
		panic(fmt.Sprintf("Carry gave a value of %d bytes as JSON, where %d are allowed", len(data), limit))
	}
	return data
}

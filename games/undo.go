package games

import (
	"encoding/json"
	"errors"
	"slices"
)

var errNoUndo = errors.New("that seat has no move to take back")

// past is a move, or else some forfeits.
type past struct {
	seat     int
	move     json.RawMessage
	forfeits []int
}

func (m *Match) remember(p past) {
	if slices.Contains(m.game.info.Offers, OfferUndo) {
		m.history = append(m.history, p)
	}
}

// lastMove gives the place in the history of a seat's last move, or -1. No forfeit is ever taken back.
func (m *Match) lastMove(seat int) int {
	for i, p := range slices.Backward(m.history) {
		if p.forfeits != nil {
			break
		}
		if p.seat == seat {
			return i
		}
	}
	return -1
}

// CanUndo reports whether the game has takebacks, and a seat has a move to take back.
func (m *Match) CanUndo(seat int) bool { return !m.Over() && m.lastMove(seat) >= 0 }

// Undo takes back a seat's last move and all after it, by playing the rest
// again. The game's random stream goes back too, and the computer's does not.
func (m *Match) Undo(seat int) error {
	if !m.CanUndo(seat) {
		return errNoUndo
	}
	again := m.game.Start(m.deal)
	for _, p := range m.history[:m.lastMove(seat)] {
		if p.forfeits != nil {
			again.forfeit(p.forfeits)
		} else if err := again.Apply(p.seat, p.move); err != nil {
			return err
		}
	}
	again.bots = m.bots
	*m = *again
	return nil
}

package engine

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/gamebase"
)

var errNoUndo = errors.New("that seat has no move to take back")

// checkpointEvery is how many steps apart the match of a [games.Cloner] is copied, and so the most that a takeback plays again.
const checkpointEvery = 8

// pastStep is a move, some forfeits or the end of a wait.
type pastStep struct {
	seat     int
	move     json.RawMessage
	forfeits []int
	elapsed  bool
	before   *checkpoint // nil for most
}

// checkpoint is a copy of all that moves change in a match.
type checkpoint struct {
	rules     rules
	rng       gamebase.Stream
	forfeited []bool
}

// remember is called before the step is taken.
func (m *Match) remember(p pastStep) {
	if !slices.Contains(m.game.info.Offers, games.OfferUndo) {
		return
	}
	if len(m.history)%checkpointEvery == 0 {
		if copied := m.rules.Clone(); copied != nil {
			p.before = &checkpoint{copied.(rules), *m.rng, slices.Clone(m.forfeited)}
		}
	}
	m.history = append(m.history, p)
}

// lastMove gives the index in the history of a seat's last move, or -1. No forfeit is ever taken back, and no wait.
func (m *Match) lastMove(seat int) int {
	for i, p := range slices.Backward(m.history) {
		if p.forfeits != nil || p.elapsed {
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

// Undo takes back a seat's last move and all after it. It plays the rest again, from the last checkpoint
// or else from the start. The game's random stream goes back too, and the computer's does not.
func (m *Match) Undo(seat int) error {
	if !m.CanUndo(seat) {
		return errNoUndo
	}
	standing := m.lastMove(seat)
	from := standing - standing%checkpointEvery
	if saved := m.history[from].before; saved != nil {
		m.rules, m.rng, m.forfeited = saved.rules, &saved.rng, saved.forfeited
	} else {
		from = 0
		start := m.game.Start(m.deal)
		m.rules, m.rng, m.forfeited = start.rules, start.rng, start.forfeited
	}
	m.refreshTurn()
	again := slices.Clone(m.history[from:standing])
	m.history = m.history[:from]
	for _, p := range again {
		if err := m.repeat(p); err != nil {
			return err
		}
	}
	return nil
}

func (m *Match) repeat(p pastStep) error {
	switch {
	case p.forfeits != nil:
		m.forfeit(p.forfeits)
		return nil
	case p.elapsed:
		return m.Elapse()
	}
	return m.Apply(p.seat, p.move)
}

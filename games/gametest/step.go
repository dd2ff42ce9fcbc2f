package gametest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/thinkers"
)

// Think is asked for about one move in thinkEvery, in a hurry.
const (
	thinkEvery  = 100
	thinkBudget = time.Millisecond
	thinkWithin = time.Minute
)

// step is one thing that happens in a match, and how a failure's report lists it.
type step struct {
	text     string
	apply    func(*engine.Match) error
	forfeits []int
	// mover is the seat that moves, and asker the one that takes a move back. Each is nil in any other step.
	mover, asker *int
}

func moveStep(seat int, move json.RawMessage) step {
	return step{text: fmt.Sprintf("%d:%s", seat, move), apply: func(m *engine.Match) error { return m.Play(seat, move) }, mover: &seat}
}

func undoStep(seat int) step {
	return step{text: fmt.Sprintf("undo[%d]", seat), apply: func(m *engine.Match) error { return m.Undo(seat) }, asker: &seat}
}

func drawStep() step { return step{text: "draw", apply: (*engine.Match).Draw} }

func elapseStep() step { return step{text: "elapsed", apply: (*engine.Match).Elapse} }

func forfeitStep(seat int) step {
	return step{text: fmt.Sprintf("forfeit[%d]", seat), apply: func(m *engine.Match) error { return m.Forfeit(seat) }, forfeits: []int{seat}}
}

func timeoutStep(seats []int) step {
	return step{text: fmt.Sprint("timeout", seats), apply: func(m *engine.Match) error { return m.TimeOut(seats...) }, forfeits: seats}
}

// choose gives the next step: mostly a move, and in some matches now and then a mishap.
func (tr *trial) choose(m *engine.Match, now frame) (step, error) {
	if tr.mishaps && tr.rng.IntN(6+len(tr.steps)/10) == 0 {
		if s, err := tr.mishap(m, now); s.apply != nil || err != nil {
			return s, err
		}
	}
	if m.Wait().Length > 0 && tr.idle {
		return elapseStep(), nil
	}
	if seat := pick(tr.rng, tr.viewers[1:]); now.sights[seat].asides != "" && !tr.isBot(seat) && tr.rng.IntN(3) == 0 {
		return tr.listed(m, seat, now.sights[seat].asides)
	}
	if m.Wait().Length > 0 && (len(m.Turn()) == 0 || tr.rng.IntN(2*tr.seats()) == 0) {
		return elapseStep(), nil
	}
	seat := pick(tr.rng, m.Turn())
	own, err := now.sightOf(m, seat)
	if err != nil {
		return step{}, err
	}
	s, err := tr.listed(m, seat, own.moves)
	if err == nil && (tr.isBot(seat) || tr.away[seat]) {
		return tr.computer(m, seat)
	}
	return s, err
}

func (tr *trial) isBot(seat int) bool { return slices.Contains(tr.deal.Bots, seat) }

// listed picks one of a seat's moves or asides.
func (tr *trial) listed(m *engine.Match, seat int, list string) (step, error) {
	moves, err := listedMoves(list)
	if err != nil {
		return step{}, fmt.Errorf("seat %d %w", seat, err)
	}
	move := pick(tr.rng, moves)
	if read, err := m.Check(seat, move); err != nil || !bytes.Equal(read, move) {
		return step{}, fmt.Errorf("seat %d's listed move %s is not legal, or does not survive JSON", seat, move)
	}
	tr.known.learn(move, tr.rng)
	return moveStep(seat, move), nil
}

// computer moves in its own seat, or as a stand-in.
func (tr *trial) computer(m *engine.Match, seat int) (step, error) {
	move, _, err := m.Choose(seat, len(tr.steps))
	info := tr.game.Info()
	switch {
	case info.Thinks && (!tr.thought || tr.rng.IntN(thinkEvery) == 0):
		tr.thought = true
		move, err = tr.think(seat, 1+tr.rng.IntN(max(1, info.Levels)))
	case tr.isBot(seat):
		move, err = m.BotMove(seat)
	}
	if err == nil {
		_, err = m.Check(seat, move)
	}
	if err != nil {
		return step{}, fmt.Errorf("the computer in seat %d plays %s: %w", seat, move, err)
	}
	return moveStep(seat, move), nil
}

// think uses a match of its own, which Think may spoil. Think need not be pure, so from here a trial may differ between runs.
func (tr *trial) think(seat, level int) (json.RawMessage, error) {
	own, err := tr.replayUnwatched(len(tr.steps))
	if err != nil {
		return nil, err
	}
	return thinkers.NewPool(thinkWithin).Run(context.Background(), thinkers.Kind{}, thinkBudget, func(ctx context.Context, _ time.Duration) (json.RawMessage, error) {
		return own.Think(ctx, seat, level, thinkBudget) // the pool would raise it
	})
}

// mishap is a takeback, an agreed draw, a resignation or a timeout. It gives no step if the one that it picked cannot be.
func (tr *trial) mishap(m *engine.Match, now frame) (step, error) {
	seat := tr.rng.IntN(tr.seats())
	kind := tr.rng.IntN(8)
	switch {
	case kind < 4 && m.CanUndo(seat):
		return undoStep(seat), nil
	case kind == 4 && (m.PlaysUnattended() || slices.Contains(tr.game.Info().Offers, games.OfferDraw)):
		return drawStep(), nil
	case kind%2 == 0 && m.CanForfeit(seat):
		tr.away[seat] = tr.game.Info().StandIn
		return forfeitStep(seat), nil
	}
	return tr.timeout(m, now)
}

// timeout is that of all the seats to move, or as with banks of one. No clock runs during a wait.
func (tr *trial) timeout(m *engine.Match, now frame) (step, error) {
	if m.Wait().Length > 0 {
		return step{}, nil
	}
	seats := m.Turn()
	if tr.rng.IntN(2) == 0 {
		seats = []int{pick(tr.rng, seats)}
	}
	seat := seats[0]
	own, err := now.sightOf(m, seat)
	switch {
	case err != nil:
		return step{}, err
	case tr.game.Info().StandIn:
		tr.away[seat] = !tr.away[seat] || !m.CanForfeit(seat) // or its player comes back
		return step{}, nil
	case own.fallback != "" && !tr.isBot(seat):
		return moveStep(seat, json.RawMessage(own.fallback)), nil
	}
	return timeoutStep(seats), nil
}

func listedMoves(list string) (moves []json.RawMessage, err error) {
	if err := json.Unmarshal([]byte(list), &moves); err != nil {
		return nil, fmt.Errorf("has moves that do not survive JSON as a list: %s", list)
	}
	seen := map[string]bool{}
	for _, move := range moves {
		if seen[string(move)] {
			return nil, fmt.Errorf("has two moves that are both %s in JSON", move)
		}
		seen[string(move)] = true
	}
	return moves, nil
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

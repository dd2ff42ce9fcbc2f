package gametest

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
)

const (
	maxSteps   = 10_000
	shownSteps = 200
)

// trial is one random match and its replays.
type trial struct {
	// Set once.
	game     *games.Game
	seed     uint64
	deal     games.Deal
	forfeits bool
	rng      *rand.Rand

	// Filled by play, with a frame before each step and one after the last.
	steps  []step
	frames []frame
}

// step is a move, or else the forfeit of some seats.
type step struct {
	seat    int
	move    json.RawMessage
	forfeit []int
}

func (s step) apply(m *games.Match) error {
	if s.forfeit != nil {
		return m.Forfeit(s.forfeit...)
	}
	return m.Play(s.seat, s.move)
}

func (s step) String() string {
	if s.forfeit != nil {
		return fmt.Sprint("forfeit", s.forfeit)
	}
	return fmt.Sprintf("%d:%s", s.seat, s.move)
}

func newTrial(game *games.Game, options games.Options, seats int, seed uint64) *trial {
	tr := &trial{game: game, seed: seed, forfeits: seed%4 == 3, rng: rand.New(rand.NewPCG(seed, 0))}
	tr.deal = games.Deal{Options: options, Salts: make([]string, seats)}
	binary.BigEndian.PutUint64(tr.deal.Seed[:], seed)
	if seed%3 == 2 {
		for seat := 1 + tr.rng.IntN(max(seats-1, 1)); seat < seats; seat++ {
			tr.deal.Bots = append(tr.deal.Bots, seat)
		}
	}
	return tr
}

func (tr *trial) seats() int { return len(tr.deal.Salts) }

func (tr *trial) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "seed %d, options %v, %d seats, the computer in %v\nmoves (seat:move):", tr.seed, tr.deal.Options, tr.seats(), tr.deal.Bots)
	for _, s := range tr.steps[:min(len(tr.steps), shownSteps)] {
		fmt.Fprint(&text, " ", s)
	}
	if more := len(tr.steps) - shownSteps; more > 0 {
		fmt.Fprintf(&text, " and %d more", more)
	}
	return text.String()
}

func (tr *trial) run(t *testing.T, known secrets) (err error) {
	defer catch(&err)
	if err := tr.play(known); err != nil {
		return err
	}
	if err := tr.replayAtAnotherTime(t); err != nil {
		return err
	}
	stopped, err := tr.replayUnwatched(tr.rng.IntN(len(tr.frames)))
	if err != nil {
		return err
	}
	return known.collect(stopped, tr.seats())
}

// catch, when deferred, turns a game's panic into an error.
func catch(err *error) {
	if p := recover(); p != nil {
		*err = fmt.Errorf("panic: %v\n%s", p, debug.Stack())
	}
}

func (tr *trial) play(known secrets) error {
	m := tr.game.Start(tr.deal)
	for {
		now, err := observe(m, tr.seats())
		if err != nil {
			return err
		}
		tr.frames = append(tr.frames, now)
		if err := known.checkKept(m, now, tr.rng); err != nil || m.Over() {
			return err
		}
		if len(tr.steps) == maxSteps {
			return fmt.Errorf("the match does not end within %d moves", maxSteps)
		}
		next, err := tr.choose(m, now)
		if err != nil {
			return err
		}
		tr.steps = append(tr.steps, next)
		if err := next.apply(m); err != nil {
			return fmt.Errorf("the last move was refused: %w", err)
		}
	}
}

func (tr *trial) choose(m *games.Match, now frame) (step, error) {
	if tr.forfeits && tr.rng.IntN(6) == 0 {
		return tr.forfeit(m), nil
	}
	seat := pick(tr.rng, m.Turn())
	moves, err := listedMoves(now.sights[seat])
	if err != nil {
		return step{}, fmt.Errorf("seat %d %w", seat, err)
	}
	move := pick(tr.rng, moves)
	if read, err := m.Check(seat, move); err != nil || !bytes.Equal(read, move) {
		return step{}, fmt.Errorf("seat %d's listed move %s is not legal, or does not survive JSON", seat, move)
	}
	if slices.Contains(tr.deal.Bots, seat) {
		if move, err = m.BotMove(seat); err == nil {
			_, err = m.Check(seat, move)
		}
		if err != nil {
			return step{}, fmt.Errorf("the computer in seat %d plays %s: %w", seat, move, err)
		}
	}
	return step{seat: seat, move: move}, nil
}

// forfeit is one seat's resignation, or a timeout of all that are to move.
func (tr *trial) forfeit(m *games.Match) step {
	if seat := tr.rng.IntN(tr.seats() + 1); m.CanForfeit(seat) {
		return step{forfeit: []int{seat}}
	}
	return step{forfeit: m.Turn()}
}

func listedMoves(s sight) (moves []json.RawMessage, err error) {
	if err := json.Unmarshal([]byte(s.moves), &moves); err != nil {
		return nil, fmt.Errorf("has moves that do not survive JSON as a list: %s", s.moves)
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

package gametest

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/parlor/parlor/internal/engine"
)

// imagineEvery is about how many steps apart a match is imagined. The first match is at each of its first steps, before any search can trip.
const imagineEvery = 20

// checkImagined does what a search does: it imagines a world from a seat's view, plays it out, and imagines another from the same view.
func (tr *trial) checkImagined(m *engine.Match, now frame) error {
	rng := rand.New(rand.NewPCG(tr.seed, uint64(1+len(tr.steps))))
	due := tr.seed == 0 && len(tr.steps) < imagineEvery || rng.IntN(imagineEvery+len(tr.steps)/4) == 0
	if !due || len(now.turn) == 0 {
		return nil
	}
	seat := pick(rng, now.turn)
	imagine := m.Imaginer(seat)
	if imagine == nil {
		return nil
	}
	own, err := now.sightOf(m, seat)
	if err != nil {
		return err
	}
	var seed [32]byte
	binary.BigEndian.PutUint64(seed[:], rng.Uint64())
	world := imagine(seed)
	if err := fits(world, seat, now.turn, own); err != nil {
		return fmt.Errorf("what seat %d imagines does not fit its view: %w", seat, err)
	}
	if err := tr.playOut(world, rng); err != nil {
		return fmt.Errorf("what seat %d imagines cannot be played out: %w", seat, err)
	}
	if err := fits(imagine(seed), seat, now.turn, own); err != nil {
		return fmt.Errorf("playing what seat %d imagines changes its view, so Imagine must copy what it takes from there: %w", seat, err)
	}
	return nil
}

func fits(world *engine.Match, seat int, turn []int, own sight) error {
	if !slices.Equal(world.Turn(), turn) {
		return fmt.Errorf("the turn is %v, and is imagined as %v", turn, world.Turn())
	}
	imagined, err := look(world, seat)
	if err == nil && (imagined.view != own.view || imagined.moves != own.moves) {
		return fmt.Errorf("\nreal:     view %s, moves %s\nimagined: view %s, moves %s", own.view, own.moves, imagined.view, imagined.moves)
	}
	return err
}

func (tr *trial) playOut(world *engine.Match, rng *rand.Rand) error {
	for steps := range maxSteps {
		if err := checkState(world, tr.game, tr.seats()); err != nil || world.Over() {
			return err
		}
		next := elapseStep()
		if turn := world.Turn(); len(turn) > 0 {
			seat := pick(rng, turn)
			list, _ := world.Moves(seat) // with an error there is no list
			moves, err := listedMoves(string(list))
			if err != nil || len(moves) == 0 {
				return fmt.Errorf("after %d moves, seat %d is to move, but has no move", steps, seat)
			}
			next = moveStep(seat, pick(rng, moves))
		}
		if err := next.apply(world); err != nil {
			return fmt.Errorf("its listed move %s is refused: %w", next.text, err)
		}
	}
	return errEndless
}

package record

import (
	"fmt"
	"slices"

	"github.com/parlor/parlor/internal/engine"
)

// Begin starts the record's match, if the game can be played as the record says. The game must have the record's version.
func (r *Record) Begin(game *engine.Game) (*engine.Match, error) {
	game = game.AtVersion(r.Rules)
	variant, err := game.Variant(r.Options)
	switch {
	case err != nil:
		return nil, err
	case !slices.Contains(variant.Seats, len(r.Seats)):
		return nil, fmt.Errorf("%s cannot be played with %d seats", r.Game, len(r.Seats))
	case len(r.Salts) != len(r.Seats):
		return nil, fmt.Errorf("there are %d salts for %d seats", len(r.Salts), len(r.Seats))
	case r.Carried != nil && r.Carried.Seats != nil && len(r.Carried.Seats) != len(r.Seats):
		return nil, fmt.Errorf("something is carried for %d seats, and there are %d", len(r.Carried.Seats), len(r.Seats))
	}
	deal := engine.Deal{Options: variant.Options, Seed: r.Seed, Salts: r.Salts, Teams: r.Teams}
	if r.Carried != nil {
		deal.Carried = *r.Carried
	}
	for seat, player := range r.Seats {
		if player.Bot {
			deal.Bots = append(deal.Bots, seat)
		}
		if player.Empty {
			deal.Empty = append(deal.Empty, seat)
		}
	}
	if deal.Empty != nil && (!game.Info().Continuous || len(r.Seats)-len(deal.Empty) < 2) {
		return nil, fmt.Errorf("%s cannot be played with %d of %d seats empty", r.Game, len(deal.Empty), len(r.Seats))
	}
	return game.Start(deal), nil
}

// Restore gives the match as it stands after the record's steps. It does not play the moves that were taken back.
func (r *Record) Restore(game *engine.Game) (*engine.Match, error) {
	standing := *r
	standing.Moves = r.standingSteps()
	return standing.replay(game, ApplyMove, nil)
}

// observer is shown a match at its start and once for every step. Its error ends the replay.
type observer func(*engine.Match) error

// replay plays the whole record again. The observer may be nil.
func (r *Record) replay(game *engine.Game, move Mover, observe observer) (*engine.Match, error) {
	match, err := r.Begin(game)
	if err != nil {
		return nil, err
	}
	if observe != nil {
		if err := observe(match); err != nil {
			return nil, err
		}
	}
	return match, r.playOn(match, game, 0, move, observe)
}

// PlayOn takes the record's steps from this index on, in a match that has taken the steps before it.
func (r *Record) PlayOn(match *engine.Match, game *engine.Game, from int, move Mover) error {
	return r.playOn(match, game, from, move, nil)
}

func (r *Record) playOn(match *engine.Match, game *engine.Game, from int, move Mover, observe observer) error {
	info := game.AtVersion(r.Rules).Info()
	for i := from; i < len(r.Moves); {
		seat := r.Moves[i].Seat
		if seat < 0 || seat >= len(r.Seats) {
			return fmt.Errorf("moves[%d], by seat %d: there is no such seat", i, seat)
		}
		taken, format, err := take(match, info, r.Moves[i:], move)
		if err == nil && format > r.Format {
			err = fmt.Errorf("a record of format %d cannot have it; that takes format %d", r.Format, format)
		}
		if err != nil && r.Moves[i].Elapsed {
			return fmt.Errorf("moves[%d], the end of a wait: %w", i, err)
		}
		if err != nil {
			return fmt.Errorf("moves[%d], by seat %d: %w", i, seat, err)
		}
		i += taken
		for ; observe != nil && taken > 0; taken-- {
			if err := observe(match); err != nil {
				return err
			}
		}
	}
	return nil
}

// Add appends one step, or all the timeouts of one moment, and takes them in the record's running match.
// The steps are appended first, so that the report of a game's panic has them.
func (r *Record) Add(match *engine.Match, game *engine.Game, steps ...Step) error {
	if len(r.Moves) == 0 {
		r.Moves = make([]Step, 0, usualSteps)
	}
	r.Moves = append(r.Moves, steps...)
	_, format, err := take(match, game.AtVersion(r.Rules).Info(), steps, ApplyMove)
	r.Format = max(r.Format, format)
	return err
}

// standingSteps leaves out each takeback, with the moves that it took back. A takeback with no move to take back stays, for a replay to refuse.
func (r *Record) standingSteps() []Step {
	steps := make([]Step, 0, len(r.Moves))
	for _, s := range r.Moves {
		if from := takenBackFrom(steps, s); from >= 0 {
			steps = steps[:from]
		} else {
			steps = append(steps, s)
		}
	}
	return steps
}

// BeforeUndo gives how many moves a takeback by this seat would take back, and the steps that would then stand.
func (r *Record) BeforeUndo(seat int) (moves int, standing []Step) {
	steps := r.standingSteps()
	from := takenBackFrom(steps, Step{Seat: seat, Undo: true})
	if from < 0 {
		return 0, steps
	}
	return len(steps) - from, steps[:from]
}

// takenBackFrom gives the index of the first of these steps that the next step takes back, or -1.
func takenBackFrom(steps []Step, next Step) int {
	for i := len(steps) - 1; next.Undo && i >= 0 && steps[i].Move != nil; i-- {
		if steps[i].Seat == next.Seat {
			return i
		}
	}
	return -1
}

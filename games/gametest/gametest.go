// Package gametest holds the checks that any game must pass.
package gametest

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

const (
	// matches is how many are played for each variant and number of seats.
	matches = 200
	// eachKind is how many matches it takes to have one of each kind.
	eachKind = 12
	// crowdedMatches is how many are played with many seats. The last has forfeits.
	crowdedMatches = 4
)

// Run plays hundreds of random matches for every variant and number of seats, some with the computer, and some with
// asides, waits, forfeits, timeouts, stand-ins, takebacks, draws and empty seats. What one match carries over goes to the
// next, whose players have moved, come and gone. Unless the game has Think or Imagine, the matches are the same on every run.
// It plays a sample of variants that are too many to list, and of more than 12 seats. It plays a number
// at its default and its bounds, and lines empty and with each example.
// It fails the test, giving the match as a call of [Replay], when:
//
//   - the game panics, a [games.Checker] finds a fault, or a match does not end within 10,000 steps;
//   - a seat to move does not exist, is empty, is out of the match or has no move;
//   - a move or a [games.Carry] does not survive JSON, or a default move or the computer's is not legal;
//   - Think fails, or a decision's limit is under a second;
//   - what Imagine gives does not fit the view, or cannot be played out;
//   - a view cannot be encoded, or the results are not one for each seat;
//   - results, teams and ranks disagree, the ending is no word, or the export is empty;
//   - a game with NoChance draws from its [games.Rand];
//   - a replay differs, as it does when the rules depend on map order, the
//     clock, global randomness or who has looked at the match;
//   - anything that a viewer is sent, or that is carried over, changes when a secret that a
//     [games.Concealer] keeps from that viewer is swapped for another match's;
//   - a Sealed game gives up a secret because the match is over, or a view has all of a secret option.
func Run(t *testing.T, game *games.Game) {
	t.Helper()
	RunMatches(t, game, matches)
}

// RunMatches is [Run] with this many matches for each variant and number of seats. It takes 12 to have each kind.
func RunMatches(t *testing.T, game *games.Game, n int) {
	t.Helper()
	if err := check(t, game, n); err != nil {
		t.Fatal(err)
	}
}

func check(t *testing.T, defined *games.Game, n int) error {
	if n < 1 {
		return fmt.Errorf("%d matches would check nothing", n)
	}
	game := engine.Of(defined)
	info := game.Info()
	if info.Board != nil {
		if _, err := fs.Stat(info.Board, "board.js"); err != nil {
			return fmt.Errorf("%s: its Board needs board.js at the top: %w", info.ID, err)
		}
	}
	if err := checkVariants(t, game, n); err != nil {
		return fmt.Errorf("%s: %w", info.ID, err)
	}
	return nil
}

func checkVariants(t *testing.T, game *engine.Game, n int) error {
	usual, err := variantsToPlay(game)
	if err != nil {
		return err
	}
	typed, err := typedVariants(game, usual)
	if err != nil {
		return err
	}
	for _, variant := range usual {
		if err := checkMatches(t, game, variant.Options, seatsToPlay(variant.Seats), n); err != nil {
			return err
		}
	}
	for _, variant := range typed {
		if err := checkMatches(t, game, variant.Options, fewSeatsToPlay(variant.Seats), fewer(n)); err != nil {
			return err
		}
	}
	return nil
}

// fewer is how many matches to play in place of n, where they are slow or only one value is new.
func fewer(n int) int { return max(min(n, eachKind), n/16) }

func checkMatches(t *testing.T, game *engine.Game, options games.Options, counts []int, n int) error {
	var run room
	for _, seats := range counts {
		count := n
		switch {
		case seats > manySeats:
			count = max(min(n, crowdedMatches), n/50)
		case seats > counts[0] && slices.Max(counts) > 2*manySeats:
			count = fewer(n)
		}
		var known *secrets
		for seed := range uint64(count) {
			if seed%matches == 0 { // so that Replay has few to play again
				known = newSecrets()
			}
			tr := newTrial(game, options, seats, seed, known)
			if err := tr.runIn(t, &run); err != nil {
				return fmt.Errorf("%w\n%v\nto keep this match as a test:\n%s", err, tr, tr.asTest())
			}
		}
	}
	return nil
}

// Package gametest holds the checks that any game must pass.
package gametest

import (
	"fmt"
	"io/fs"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
)

// matches is how many are played for each variant and number of seats.
const matches = 200

// Run plays hundreds of random matches for every variant and number of seats,
// some with the computer, and some with asides, forfeits, timeouts, stand-ins,
// takebacks and draws. Unless the game has Think, the matches are the same on
// every run. Of a game with too many variants to list, it plays a sample that has
// every choice. It fails the test, giving the match as a call of [Replay], when:
//
//   - the game panics, or a match does not end within 10,000 moves;
//   - a seat to move does not exist, is out of the match or has no move;
//   - a move does not survive JSON, or a default move or the computer's is not legal;
//   - Think fails, or a decision's limit is under a second;
//   - a view cannot be encoded, or the results are not one for each seat;
//   - results, teams and ranks disagree, the ending is no word, or the export is empty;
//   - a game with NoChance draws from its [games.Rand];
//   - a replay differs, as it does when the rules depend on map order, the
//     clock, global randomness or who has looked at the match;
//   - anything that a viewer is sent changes when a secret that a
//     [games.Concealer] keeps from that viewer is swapped for another match's.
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
	variants, err := variantsToPlay(game)
	if err != nil {
		return fmt.Errorf("%s: %w", info.ID, err)
	}
	for _, variant := range variants {
		for _, seats := range variant.Seats {
			var known *secrets
			for seed := range uint64(n) {
				if seed%matches == 0 { // so that Replay has few to play again
					known = newSecrets()
				}
				tr := newTrial(game, variant.Options, seats, seed, known)
				if err := tr.run(t); err != nil {
					return fmt.Errorf("%s: %w\n%v\nto keep this match as a test:\n%s", info.ID, err, tr, tr.asTest())
				}
			}
		}
	}
	return nil
}

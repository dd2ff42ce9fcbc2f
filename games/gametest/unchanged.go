package gametest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/internal/engine"
	"github.com/parlor/parlor/internal/gamebase"
)

// Authors keep these sums, so the matches that are played for one must never change.
const (
	// summedDeals is enough to draw each word of a list of several hundred. Only the first summedMatches are played.
	summedDeals   = 200
	summedMatches = 8
)

// rulesSum is a line of the file that [Unchanged] keeps.
type rulesSum struct {
	Version int           `json:"version"`
	Options games.Options `json:"options"`
	Seats   int           `json:"seats"`
	Sum     string        `json:"sum"`
}

// Unchanged fails the test if the rules have changed with no new Version, or if a version is missing from Earlier.
// The file has a sum of some fixed deals and matches for each version and variant. For a version that it lacks,
// Unchanged adds the sums and fails once, so that the file is not forgotten: commit it.
func Unchanged(t *testing.T, game *games.Game, file string) {
	t.Helper()
	if err := checkUnchanged(engine.Of(game), file); err != nil {
		t.Error(err)
	}
}

func checkUnchanged(game *engine.Game, file string) (err error) {
	defer catch(&err)
	data, err := os.ReadFile(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	summed := false
	for line := range strings.Lines(string(data)) {
		var kept rulesSum
		if err := json.Unmarshal([]byte(line), &kept); err != nil {
			return fmt.Errorf("%s has a line that is no sum: %w", file, err)
		}
		if err := kept.check(game); err != nil {
			return fmt.Errorf("%w.\nRaise Version, and keep the old game in Earlier. If no server has had version %d, delete its lines from %s", err, kept.Version, file)
		}
		summed = summed || kept.Version == game.Info().Version
	}
	if summed {
		return nil
	}
	return addSums(game, file, data)
}

func (kept rulesSum) check(game *engine.Game) error {
	id, rules := game.Info().ID, game.AtVersion(kept.Version)
	if rules == nil {
		return fmt.Errorf("%s no longer has version %d", id, kept.Version)
	}
	variant, err := rules.Variant(kept.Options)
	if err != nil || !slices.Contains(variant.Seats, kept.Seats) || sumRules(rules, variant.Options, kept.Seats) != kept.Sum {
		return fmt.Errorf("version %d of %s has changed: with the options %v and %d seats, it plays differently", kept.Version, id, kept.Options, kept.Seats)
	}
	return nil
}

func addSums(game *engine.Game, file string, data []byte) error {
	variants, err := variantsToPlay(game)
	if err != nil {
		return err
	}
	for _, variant := range variants {
		for _, seats := range fewSeatsToPlay(variant.Seats) {
			line, _ := json.Marshal(rulesSum{game.Info().Version, variant.Options, seats, sumRules(game, variant.Options, seats)})
			data = append(append(data, line...), '\n')
		}
	}
	if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(file, data, 0o600)); err != nil {
		return err
	}
	return fmt.Errorf("%s now has the sums of version %d; commit it, and run the test again", file, game.Info().Version)
}

func sumRules(game *engine.Game, options games.Options, seats int) string {
	sum := sha256.New()
	for i := range summedDeals {
		deal := engine.Deal{Options: options, Seed: [32]byte{byte(i)}, Salts: make([]string, seats)}
		m := game.Start(deal)
		fmt.Fprintln(sum, m.ChecksumOfAll())
		if i < summedMatches {
			sumMatch(sum, m, gamebase.NewStream(deal.Seed, "sum", nil), i%2 == 1 && !game.Info().PeopleOnly)
		}
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// sumMatch plays at random, or as the computer does when it does not think.
func sumMatch(sum hash.Hash, m *engine.Match, rng *gamebase.Stream, computer bool) {
	for steps := 0; steps < maxSteps && !m.Over(); steps++ {
		next := elapseStep()
		if turn := m.Turn(); len(turn) > 0 && (m.Wait().Length == 0 || rng.IntN(8) > 0) {
			seat := turn[rng.IntN(len(turn))]
			move, _, _ := m.Choose(seat, steps)
			if !computer {
				moves := engine.Must(listedMoves(string(engine.Must(m.Moves(seat)))))
				move = moves[rng.IntN(len(moves))]
			}
			next = moveStep(seat, move)
		}
		refused := next.apply(m) != nil
		fmt.Fprintln(sum, refused, m.Turn(), m.ChecksumOfAll())
	}
	fmt.Fprintln(sum, m.Results())
}

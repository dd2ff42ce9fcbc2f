package games_test

import (
	"encoding/binary"
	"math"
	"slices"
	"testing"

	"github.com/parlor/parlor/games"
	"github.com/parlor/parlor/games/blackjack"
	"github.com/parlor/parlor/games/dice"
	"github.com/parlor/parlor/games/treasure"
	"github.com/parlor/parlor/internal/engine"
)

func draws(deal engine.Deal, n, count int) (drawn []int) {
	def := tallyDef()
	def.New = func(setup games.Setup, rng *games.Rand) games.State[int, tallyView] {
		for range count {
			drawn = append(drawn, rng.IntN(n))
		}
		return newTally(setup)
	}
	engine.Of(games.Define(def)).Start(deal)
	return drawn
}

func TestStreamGivesTheKnownAnswers(t *testing.T) {
	if got, want := draws(knownDeal(), 6, 12), []int{3, 5, 1, 2, 0, 3, 1, 5, 3, 3, 1, 2}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStreamSkipsBlocksThatWouldBiasADraw(t *testing.T) {
	// Block 9 starts with 3185058147, past the last whole multiple of n.
	want := []int{1176713793, 1031961761, 1223737705, 331195826, 1437687210, 1183979595, 778464655, 1075967159, 309941415, 987390349}
	if got := draws(knownDeal(), 1_500_000_000, 10); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEverySaltChangesTheStream(t *testing.T) {
	usual := draws(knownDeal(), 1000, 4)
	for _, salts := range [][]string{{"", "y2"}, {"x1", ""}, {"y2", "x1"}, {"x", "1y2"}} {
		deal := knownDeal()
		deal.Salts = salts
		if slices.Equal(draws(deal, 1000, 4), usual) {
			t.Errorf("the salts %q give the same draws", salts)
		}
	}
}

func TestIntNPanicsOutOfRange(t *testing.T) {
	for _, n := range []int{0, -1, math.MinInt} {
		wantPanic(t, "out of range", func() { new(games.Rand).IntN(n) })
	}
}

// sample counts what see finds in the matches of 10,000 seeds.
func sample[K comparable](game *games.Game, seats int, see func(*engine.Match) K) map[K]int {
	counts := map[K]int{}
	for i := range uint64(10_000) {
		deal := engine.Deal{Options: engine.Of(game).Info().Variants[0].Options, Salts: make([]string, seats)}
		binary.BigEndian.PutUint64(deal.Seed[:], i)
		counts[see(engine.Of(game).Start(deal))]++
	}
	return counts
}

// wantUniform is Pearson's test, with the limit four standard deviations above the mean.
func wantUniform[K comparable](t *testing.T, counts map[K]int, outcomes int) {
	t.Helper()
	if len(counts) != outcomes {
		t.Fatalf("saw %d outcomes, want %d: %v", len(counts), outcomes, counts)
	}
	var total, chiSquared float64
	for _, n := range counts {
		total += float64(n)
	}
	expected, freedom := total/float64(outcomes), float64(outcomes-1)
	for _, n := range counts {
		chiSquared += math.Pow(float64(n)-expected, 2) / expected
	}
	if limit := freedom + 4*math.Sqrt(2*freedom); chiSquared > limit {
		t.Errorf("χ² is %.1f, over %.1f: %v", chiSquared, limit, counts)
	}
}

func TestPairsOfRollsAreUniform(t *testing.T) {
	wantUniform(t, sample(dice.Game, 2, func(m *engine.Match) [2]int {
		play(t, m, 0, `"roll"`)
		play(t, m, 1, `"roll"`)
		return viewOf[struct{ Scores [2]int }](t, m, games.Spectator).Scores
	}), 6*6)
}

func TestBoardsAreUniform(t *testing.T) {
	wantUniform(t, sample(treasure.Game, 1, func(m *engine.Match) [9]string {
		forfeit(t, m, 0)
		return viewOf[struct{ Board [9]string }](t, m, games.Spectator).Board
	}), 9*8)
}

func TestCardsAreUniform(t *testing.T) {
	type hand struct{ Cards [2]struct{ Name string } }
	deals := sample(blackjack.Game, 1, func(m *engine.Match) [4]string {
		forfeit(t, m, 0)
		view := viewOf[struct {
			Hands  [1]hand
			Dealer hand
		}](t, m, games.Spectator)
		own, dealer := view.Hands[0].Cards, view.Dealer.Cards
		return [4]string{own[0].Name, own[1].Name, dealer[0].Name, dealer[1].Name}
	})
	for position := range 4 {
		counts := map[string]int{}
		for cards, n := range deals {
			counts[cards[position]] += n
		}
		wantUniform(t, counts, 52)
	}
}

package reversi

import (
	"context"
	"flag"
	"math/bits"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/games"
)

var budget = flag.Duration("budget", time.Second, "the computer's time for a move in BenchmarkStrength")

type player func(m *match, rng *games.Rand) (square int)

func computer(ctx context.Context, level int, budget time.Duration) player {
	return func(m *match, rng *games.Rand) int {
		turn := games.Turn[int, view]{View: m.View(games.Viewer{}), Moves: m.Moves(m.seat), Seat: m.seat, Level: level, Budget: budget}
		return games.Search(ctx, turn, imagine, rng)
	}
}

func random(m *match, rng *games.Rand) int {
	moves := m.Moves(m.seat)
	return moves[rng.IntN(len(moves))]
}

// greedy takes the most discs, and draws among equal moves.
func greedy(m *match, rng *games.Rand) int {
	discs := func(square int) int {
		next := *m
		next.Apply(m.seat, square, nil)
		return bits.OnesCount64(next.discs[m.seat])
	}
	moves := m.Moves(m.seat)
	rng.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
	return slices.MaxFunc(moves, func(a, b int) int { return discs(a) - discs(b) })
}

// beginner has read How to play and looks no move ahead: it takes a corner if it can, and otherwise the most discs.
func beginner(m *match, rng *games.Rand) int {
	if corners := m.open(m.seat) & (top | bottom) & (left | right); corners != 0 {
		return bits.TrailingZeros64(corners)
	}
	return greedy(m, rng)
}

// series counts the first player's results. The colours alternate.
func series(matches int, first, second player) map[games.Result]int {
	rng, results := &games.Rand{}, map[games.Result]int{}
	for i := range matches {
		players := map[int]player{i % 2: first, 1 - i%2: second}
		m := start()
		for m.Turn() != nil {
			m.Apply(m.seat, players[m.seat](m, rng), nil)
		}
		results[m.Results()[i%2]]++
	}
	return results
}

// Levels 1 and 2 count playouts, so these are the same matches on any machine.
func TestLevel1LosesToABeginner(t *testing.T) {
	if results := series(40, computer(t.Context(), 1, time.Hour), beginner); results[games.Lost] <= 20 {
		t.Errorf("its results are %v", results)
	}
}

func TestLevel2BeatsTakingTheMostDiscs(t *testing.T) {
	if results := series(6, computer(t.Context(), 2, time.Hour), greedy); results[games.Won] < 5 {
		t.Errorf("its results are %v", results)
	}
}

// BenchmarkStrength plays as many matches as -benchtime says:
//
//	go test ./games/reversi -run '^$' -bench Strength -benchtime 100x -budget 20ms
func BenchmarkStrength(b *testing.B) {
	level := func(level int) player { return computer(b.Context(), level, *budget) }
	for _, pair := range []struct {
		name          string
		first, second player
	}{
		{"1-random", level(1), random},
		{"1-greedy", level(1), greedy},
		{"1-beginner", level(1), beginner},
		{"2-beginner", level(2), beginner},
		{"3-greedy", level(3), greedy},
		{"3-level2", level(3), level(2)},
	} {
		b.Run(pair.name, func(b *testing.B) {
			results := series(b.N, pair.first, pair.second)
			for _, result := range []games.Result{games.Won, games.Draw, games.Lost} {
				b.ReportMetric(float64(results[result]), string(result))
			}
		})
	}
}

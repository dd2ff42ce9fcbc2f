package engine

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/games/chess/internal/rules"
)

type player func(rules.Game) rules.Move

// atLevel is never short of time, so that it plays the same on a busy machine. Level 3 stops at five plies instead.
func atLevel(t *testing.T, level int) player {
	usual := levels[2].depth
	levels[2].depth = 5
	t.Cleanup(func() { levels[2].depth = usual })
	return func(game rules.Game) rules.Move { return Choose(t.Context(), game, level, time.Hour) }
}

func atRandom(seed uint64) player {
	rng := rand.New(rand.NewPCG(seed, seed))
	return func(game rules.Game) rules.Move {
		moves := game.Moves(nil)
		return moves[rng.IntN(len(moves))]
	}
}

func from(fen string, moves ...string) rules.Game {
	game := rules.Game{Position: rules.FromFEN(fen)}
	for _, text := range moves {
		move, _ := rules.ParseMove(text)
		game.Play(move)
	}
	return game
}

// playOut gives White's points.
func playOut(t *testing.T, game rules.Game, white, black player) float64 {
	t.Helper()
	for game.Ending() == "" {
		move := []player{white, black}[game.Side](game)
		if !game.Legal(move) {
			t.Fatalf("%v is illegal at %s", move, game.FEN())
		}
		game.Play(move)
	}
	if game.Ending() != rules.Checkmate {
		return 0.5
	}
	return float64(game.Side)
}

// contest gives the first player's points. It has White in every other game.
func contest(t *testing.T, games int, first, second player) (points float64) {
	t.Helper()
	for range games / 2 {
		start := rules.Game{Position: rules.Start}
		points += playOut(t, start, first, second) + 1 - playOut(t, start, second, first)
	}
	return points
}

func TestLevelOneBeatsChanceAndLosesToLevelTwo(t *testing.T) {
	if points := contest(t, 20, atLevel(t, 1), atRandom(1)); points <= 12 {
		t.Errorf("level 1 has %v of 20 against random moves", points)
	}
	if points := contest(t, 10, atLevel(t, 2), atLevel(t, 1)); points <= 5 {
		t.Errorf("level 2 has %v of 10 against level 1", points)
	}
}

func TestEveryLevelTakesAFreeQueen(t *testing.T) {
	for fen, want := range map[string]string{
		"rnb1kbnr/pppp1ppp/8/4p3/4P2q/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3": "f3h4",
		"rnbqkb1r/pppp1ppp/5n2/4p2Q/4P3/8/PPPP1PPP/RNB1KBNR b KQkq - 2 3": "f6h5",
		"6k1/5ppp/8/4q3/1r6/3N3P/5PP1/6K1 w - - 0 1":                      "d3e5", // and not the rook
		"4k3/4b3/5q2/8/6N1/8/5PPP/4R1K1 w - - 0 1":                        "g4f6", // its guard is pinned
	} {
		for level := 1; level <= Levels; level++ {
			for range []int{50, 5, 1}[level-1] {
				if got := atLevel(t, level)(from(fen)); got.String() != want {
					t.Fatalf("level %d plays %v at %s, want %s", level, got, fen, want)
				}
			}
		}
	}
}

// matesIn says whether a move forces mate in one or two.
func matesIn(moves int, game rules.Game, move rules.Move) bool {
	if game.Play(move); moves == 1 || game.Ending() != "" {
		return game.InCheck() && game.Ending() == rules.Checkmate
	}
	return !slices.ContainsFunc(game.Moves(nil), func(reply rules.Move) bool {
		next := game
		next.Play(reply)
		return next.Ending() != "" || !slices.ContainsFunc(next.Moves(nil), func(last rules.Move) bool { return matesIn(1, next, last) })
	})
}

func TestLevelThreeMissesNoMateInTwoEvenWithNoTime(t *testing.T) {
	puzzles := []rules.Game{
		from("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"),                       // a quiet sacrifice, and zugzwang
		from("8/5P1k/5K2/8/8/8/8/8 w - - 0 1"),                          // a queen would be stalemate
		from("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"), // the queen is given up
	}
	for seed := uint64(0); len(puzzles) < 20; seed++ {
		for game, next := (rules.Game{Position: rules.Start}), atRandom(seed); game.Ending() == "" && len(game.Past) < 100; game.Play(next(game)) {
			if len(game.Past)%10 == 9 && slices.ContainsFunc(game.Moves(nil), func(m rules.Move) bool { return matesIn(2, game, m) }) {
				puzzles = append(puzzles, game)
			}
		}
	}
	for _, game := range puzzles {
		if move := Choose(t.Context(), game, 3, 0); !matesIn(2, game, move) {
			t.Errorf("%v is no mate in two at %s", move, game.FEN())
		}
	}
}

func TestLevelThreeSeesAMateInThree(t *testing.T) {
	game := from("r1b1kb1r/pppp1ppp/5q2/4n3/3KP3/2N3PN/PPP4P/R1BQ1B1R b kq - 0 1")
	if move := atLevel(t, 3)(game); move.String() != "f8c5" {
		t.Errorf("it plays %v", move)
	}
}

func TestLevelThreeMatesABareKing(t *testing.T) {
	for _, fen := range []string{"8/8/8/4k3/8/8/8/KQ6 w - - 0 1", "8/8/8/4k3/8/8/8/KR6 w - - 0 1"} {
		if playOut(t, from(fen), atLevel(t, 3), atLevel(t, 2)) != 1 {
			t.Errorf("it does not win %s", fen)
		}
	}
}

func TestRepetitionIsSoughtWhenBehindAndShunnedWhenAhead(t *testing.T) {
	const fen = "1n6/5ppk/7p/8/8/8/Q4PPP/6K1 w - - 0 1"
	shuffle := strings.Fields("a2b2 b8d7 b2a2 d7b8 a2b2 b8d7 b2a2")
	if move := atLevel(t, 3)(from(fen, shuffle...)); move.String() != "d7b8" {
		t.Errorf("a queen down, it plays %v and not the draw", move)
	}
	game := from("7k/8/8/8/8/8/R7/K7 w - - 0 1")
	for range 20 {
		game.Play(atLevel(t, 3)(game))
		if game.Ending() == rules.Checkmate {
			return
		}
		game.Play(mostRepeating(game))
		if game.Ending() != "" {
			t.Fatalf("a rook up, it lets the game end by %s", game.Ending())
		}
	}
}

func mostRepeating(game rules.Game) rules.Move {
	repeats := func(move rules.Move) int {
		after := game
		after.Play(move)
		return after.Repeats(after.Past)
	}
	return slices.MaxFunc(game.Moves(nil), func(a, b rules.Move) int { return repeats(a) - repeats(b) })
}

// Level 3 would take days over the start, so these hang if it does not stop.
func TestSearchStopsWithItsBudgetOrItsContext(t *testing.T) {
	start := rules.Game{Position: rules.Start}
	ending, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	for _, move := range []rules.Move{Choose(ending, start, 3, time.Hour), Choose(t.Context(), start, 3, 20*time.Millisecond)} {
		if !start.Legal(move) {
			t.Errorf("it plays %v", move)
		}
	}
}

func TestSearchMakesNoGarbage(t *testing.T) {
	choose, start := atLevel(t, 3), rules.Game{Position: rules.Start}
	// Now and then the pool is empty, and a search makes its memory anew.
	if allocations := testing.AllocsPerRun(2, func() { choose(start) }); allocations > 20 {
		t.Errorf("a move takes %v allocations", allocations)
	}
}

// BenchmarkChoose gives the time and the garbage of a move at level 3, with the least budget and the most.
func BenchmarkChoose(b *testing.B) {
	game := from("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10")
	for _, budget := range []time.Duration{0, 20 * time.Millisecond, time.Second} {
		b.Run(budget.String(), func(b *testing.B) {
			b.ReportAllocs()
			Choose(b.Context(), game, 3, 0) // The first makes the memory that the others use.
			for b.Loop() {
				Choose(b.Context(), game, 3, budget)
			}
		})
	}
}

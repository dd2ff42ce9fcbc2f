// Package engine chooses a chess move, at one of three strengths.
package engine

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/parlor/parlor/games/chess/internal/rules"
)

// Levels is how many strengths there are.
const Levels = 3

// levels has what sets the strengths apart.
var levels = [Levels]struct {
	// depth is how many plies the search looks ahead. With none, a move is judged at a glance.
	depth int
	// whim is the most, in hundredths of a pawn, by which chance favours a move. It also varies the games.
	whim int
	// mateIn is the longest mate, in moves, that is found whatever the budget.
	mateIn int
}{
	{depth: 0, whim: 150, mateIn: 1},
	{depth: 2, whim: 50, mateIn: 1},
	{depth: maxPly / 2, whim: 8, mateIn: 2},
}

// candidate is a move that the engine may choose.
type candidate struct {
	move        rules.Move
	whim, score int
}

// Choose gives a move in a game that is not over, at a level from 1 to [Levels].
// When the budget is spent or the context ends, it gives the best so far.
func Choose(ctx context.Context, game rules.Game, level int, budget time.Duration) rules.Move {
	s := newSearch(ctx, game.Past, budget)
	defer s.release()
	game.Past = s.path // which has room to play on, and is not the caller's

	strength := levels[level-1]
	for moves := 1; moves <= strength.mateIn; moves++ {
		if mate, found := forcedMate(game, moves); found {
			return mate
		}
	}
	candidates := s.candidates[:0]
	for _, move := range game.Moves(s.plies[0].moves[:0]) {
		whim := rand.IntN(strength.whim)
		candidates = append(candidates, candidate{move, whim, glance(game, move) + whim})
	}
	slices.SortFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	if len(candidates) > 1 {
		s.deepen(&game.Position, candidates, strength.depth)
	}
	return candidates[0].move
}

// forcedMate tries every line, and so misses no mate in that many moves. Two take well under a millisecond.
func forcedMate(game rules.Game, moves int) (first rules.Move, found bool) {
	for _, move := range game.Moves(make([]rules.Move, 0, rules.MostMoves)) {
		after := game
		if after.Play(move); isLost(after, moves-1) {
			return move, true
		}
	}
	return first, false
}

// isLost reports whether the side to move is mated, or will be in that many more moves.
func isLost(game rules.Game, moves int) bool {
	if moves == 0 {
		return game.InCheck() && !game.CanMove()
	}
	if ending := game.Ending(); ending != "" {
		return ending == rules.Checkmate
	}
	for _, reply := range game.Moves(make([]rules.Move, 0, rules.MostMoves)) {
		after := game
		after.Play(reply)
		if _, found := forcedMate(after, moves); !found || after.Ending() != "" {
			return false
		}
	}
	return true
}

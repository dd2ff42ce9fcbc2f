package engine

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games/chess/internal/rules"
)

// glance judges a move as a beginner does: by what it takes, whether the piece can be taken
// in turn, and a little by how it looks. It sees no threat anywhere else on the board.
func glance(game rules.Game, move rules.Move) int {
	// A promotion counts for half, so that a free queen comes first.
	gain := worth[game.Captured(move)] + worth[move.Promotion]/2
	before := evaluate(&game.Position)
	material := worth[game.Captured(move)] + max(0, worth[move.Promotion]-worth[rules.Pawn])
	if game.Play(move); game.Ending() != "" {
		return min(-before, worth[rules.Rook])
	}
	looks := -evaluate(&game.Position) - before - material
	return gain - exchange(game.Position, move.To) + max(-maxLooks, min(looks, maxLooks))
}

// maxLooks keeps looks and whim together below the gap between a queen and any lesser prize.
const maxLooks = 60

// exchange gives what the side to move can win by captures on one square, each side using its least piece first.
func exchange(p rules.Position, square rules.Square) int {
	captures := p.MovesTo(make([]rules.Move, 0, 16), square.Set())
	if len(captures) == 0 {
		return 0
	}
	prize := worth[p.On(square)]
	p.Play(slices.MinFunc(captures, func(a, b rules.Move) int { return cmp.Compare(p.On(a.From), p.On(b.From)) }))
	return max(0, prize-exchange(p, square))
}

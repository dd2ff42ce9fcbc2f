package engine

import "github.com/parlor/parlor/games/chess/internal/rules"

// ply is the search's room for one position of the line.
type ply struct {
	moves   [rules.MostMoves]rules.Move
	promise [rules.MostMoves]int32
	// killer is the quiet move that last refuted a line at this ply.
	killer rules.Move
	// after is where the move being tried leads. As a local of a recursive function it would be made on the heap.
	after rules.Position
}

func (at *ply) play(p *rules.Position, move rules.Move) *rules.Position {
	at.after = *p
	at.after.Play(move)
	return &at.after
}

// order notes how promising each of a ply's moves is, since a search that tries the best first can skip the most.
func (s *search) order(p *rules.Position, ply int, moves []rules.Move, remembered rules.Move) []rules.Move {
	const aboveMerit = 1 << 28
	at := &s.plies[ply]
	for i, move := range moves {
		gain := worth[p.Captured(move)] + worth[move.Promotion]
		switch {
		case move == remembered:
			at.promise[i] = 2 * aboveMerit
		case gain > 0:
			at.promise[i] = aboveMerit + int32(gain) - int32(p.On(move.From))
		case move == at.killer:
			at.promise[i] = aboveMerit
		default:
			at.promise[i] = s.merit[p.Side][move.From][move.To]
		}
	}
	return moves
}

// pick gives the i-th most promising of n moves, once those before it have been picked.
// Few are tried before a refutation, so sorting them all would be wasted.
func (at *ply) pick(i, n int) rules.Move {
	best := i
	for j := i + 1; j < n; j++ {
		if at.promise[j] > at.promise[best] {
			best = j
		}
	}
	move := at.moves[best]
	at.moves[best], at.promise[best] = at.moves[i], at.promise[i]
	return move
}

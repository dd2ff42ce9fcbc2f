package engine

import "github.com/parlor/parlor/games/chess/internal/rules"

// memory keeps what the search has found about positions, which it meets again by other orders of moves. It takes 1 MB.
type memory [1 << memoryBits]finding

const memoryBits = 16

type finding struct {
	hash  uint64
	score int16
	move  rules.Move
	depth int8
	// The position is worth at least the score, or at most, or both.
	atLeast, atMost bool
}

func (m *memory) slot(p *rules.Position) *finding { return &m[p.Hash()>>(64-memoryBits)] }

// recall gives the zero finding for a position that is not known.
func (m *memory) recall(p *rules.Position) finding {
	if known := *m.slot(p); known.hash == p.Hash() {
		return known
	}
	return finding{}
}

func (m *memory) note(p *rules.Position, best rules.Move, depth, score, alpha, beta int) {
	// A mate's score depends on the way to the position, so only its move is of use.
	holds := abs(score) < anyMate
	*m.slot(p) = finding{p.Hash(), int16(score), best, int8(depth), holds && score > alpha, holds && score < beta}
}

// decides reports whether the finding tells on which side of beta a search of this depth would end.
func (f finding) decides(depth, beta int) bool {
	return int(f.depth) >= depth && (f.atLeast && int(f.score) >= beta || f.atMost && int(f.score) < beta)
}

package games

import "github.com/parlor/parlor/internal/gamebase"

// Rand is a match's fair random stream. Anyone who has the match's record can
// compute every draw again; docs/fairness.md shows how. The zero Rand is a
// fixed stream, for tests.
type Rand gamebase.Stream

// IntN draws a number from 0 to n-1, each equally likely. It panics unless n is from 1 to 2³¹-1.
func (r *Rand) IntN(n int) int { return (*gamebase.Stream)(r).IntN(n) }

// Shuffle puts n things in a random order, each order equally likely. For i from n-1 down to 1, it swaps i with IntN(i+1).
func (r *Rand) Shuffle(n int, swap func(i, j int)) {
	for i := n - 1; i > 0; i-- {
		swap(i, r.IntN(i+1))
	}
}

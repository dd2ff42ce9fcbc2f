package formats

import (
	"math"
	"math/bits"
	"slices"
)

// window is how many pairs are matched exactly at a time. Each one more takes
// 2.6 times as long, so a round of more than manyPairs has a narrowWindow.
const window, manyPairs, narrowWindow = 10, 32, 6

// perfectWindows gives each run of pairs, from the top down and overlapping, the best partners that they have among themselves.
func (m matching) perfectWindows() {
	pairs, width := len(m.partner)/2, window
	if pairs > manyPairs {
		width = narrowWindow
	}
	for from := 0; from == 0 || from+width/2 < pairs; from += width / 2 {
		var members []int
		for i, j := range m.partner {
			if i < j {
				members = append(members, i, j)
			}
		}
		m.perfect(members[2*from : min(2*(from+width), len(members))])
	}
}

// perfect tries every way to pair these, who are now paired in order, and keeps the present one unless another costs less.
func (m matching) perfect(members []int) {
	var present int64
	for pair := range slices.Chunk(members, 2) {
		present += m.cost(pair[0], pair[1])
	}
	e, left := exact{m, members, map[uint]choice{0: {}}}, uint(1)<<len(members)-1
	if present == 0 || e.best(left).cost == present {
		return
	}
	for left != 0 {
		first, second := bits.TrailingZeros(left), e.best(left).partner
		m.pair(members[first], members[second])
		left &^= 1<<first | 1<<second
	}
}

// exact knows the best choice for sets of members, each of which is a bit.
type exact struct {
	matching
	members []int
	known   map[uint]choice
}

// choice is a partner for the first of a set, and what the whole set then costs.
type choice struct {
	partner int
	cost    int64
}

func (e exact) best(set uint) choice {
	best, known := e.known[set]
	if known {
		return best
	}
	best.cost = math.MaxInt64 / 2 // if there is no way
	first, rest := e.members[bits.TrailingZeros(set)], set&(set-1)
	for others := rest; others != 0; others &= others - 1 {
		if other := bits.TrailingZeros(others); e.allowed(first, e.members[other]) {
			if cost := e.cost(first, e.members[other]); cost < best.cost {
				if cost += e.best(rest &^ (1 << other)).cost; cost < best.cost {
					best = choice{other, cost}
				}
			}
		}
	}
	e.known[set] = best
	return best
}

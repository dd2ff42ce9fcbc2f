package formats

import "slices"

const unmatched = -1

// matching pairs up the numbers from 0.
type matching struct {
	partner []int
	allowed func(i, j int) bool
	cost    func(i, j int) int64
}

// match gives each of n numbers a partner that is allowed, or nil if there is no way to.
// The cost in all is the least for up to twice window numbers, and low for more.
func match(n int, allowed func(i, j int) bool, cost func(i, j int) int64) []int {
	m := matching{slices.Repeat([]int{unmatched}, n), allowed, cost}
	m.pairGreedily()
	for i := range n {
		if m.partner[i] == unmatched && !m.augment(i) {
			return nil
		}
	}
	for m.swapPartners() {
	}
	m.perfectWindows()
	return m.partner
}

func (m matching) pair(i, j int) { m.partner[i], m.partner[j] = j, i }

// pairGreedily gives each in turn the cheapest that is left. Of equals it takes
// the middle one, so that the top half of a group meets the bottom half.
func (m matching) pairGreedily() {
	var cheapest []int
	for i := range m.partner {
		cheapest = cheapest[:0]
		for j := i + 1; j < len(m.partner) && m.partner[i] == unmatched; j++ {
			switch {
			case m.partner[j] != unmatched || !m.allowed(i, j):
			case len(cheapest) == 0 || m.cost(i, j) < m.cost(i, cheapest[0]):
				cheapest = append(cheapest[:0], j)
			case m.cost(i, j) == m.cost(i, cheapest[0]):
				cheapest = append(cheapest, j)
			}
		}
		if len(cheapest) > 0 {
			m.pair(i, cheapest[len(cheapest)/2])
		}
	}
}

// swapPartners has any two pairs change partners where that costs less, and reports whether any did.
func (m matching) swapPartners() (swapped bool) {
	for a := range m.partner {
		for c := a + 1; c < len(m.partner); c++ {
			b, d := m.partner[a], m.partner[c]
			if b != c && m.allowed(a, c) && m.allowed(b, d) && m.cost(a, c)+m.cost(b, d) < m.cost(a, b)+m.cost(c, d) {
				m.pair(a, c)
				m.pair(b, d)
				swapped = true
			}
		}
	}
	return swapped
}

// search is Edmonds's: a tree of paths whose links are unpaired and paired by turns, in which each odd cycle is shrunk to its base.
type search struct {
	matching
	parent, base []int
	queued       []bool
	queue        []int
}

// augment finds a partner for root by moving others along, if there is any way to.
func (m matching) augment(root int) bool {
	n := len(m.partner)
	s := search{m, slices.Repeat([]int{unmatched}, n), make([]int, n), make([]bool, n), nil}
	for i := range s.base {
		s.base[i] = i
	}
	for s.enqueue(root); len(s.queue) > 0; s.queue = s.queue[1:] {
		from := s.queue[0]
		for to := n - 1; to >= 0; to-- { // from the bottom, where a change matters least
			switch {
			case s.base[from] == s.base[to] || m.partner[from] == to || !m.allowed(from, to):
			case s.queued[to]:
				s.shrink(from, to)
			case s.parent[to] == unmatched:
				if s.parent[to] = from; m.partner[to] == unmatched {
					s.flip(to)
					return true
				}
				s.enqueue(m.partner[to])
			}
		}
	}
	return false
}

func (s *search) enqueue(i int) {
	if !s.queued[i] {
		s.queued[i], s.queue = true, append(s.queue, i)
	}
}

// flip pairs what was unpaired along the path from here to the root.
func (s *search) flip(end int) {
	for end != unmatched {
		next := s.partner[s.parent[end]]
		s.pair(end, s.parent[end])
		end = next
	}
}

// shrink takes the cycle that a link between these two closes.
func (s *search) shrink(a, b int) {
	base, inCycle := s.commonBase(a, b), make([]bool, len(s.base))
	for _, side := range [][2]int{{a, b}, {b, a}} {
		for at, from := side[0], side[1]; s.base[at] != base; at = s.parent[from] {
			inCycle[s.base[at]], inCycle[s.base[s.partner[at]]] = true, true
			s.parent[at], from = from, s.partner[at]
		}
	}
	for i := range s.base {
		if inCycle[s.base[i]] {
			s.base[i] = base
			s.enqueue(i)
		}
	}
}

func (s *search) commonBase(a, b int) int {
	towardRoot := make([]bool, len(s.base))
	for a = s.base[a]; s.partner[a] != unmatched; a = s.base[s.parent[s.partner[a]]] {
		towardRoot[a] = true
	}
	towardRoot[a] = true
	for b = s.base[b]; !towardRoot[b]; {
		b = s.base[s.parent[s.partner[b]]]
	}
	return b
}

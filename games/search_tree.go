package games

import (
	"encoding/json"
	"hash/maphash"
	"math"
)

const (
	// exploration weighs trying a move again against what it has earned so far.
	exploration = 0.9
	// A tree stops growing at maxTreeBytes. The other two are about what its parts take.
	maxTreeBytes = 8 << 20
	nodeBytes    = 96
	edgeBytes    = 8
)

// tree has a node for each thing that a seat has seen when it was to move. So a roll of the dice
// leads to a node for each number, and states that differ only in a secret share one.
type tree struct {
	nodes   map[sight]node
	bytes   int
	hash    maphash.Hash
	encoder *json.Encoder // writes to hash
}

// sight stands for all that a seat is sent: its view and its moves.
type sight struct {
	seat, moves int
	hash        uint64
}

// node has an edge for each of the seat's moves, in their order. So moves are never compared, and may be of any type.
type node []edge

type edge struct {
	visits int32
	reward float32 // the sum over those visits
}

func newTree() *tree {
	t := &tree{nodes: map[sight]node{}}
	t.encoder = json.NewEncoder(&t.hash)
	return t
}

// find gives the node for what a seat sees, and whether it was there before. A full tree has no node for anything new.
func (t *tree) find(seat int, view, moves any, count int) (found node, known bool) {
	t.hash.Reset()
	_, _ = t.encoder.Encode(view), t.encoder.Encode(moves) // what cannot be encoded fails where a player is sent it
	key := sight{seat, count, t.hash.Sum64()}
	if found, known = t.nodes[key]; !known && t.bytes < maxTreeBytes {
		found = make(node, count)
		t.nodes[key] = found
		t.bytes += nodeBytes + count*edgeBytes
	}
	return found, known
}

// next gives the move to try: each one once, and then by UCB1.
func (n node) next(rng *Rand) int {
	visits := 1.0
	for _, e := range n {
		visits += float64(e.visits)
	}
	doubt := exploration * math.Sqrt(math.Log(visits))
	return n.highest(rng, func(e edge) float64 {
		if e.visits == 0 {
			return math.Inf(1)
		}
		return float64(e.reward)/float64(e.visits) + doubt/math.Sqrt(float64(e.visits))
	})
}

// best gives the move that has earned the most, which is one that was both good and tried often.
func (n node) best(rng *Rand) int {
	return n.highest(rng, func(e edge) float64 { return float64(e.reward) })
}

// highest draws among equals, so that the order of a game's moves favours none.
func (n node) highest(rng *Rand, value func(edge) float64) (chosen int) {
	top, equals := math.Inf(-1), 0
	for i, e := range n {
		switch v := value(e); {
		case v > top:
			chosen, top, equals = i, v, 1
		case v == top:
			if equals++; rng.IntN(equals) == 0 {
				chosen = i
			}
		}
	}
	return chosen
}

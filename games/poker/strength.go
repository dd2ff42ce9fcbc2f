package poker

import (
	"cmp"
	"slices"
)

// kind is a class of hand, from the worst.
type kind int

const (
	highCard kind = iota
	pair
	twoPair
	threeOfAKind
	straight
	flush
	fullHouse
	fourOfAKind
	straightFlush
)

var kindNames = [...]string{
	"high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house", "four_of_a_kind", "straight_flush",
}

func (k kind) MarshalText() ([]byte, error) { return []byte(kindNames[k]), nil }

// strength is greater for the better hand, and equal for hands that split a pot.
type strength uint32

// with gives the strength of a hand of this kind. The leading ranks decide, and then the kickers.
func (k kind) with(leading, kickers rankSet) strength {
	return strength(k)<<(2*len(ranks)) | strength(leading)<<len(ranks) | strength(kickers)
}

func (s strength) kind() kind { return kind(s >> (2 * len(ranks))) }

// strength is that of the best five of up to seven cards.
func (s cardSet) strength() strength {
	c, d, h, p := s.inSuit(0), s.inSuit(1), s.inSuit(2), s.inSuit(3)
	var (
		once   = c | d | h | p
		twice  = (c|d)&(h|p) | c&d | h&p
		thrice = c&d&(h|p) | h&p&(c|d)
		fours  = c & d & h & p
	)
	// Seven cards with a flush among them have neither a full house nor four of a kind.
	for _, suited := range [...]rankSet{c, d, h, p} {
		if suited.size() < 5 {
			continue
		}
		if high := straightIn(suited); high != 0 {
			return straightFlush.with(high, 0)
		}
		return flush.with(suited.top(5), 0)
	}
	switch high := straightIn(once); {
	case fours != 0:
		return fourOfAKind.with(fours, (once &^ fours).top(1))
	case thrice != 0 && twice.size() > 1:
		return fullHouse.with(thrice.top(1), (twice &^ thrice.top(1)).top(1))
	case high != 0:
		return straight.with(high, 0)
	case thrice != 0:
		return threeOfAKind.with(thrice, (once &^ thrice).top(2))
	case twice.size() > 1:
		return twoPair.with(twice.top(2), (once &^ twice.top(2)).top(1))
	case twice != 0:
		return pair.with(twice, (once &^ twice).top(3))
	}
	return highCard.with(once.top(5), 0)
}

// straightIn gives the highest card of the best straight, if there is one. An ace also counts as a one.
func straightIn(r rankSet) rankSet {
	r = r<<1 | r>>ace
	return ((r & (r << 1) & (r << 2) & (r << 3) & (r << 4)) >> 1).top(1)
}

// combination is the best that some cards make.
type combination struct {
	Kind kind `json:"kind"`
	// Cards has the five that count, or all if there are fewer. Those that count most come first.
	Cards []card `json:"cards"`
}

func bestOf(hand, board []card) *combination {
	cards := slices.Concat(hand, board)
	all := setOf(cards...).strength()
	for i := 0; len(cards) > 5; {
		if (setOf(cards...) &^ setOf(cards[i])).strength() == all {
			cards = slices.Delete(cards, i, i+1)
		} else {
			i++
		}
	}

	var count [len(ranks)]int
	for _, c := range cards {
		count[c.rank()]++
	}
	slices.SortFunc(cards, func(a, b card) int {
		return cmp.Or(count[b.rank()]-count[a.rank()], b.rank()-a.rank(), a.suit()-b.suit())
	})
	inSequence := all.kind() == straight || all.kind() == straightFlush
	if inSequence && cards[0].rank() != cards[1].rank()+1 { // the ace is a one
		cards = append(cards[1:], cards[0])
	}
	return &combination{all.kind(), cards}
}

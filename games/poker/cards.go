package poker

import (
	"math/bits"

	"github.com/parlor/parlor/games"
)

const (
	ranks = "23456789TJQKA"
	suits = "CDHS"

	deckSize  = len(ranks) * len(suits)
	handSize  = 2
	flopSize  = 3
	boardSize = 5
)

// card is from 0 to 51. It is written as its rank and suit, such as "QS".
type card int

func (c card) rank() int { return int(c) % len(ranks) }
func (c card) suit() int { return int(c) / len(ranks) }

func (c card) String() string               { return string([]byte{ranks[c.rank()], suits[c.suit()]}) }
func (c card) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

func shuffledDeck(rng *games.Rand) []card {
	deck := make([]card, deckSize)
	for i := range deck {
		deck[i] = card(i)
	}
	rng.Shuffle(deckSize, func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// cardSet has a bit for each card.
type cardSet uint64

func setOf(cards ...card) (set cardSet) {
	for _, c := range cards {
		set |= 1 << c
	}
	return set
}

func (s cardSet) inSuit(suit int) rankSet { return rankSet(s>>(suit*len(ranks))) & allRanks }

// rankSet has a bit for each rank. Of two sets of one size, the greater number has the better cards.
type rankSet uint32

const (
	allRanks rankSet = 1<<len(ranks) - 1
	ace              = len(ranks) - 1
)

func (r rankSet) size() int { return bits.OnesCount32(uint32(r)) }

// top keeps the highest n ranks.
func (r rankSet) top(n int) rankSet {
	for r.size() > n {
		r &= r - 1
	}
	return r
}

package hearts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/parlor/parlor/games"
)

const (
	ranks = "23456789TJQKA"
	suits = "CDHS"

	hearts = 'H'
	spades = 'S'

	twoOfClubs card = "2C"
	queen      card = "QS"

	// moon is all the points of a hand.
	moon = 26
)

// card is a rank and a suit, such as "QS". Its methods are only for the cards of the deck.
type card string

func (c card) rank() int  { return strings.IndexByte(ranks, c[0]) }
func (c card) suit() byte { return c[1] }

func (c card) isHeart() bool { return c.suit() == hearts }

func (c card) beats(other card) bool { return c.suit() == other.suit() && c.rank() > other.rank() }

func (c card) points() int {
	switch {
	case c == queen:
		return 13
	case c.isHeart():
		return 1
	}
	return 0
}

type cards []card

// deck is in the order of a sorted hand.
var deck = func() (all cards) {
	for _, suit := range suits {
		for _, rank := range ranks {
			all = append(all, card([]rune{rank, suit}))
		}
	}
	return all
}()

func deal(rng *games.Rand) (hands [seats]cards) {
	left := slices.Clone(deck)
	for n := range deck {
		i := rng.IntN(len(left))
		hands[n%seats] = append(hands[n%seats], left[i])
		left = slices.Delete(left, i, i+1)
	}
	for seat, hand := range hands {
		hands[seat] = hand.sorted()
	}
	return hands
}

func (cs cards) has(c card) bool { return slices.Contains(cs, c) }

// where gives a new list, which is never nil.
func (cs cards) where(keep func(card) bool) cards {
	kept := make(cards, 0, len(cs))
	for _, c := range cs {
		if keep(c) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (cs cards) inSuit(suit byte) cards {
	return cs.where(func(c card) bool { return c.suit() == suit })
}

func (cs cards) without(others ...card) cards {
	return cs.where(func(c card) bool { return !slices.Contains(others, c) })
}

// sorted gives a new list, which is never nil.
func (cs cards) sorted() cards {
	list := append(cards{}, cs...)
	slices.SortFunc(list, func(a, b card) int { return cmp.Or(cmp.Compare(a.suit(), b.suit()), a.rank()-b.rank()) })
	return list
}

type play struct {
	Seat int  `json:"seat"`
	Card card `json:"card"`
}

// trick begins with the card that was led.
type trick []play

func (t trick) cards() (played cards) {
	for _, p := range t {
		played = append(played, p.Card)
	}
	return played
}

// best is the play that takes the trick, as it stands.
func (t trick) best() play {
	best := t[0]
	for _, p := range t {
		if p.Card.beats(best.Card) {
			best = p
		}
	}
	return best
}

func (t trick) points() (sum int) {
	for _, p := range t {
		sum += p.Card.points()
	}
	return sum
}

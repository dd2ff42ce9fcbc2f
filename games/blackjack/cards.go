package blackjack

import (
	"slices"

	"github.com/parlor/parlor/games"
)

var (
	ranks = []string{"Ace", "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King"}
	suits = []string{"Diamonds", "Spades", "Clubs", "Hearts"}
)

const (
	ace = 1
	// softBonus turns an ace's 1 into 11.
	softBonus = 10
)

// card is a place in the fresh deck, which runs from Ace to King, each in every suit.
type card uint8

func (c card) rank() int    { return int(c) / len(suits) }
func (c card) value() int   { return min(c.rank()+1, 10) }
func (c card) name() string { return ranks[c.rank()] + " of " + suits[int(c)%len(suits)] }

type deck []card

func newDeck() deck {
	d := make(deck, len(ranks)*len(suits))
	for i := range d {
		d[i] = card(i)
	}
	return d
}

func (d *deck) draw(rng *games.Rand) card {
	i := rng.IntN(len(*d))
	drawn := (*d)[i]
	*d = slices.Delete(*d, i, i+1)
	return drawn
}

type hand []card

// hardTotal counts every ace as 1.
func (h hand) hardTotal() (total int) {
	for _, c := range h {
		total += c.value()
	}
	return total
}

// softTotal counts an ace as 11 unless that goes over 21.
func (h hand) softTotal() int {
	total := h.hardTotal()
	if total+softBonus <= limit && slices.ContainsFunc(h, func(c card) bool { return c.value() == ace }) {
		return total + softBonus
	}
	return total
}

package poker

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// The counts are the well-known ones: of hands, and of those that differ in strength, which come to 7,462.
func TestEveryHandOfFiveCards(t *testing.T) {
	counts := map[strength]int{}
	for a := range card(deckSize) {
		for b := range a {
			for c := range b {
				for d := range c {
					four := setOf(a, b, c, d)
					for e := range d {
						counts[(four|1<<e).strength()]++
					}
				}
			}
		}
	}
	var hands, distinct [len(kindNames)]int
	for s, n := range counts {
		hands[s.kind()] += n
		distinct[s.kind()]++
	}
	want(t, "the hands", hands, [...]int{1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40})
	want(t, "the distinct hands", distinct, [...]int{1_277, 2_860, 858, 858, 10, 1_277, 156, 156, 10})
}

func TestSevenCardsAreTheBestOfTheirTwentyOneFives(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	// The smaller decks make the rare hands common.
	decks := [][]card{nil, nil, list("AC AD AH AS KC KD KH KS 2C 2D 2H 2S 7C 7D 7H 7S")}
	for c := range card(deckSize) {
		decks[0] = append(decks[0], c)
		if c.suit() < 2 && (c.rank() < 7 || c.rank() == ace) {
			decks[1] = append(decks[1], c)
		}
	}
	kinds := map[kind]bool{}
	for n := range 12_000 {
		deck := decks[n%len(decks)]
		rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
		seven := setOf(deck[:7]...)
		var best strength
		for i := range 7 {
			for j := range i {
				best = max(best, (seven &^ setOf(deck[i], deck[j])).strength())
			}
		}
		five := bestOf(deck[:2], deck[2:7]).Cards
		if seven.strength() != best || len(five) != 5 || setOf(five...).strength() != best {
			t.Fatalf("%v has the strength %x by %v, and its best five have %x", deck[:7], seven.strength(), five, best)
		}
		kinds[best.kind()] = true
	}
	want(t, "the kinds that came up", len(kinds), len(kindNames))
}

func TestEachHandBeatsTheOneBefore(t *testing.T) {
	var last strength
	for _, hand := range []string{
		"7C 5D 4H 3S 2C", "KC QD JH TS 8C", "AC 6D 4H 3S 2C", "AC 6D 5H 3S 2C", "AC KD QH JS 9C",
		"2C 2D AH KS QC", "3C 3D 5H 4S 2C", "3C 3D AH KS 2C", "3C 3D AH KS 4C",
		"3C 3D 2H 2S AC", "KC KD QH QS AC", "AC AD 2H 2S KC", "AC AD 3H 3S 2C", "AC AD 3H 3S 4C",
		"2C 2D 2H AS KC", "3C 3D 3H 4S 2C", "3C 3D 3H 5S 2C",
		"5C 4D 3H 2S AC", "6C 5D 4H 3S 2C", "AC KD QH JS TC",
		"7C 5C 4C 3C 2C", "AC KC QC JC 8C", "AC KC QC JC 9C",
		"2C 2D 2H AC AS", "3C 3D 3H 2C 2S", "3C 3D 3H 4C 4S",
		"2C 2D 2H 2S AC", "3C 3D 3H 3S 2C", "3C 3D 3H 3S 4C",
		"5C 4C 3C 2C AC", "6C 5C 4C 3C 2C", "AC KC QC JC TC",
	} {
		cards := list(hand)
		own := setOf(cards...).strength()
		if own <= last {
			t.Errorf("%s does not beat the hand before it", hand)
		}
		last = own
		slices.Reverse(cards)
		want(t, "the order of the cards", bestOf(cards[:2], cards[2:]).Cards, list(hand))
	}
}

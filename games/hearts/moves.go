package hearts

import (
	"fmt"
	"slices"
)

// Moves lists every card that may be played, but only a few of the 286 passes.
func (m *match) Moves(seat int) (moves []cards) {
	if m.passing {
		return m.somePasses(seat)
	}
	playable, _ := m.playable(seat)
	return slices.Collect(slices.Chunk(playable, 1))
}

// Asides lets a seat that has passed think again.
func (m *match) Asides(seat int) []cards {
	if !m.passing {
		return nil
	}
	return m.somePasses(seat)
}

func (m *match) somePasses(seat int) []cards {
	return slices.Collect(slices.Chunk(m.hands[seat][1:], passSize))
}

func (m *match) Legal(seat int, move cards) bool { return m.Why(seat, move) == "" }

func (m *match) Why(seat int, move cards) string {
	switch {
	case m.passing && len(move) != passSize:
		return "pass three cards"
	case !m.passing && len(move) != 1:
		return "play one card"
	}
	for i, c := range move {
		switch {
		case !deck.has(c):
			return "a card is a rank, of " + ranks + ", and a suit, of " + suits + ", such as QS"
		case !m.hands[seat].has(c):
			return fmt.Sprintf("%s is not in your hand", c)
		case move[:i].has(c):
			return "pass three different cards"
		}
	}
	if playable, rule := m.playable(seat); !m.passing && !playable.has(move[0]) {
		return rule
	}
	return ""
}

var followSuit = map[byte]string{
	'C': "you must follow suit: clubs were led",
	'D': "you must follow suit: diamonds were led",
	'H': "you must follow suit: hearts were led",
	'S': "you must follow suit: spades were led",
}

// playable gives the cards that a seat may play now, and the rule that forbids the others.
func (m *match) playable(seat int) (allowed cards, rule string) {
	hand := m.hands[seat]
	first, leads := len(m.gone) == 0, len(m.trick) == 0
	switch {
	case leads && first:
		allowed, rule = cards{twoOfClubs}, "the two of clubs leads the first trick"
	case leads && !slices.ContainsFunc(m.gone, card.isHeart):
		allowed, rule = hand.without(hand.inSuit(hearts)...), "no heart may be led until one has been played"
	case !leads:
		led := m.trick[0].Card
		allowed, rule = hand.inSuit(led.suit()), followSuit[led.suit()]
		if len(allowed) == 0 && first {
			allowed = hand.where(func(c card) bool { return c.points() == 0 })
			rule = "neither a heart nor the queen of spades may go on the first trick"
		}
	}
	if len(allowed) == 0 {
		return hand, ""
	}
	return allowed, rule
}

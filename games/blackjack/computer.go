package blackjack

import "github.com/parlor/parlor/games"

// basicStrategy is the hit-or-stay half of the card players' chart of that name.
func basicStrategy(v view, seat int, _ []move, _ *games.Rand) move {
	own := v.Hands[seat]
	if *own.Total < staysOn(own.soft(), v.Dealer.Cards[0]) {
		return hit
	}
	return stay
}

// staysOn gives the lowest total worth keeping against the dealer's first card.
func staysOn(soft bool, dealer *cardView) int {
	switch {
	case dealer == nil:
		return 17
	case soft && (dealer.Value == ace || dealer.Value >= 9):
		return 19
	case soft:
		return 18
	case dealer.Value == ace || dealer.Value >= 7:
		return 17
	case dealer.Value <= 3:
		return 13
	}
	return 12
}

// soft reports whether an ace counts as 11, so that no card can take the hand over 21.
func (h handView) soft() bool {
	hard := 0
	for _, c := range h.Cards {
		hard += c.Value
	}
	return *h.Total > hard
}

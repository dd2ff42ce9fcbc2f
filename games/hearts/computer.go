package hearts

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/games"
)

const (
	// guards is how many low spades make the high ones safe to keep: they outlast the leads that hunt the queen.
	guards = 4
	// alarm is how many points a seat takes, while nobody else has any, before it seems to be shooting the moon.
	alarm = 17
)

// player is what the computer knows.
type player struct {
	view
	// unseen has the cards that the other seats hold.
	unseen cards
}

// computer plays to take few points. It never tries to shoot the moon, and it draws nothing.
func computer(v view, seat int, moves []cards, _ *games.Rand) cards {
	p := player{v, deck.without(slices.Concat(v.Hand, v.Gone, v.Trick.cards())...)}
	playable := slices.Concat(moves...)
	switch {
	case v.Pass != nil:
		return p.pass()
	case len(v.Trick) == 0:
		return cards{least(playable, p.riskOfLeading)}
	case p.fearsMoon(seat):
		return cards{p.stopMoon(playable)}
	case playable[0].suit() == v.Trick[0].Card.suit():
		return cards{p.follow(playable)}
	}
	return cards{most(playable, p.danger)}
}

func (p player) pass() (chosen cards) {
	guarded := len(p.Hand.where(queen.beats)) >= guards
	for range passSize {
		worst := most(p.Hand, func(c card) int {
			if guarded && c.suit() == spades {
				return 0
			}
			return p.danger(c)
		})
		chosen, p.Hand = append(chosen, worst), p.Hand.without(worst)
	}
	return chosen
}

// danger says how much it is worth to be rid of a card.
func (p player) danger(c card) int {
	switch {
	case c == queen:
		return 1000
	case c.beats(queen) && p.unseen.has(queen):
		return 500 + c.rank()
	case queen.beats(c) && !p.Gone.has(queen):
		return c.rank() // a guard
	case c.isHeart():
		return p.strength(c) + 15
	}
	// The last cards of a suit go first, since a seat that has none may discard.
	return p.strength(c) + 20 - 7*len(p.Hand.inSuit(c.suit()))
}

// strength is the percentage of the others' cards in its suit that a card beats.
func (p player) strength(c card) int {
	rivals := p.unseen.inSuit(c.suit())
	if len(rivals) == 0 {
		return 0 // nobody can lead that suit
	}
	return 100 * len(rivals.where(c.beats)) / len(rivals)
}

func (p player) riskOfLeading(c card) int {
	rivals, risk := p.unseen.inSuit(c.suit()), p.strength(c)
	switch {
	case c == queen && (risk > 0 || len(rivals) == 0):
		return 1000
	case c.beats(queen) && p.unseen.has(queen):
		return 500
	case len(rivals) == 0:
		return 200 // it takes the trick, and three discards with it
	case c == queen:
		return -100 // only the king or the ace can follow
	case c.suit() == spades && p.Hand.has(queen):
		return risk + 50
	case c.suit() == spades && p.unseen.has(queen) && !p.Hand.has("KS") && !p.Hand.has("AS"):
		return risk/2 - 30 // it hunts the queen
	}
	return risk - 2*len(rivals)
}

// follow chooses among cards of the suit that was led, which are in rising order.
func (p player) follow(suit cards) card {
	ducks, safe := suit.where(p.Trick.best().Card.beats), suit.without(queen)
	last := len(p.Trick) == seats-1
	switch {
	case ducks.has(queen) || len(safe) == 0:
		return queen
	case len(p.Gone) == 0, last && p.Trick.points() == 0:
		return most(safe, card.rank) // the trick costs nothing
	case len(ducks) > 0:
		return most(ducks, card.rank)
	case last:
		return most(safe, card.rank)
	}
	return safe[0]
}

func (p player) fearsMoon(seat int) bool {
	var all int
	for _, points := range p.Taken {
		all += points
	}
	return all >= alarm && p.Taken[seat] == 0 && slices.Contains(p.Taken[:], all)
}

// stopMoon tries to get one heart to anyone but the shooter. Until then it keeps its high cards.
func (p player) stopMoon(playable cards) card {
	best := p.Trick.best()
	winners := playable.where(func(c card) bool { return c.beats(best.Card) })
	ownHearts := playable.inSuit(hearts)
	switch {
	case len(winners) > 0 && p.Trick.points() > 0:
		return most(winners, card.rank)
	case len(ownHearts) > 0 && p.Taken[best.Seat] == 0:
		return ownHearts[0]
	}
	return least(playable, card.rank)
}

func most(cs cards, measure func(card) int) card {
	return slices.MaxFunc(cs, func(a, b card) int { return cmp.Compare(measure(a), measure(b)) })
}

func least(cs cards, measure func(card) int) card {
	return most(cs, func(c card) int { return -measure(c) })
}

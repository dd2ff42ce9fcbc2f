package poker

import (
	"math/rand/v2"

	"github.com/parlor/parlor/games"
)

// Chances are in thousandths, since floating point may round differently on the machine that verifies a record.
const (
	certain = 1000

	// deals is how many ways the computer imagines the hand to end.
	deals = 300
	// maxRivals is the most opponents that it reckons with. At a full table, most fold.
	maxRivals = 3

	// An edge is 0 for a hand that wins its fair share, and certain for one that cannot lose.
	edgeToPlay  = 40
	edgeToBet   = 150
	edgeToRaise = 380
	// edgeForEachRaise is how much more it needs to raise again, for each time that it has bet or raised.
	edgeForEachRaise = 90
	// caution is how much better than the pot's odds a call must be, since more bets may follow.
	caution = 40
	// bluffs is how often it bets a poor hand, when nobody has bet and few are left.
	bluffs = 120
)

// computer bets when its hand is likely the best, calls when the pot's odds are good, and now and then bluffs.
func computer(v view, seat int, _ []move, rng *games.Rand) move {
	luck := dice{rand.NewPCG(uint64(rng.IntN(1<<30)), 0)} // the fair stream is too slow for thousands of draws
	rivals := rivalsOf(v, seat)
	chance := luck.chanceToWin(v.Hand, v.Board, rivals)
	fair := certain / (len(rivals) + 1)
	edge := (chance - fair) * certain / (certain - fair)

	opening := v.Call == 0 || len(v.Board) == 0 && v.Call+v.Bets[seat] <= v.Blind
	bluffing := v.Call == 0 && len(v.Board) > 0 && len(rivals) < maxRivals && luck.roll(certain) < bluffs
	pot := potAfterCall(v, seat)
	switch {
	case v.Raise != nil && (edge >= edgeToRaise+v.Raises[seat]*edgeForEachRaise || opening && edge >= edgeToBet || bluffing):
		return raiseTo(sizeOfRaise(v, v.Bets[seat]+v.Call+pot*(50+luck.roll(40))/100))
	case v.Call == 0:
		return move{action: check}
	case (chance-caution)*pot >= v.Call*certain || opening && edge >= edgeToPlay:
		return move{action: call}
	}
	return move{action: fold}
}

// potAfterCall leaves out the part of a bet that the seat has too few chips to win.
func potAfterCall(v view, seat int) int {
	pot := v.Pot + v.Call
	for _, chips := range v.Bets {
		pot += min(chips, v.Bets[seat]+v.Call)
	}
	return pot
}

// sizeOfRaise rounds to small blinds, and goes all in rather than keep a few chips back.
func sizeOfRaise(v view, wish int) int {
	to := max(wish-wish%(v.Blind/2), v.Raise.Least)
	if to > v.Raise.Most*3/4 {
		return v.Raise.Most
	}
	return to
}

// rivalsOf guesses how good the opponents' hands are: each holds the best of so many random hands.
// That is more for one who has raised, and more again for a bet that is large beside the pot.
func rivalsOf(v view, seat int) (rivals []int) {
	quiet := 0
	for other, live := range v.Live {
		switch doubt := 1 + min(v.Raises[other], 3); {
		case !live || other == seat:
		case v.Raises[other] == 0:
			quiet++
		case v.Bets[other] > v.Pot+10*v.Blind:
			rivals = append(rivals, 2+doubt)
		default:
			rivals = append(rivals, doubt)
		}
	}
	for ; quiet > 0 && len(rivals) < maxRivals; quiet-- {
		rivals = append(rivals, 1)
	}
	return rivals
}

type dice struct{ source *rand.PCG }

func (d dice) roll(sides int) int { return int(d.source.Uint64() % uint64(sides)) }

// draw gives n cards that are not taken.
func (d dice) draw(n int, taken cardSet) (drawn cardSet) {
	for n > 0 {
		if c := setOf(card(d.roll(deckSize))); c&(taken|drawn) == 0 {
			drawn |= c
			n--
		}
	}
	return drawn
}

// bestHand draws so many hands, and keeps the one that is best with the board as it is.
func (d dice) bestHand(tries int, board, taken cardSet) cardSet {
	best := d.draw(handSize, taken)
	for range tries - 1 {
		if other := d.draw(handSize, taken); (other | board).strength() > (best | board).strength() {
			best = other
		}
	}
	return best
}

// chanceToWin is the share of the pot that a hand takes, on average, if nobody folds.
func (d dice) chanceToWin(hand, board []card, rivals []int) int {
	own, open := setOf(hand...), setOf(board...)
	won := 0
	for range deals {
		full := open | d.draw(boardSize-len(board), own|open)
		taken, mine := own|full, (own | full).strength()
		share, sharers := certain, 1
		for _, tries := range rivals {
			held := d.bestHand(tries, open, taken)
			taken |= held
			if theirs := (held | full).strength(); theirs > mine {
				share = 0
				break
			} else if theirs == mine {
				sharers++
			}
		}
		won += share / sharers
	}
	return won / deals
}

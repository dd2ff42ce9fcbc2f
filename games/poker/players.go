package poker

import "slices"

// player is a seat's part in a hand. That of an empty seat is the zero player.
type player struct {
	brought purse
	// hand is secret, and shown is a copy of it once it lies face up.
	hand, shown []card
	// live is true from the deal until a fold.
	live bool

	// bet is what the player has put in during this round of betting, and paid what in the rounds before.
	stack, bet, paid int
	// returned is the part of a bet that nobody called, and won the player's share of the pots.
	returned, won int

	// did is the player's latest action in this round of betting. A fold or a muck stays.
	did action
	// raises counts the player's bets and raises in the hand.
	raises int
}

func (p *player) dealtIn() bool { return p.brought.BuyIns > 0 }
func (p *player) canBet() bool  { return p.live && p.stack > 0 }
func (p *player) allIn() bool   { return p.live && p.stack == 0 }

// betTo brings the player's bet up to an amount, or as near as the stack allows.
func (p *player) betTo(amount int) {
	chips := min(amount-p.bet, p.stack)
	p.stack -= chips
	p.bet += chips
}

// players is by seat. Play goes from each seat to the next, which is on its left.
type players []player

// after lists the seats that are live, from the one after this seat and so round the table.
func (ps players) after(seat int) (seats []int) {
	for i := range ps {
		if next := (seat + 1 + i) % len(ps); ps[next].live {
			seats = append(seats, next)
		}
	}
	return seats
}

func (ps players) live() []int { return ps.after(nobody) }

// bettors counts those who can still bet.
func (ps players) bettors() (n int) {
	for i := range ps {
		if ps[i].canBet() {
			n++
		}
	}
	return n
}

// collectBets hands back what nobody has called, and moves the rest to the pot.
// Resigning takes back no bet that somebody could still have called.
func (ps players) collectBets() {
	bets := each(ps, func(p *player) int { return p.bet })
	slices.Sort(bets)
	called, callable := bets[len(bets)-2], ps.bettors() > 0
	for i := range ps {
		p := &ps[i]
		uncalled := 0
		if p.live || !callable {
			uncalled = max(0, p.bet-called)
		}
		p.stack += uncalled
		p.returned += uncalled
		p.paid += p.bet - uncalled
		p.bet = 0
	}
}

// each gives a value for each seat.
func each[T any](ps players, of func(*player) T) []T {
	values := make([]T, len(ps))
	for seat := range ps {
		values[seat] = of(&ps[seat])
	}
	return values
}

package formats

import (
	"math/bits"
	"slices"
)

// The players stand in a circle of an odd number, and in each round those meet whose places add up to
// the same. That leaves one over, who sits out, or meets the last player if there is one beyond the circle.

func roundRobinRounds(f Field) int { return max(1, len(f.Withdrawn)-1) | 1 }

// roundsLeft gives the rounds that withdrawals have left anything of. Their seats are those of Berger's tables.
func roundsLeft(f Field) (rounds [][]Pairing) {
	met, circle := f.met(), roundRobinRounds(f)
	for sum := 2; sum <= circle+1; sum++ {
		var round []Pairing
		for a := range circle {
			b := (sum - a + circle) % circle
			switch {
			case a == b && sum%2 == 0:
				b = circle
			case a == b:
				a, b = circle, a
			case (b-a+circle)%circle%2 == 0: // each has seat 0 against those an odd number of places ahead
				continue
			}
			if max(a, b) < len(f.Withdrawn) && !f.Withdrawn[a] && !f.Withdrawn[b] && !met[a][b] {
				round = append(round, Pairing{Players: [2]int{a, b}})
			}
		}
		if round != nil {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

// nextRoundRobin keeps to the tables, unless the matches that have fallen out of them would give someone a
// seat too often. It then changes seats, and if that is not enough it brings a later round forward.
func nextRoundRobin(f Field) (best []Pairing) {
	rounds, seating := roundsLeft(f), f.seating(anyLead)
	var least [2]int
	for i, round := range rounds {
		var following []Pairing
		if others := slices.Concat(rounds[:i], rounds[i+1:]); len(others) > 0 {
			following = others[0]
		}
		seated, strain := seating.reseat(round, following)
		if best == nil || slices.Compare(strain[:], least[:]) < 0 {
			best, least = seated, strain
		}
		if least == [2]int{} {
			break
		}
	}
	return best
}

// reseat tries every way to seat a round. It takes the least strain in that round, then in the following one, and then the fewest changes.
func (s seating) reseat(round, following []Pairing) (best []Pairing, strain [2]int) {
	var least [3]int
	seated, after := slices.Clone(round), slices.Clone(s)
	for changes := range uint(1) << len(round) {
		cost := [3]int{2: bits.OnesCount(changes)}
		copy(after, s)
		for i, p := range round {
			if changes>>i&1 == 1 {
				slices.Reverse(p.Players[:])
			}
			seated[i] = p
			cost[0] += s.strain(p.Players[0], p.Players[1])
			for seat, player := range p.Players {
				after[player].sit(seat, true, anyLead)
			}
		}
		for _, p := range following {
			cost[1] += after.leastStrain(p.Players[0], p.Players[1])
		}
		if best == nil || slices.Compare(cost[:], least[:]) < 0 {
			best, least = slices.Clone(seated), cost
		}
		if least == [3]int{} {
			break
		}
	}
	return best, [2]int(least[:2])
}

// tallyRoundRobin breaks ties by the points of the opponents beaten, and half those of the drawn.
func tallyRoundRobin(f Field) []Tally {
	struck := make([]bool, len(f.Withdrawn))
	if !f.ScoresOnly {
		for player, a := range f.totals() {
			struck[player] = f.Withdrawn[player] && 2*a.Played < len(f.Withdrawn)-1
		}
		counted := slices.DeleteFunc(append(slices.Concat(f.Rounds...), f.leaversForfeits()...), func(p Pairing) bool {
			return struck[p.Players[0]] || struck[p.Players[1]]
		})
		f.Rounds = [][]Pairing{counted}
	}
	tallies := f.tallies()
	f.decided(func(p Pairing, side int) {
		tallies[p.Players[side]].Tiebreak += p.Scores[side] * tallies[p.Players[1-side]].HalfPoints
	})
	for player := range tallies {
		tallies[player].struck = struck[player]
	}
	return byPoints(tallies)
}

// leaversForfeits gives each player who is still in a win against each leaver whom they have not met.
func (f Field) leaversForfeits() (forfeits []Pairing) {
	met := f.met()
	for leaver, left := range f.Withdrawn {
		for player, alsoLeft := range f.Withdrawn {
			if left && !alsoLeft && !met[leaver][player] {
				forfeits = append(forfeits, Pairing{Players: [2]int{player, leaver}, Scores: &[2]int{Won, Lost}, Forfeit: true})
			}
		}
	}
	return forfeits
}

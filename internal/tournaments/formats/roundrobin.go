package formats

// The players stand in a circle of an odd number, and in each round those meet whose places add up to
// the same. That leaves one over, who sits out, or meets the last player if there is one beyond the circle.

func roundRobinRounds(f Field) int { return max(1, len(f.Withdrawn)-1) | 1 }

func nextRoundRobin(f Field) (round []Pairing) {
	met, circle := f.met(), roundRobinRounds(f)
	for sum := 1; sum <= circle && round == nil; sum++ { // a round of which withdrawals have left nothing is passed over
		for a := range circle {
			b := (sum + 1 - a + circle) % circle
			switch {
			case a == b && a%2 == 0:
				b = circle
			case a == b:
				a, b = circle, a
			case (b-a+circle)%circle > circle/2: // each has seat 0 against the half of the circle ahead of them
				continue
			}
			if max(a, b) < len(f.Withdrawn) && !f.Withdrawn[a] && !f.Withdrawn[b] && !met[a][b] {
				round = append(round, Pairing{Players: [2]int{a, b}})
			}
		}
	}
	return round
}

func beatenPoints(f Field, tallies []Tally) [][2]int {
	return byPointsAnd(f, tallies, func(score int) int { return score })
}

package formats

import (
	"cmp"
	"math"
	"slices"
)

// maxSwissSize bounds the players times the rounds.
const maxSwissSize = 20 * 1024

// swissLead is how much more often a player may have one seat than the other.
const swissLead = 2

func swissRounds(f Field) int {
	players := max(1, len(f.Withdrawn))
	return min(cmp.Or(f.Asked, knockoutRounds(f)), (players+1)/2, maxSwissSize/players)
}

// tallySwiss breaks ties by the sum of the opponents' points. A point that was not played for counts as an opponent with the player's own.
func tallySwiss(f Field) []Tally {
	tallies := f.tallies()
	f.decided(func(p Pairing, side int) {
		player, opponent := p.Players[side], p.Players[1-side]
		if !p.played() && p.Scores[side] == Won && !f.ScoresOnly {
			opponent = player
		}
		if opponent != Nobody {
			tallies[player].Tiebreak += Won * tallies[opponent].HalfPoints
		}
	})
	return byPoints(tallies)
}

// met says who has been paired with whom. One more player than there are stands for the bye.
func (f Field) met() [][]bool {
	size := len(f.Withdrawn) + 1
	met := make([][]bool, size)
	for i := range met {
		met[i] = make([]bool, size)
	}
	for _, p := range slices.Concat(f.Rounds...) {
		a, b := p.Players[0], (p.Players[1]+size)%size
		met[a][b], met[b][a] = true, true
	}
	return met
}

func nextSwiss(f Field) (round []Pairing) {
	tallies, seating, met, theBye := f.tallies(), f.seating(swissLead), f.met(), len(f.Withdrawn)
	var players []int // the leaders first
	for player, withdrawn := range f.Withdrawn {
		if !withdrawn {
			players = append(players, player)
		}
	}
	if len(f.Rounds) >= swissRounds(f) || len(players) < 2 {
		return nil
	}
	slices.SortStableFunc(players, func(a, b int) int { return tallies[b].HalfPoints - tallies[a].HalfPoints })
	lowest := tallies[players[len(players)-1]].HalfPoints
	if len(players)%2 == 1 {
		players, tallies = append(players, theBye), append(tallies, Tally{HalfPoints: lowest - 1})
	}
	strain := func(i, j int) int {
		if players[max(i, j)] == theBye {
			return 0
		}
		return seating.leastStrain(players[i], players[j])
	}
	// What counts is the rules on seats; then the difference in points; far less, that both are owed the same seat;
	// and least, that the bye goes to a low seed.
	cost := func(i, j int) int64 {
		a, b := players[min(i, j)], players[max(i, j)]
		gap := int64(tallies[a].HalfPoints - tallies[b].HalfPoints)
		if b == theBye && len(f.Rounds) > 0 && !slices.Contains(met[a], true) {
			return 1 << 45 // a latecomer has come to play, and has no points only for having missed the rounds
		}
		if b == theBye {
			return gap*gap<<26 + int64(theBye-a)
		}
		bothOwed := max(0, seating[a].played.lead*seating[b].played.lead)
		return int64(strain(i, j))<<46 + gap*gap<<26 + int64(bothOwed)<<11
	}
	// The least cost is not certain in a large field, but a round is found whenever one is allowed.
	var partners []int
	for _, most := range []int{0, playedStrain - 1, math.MaxInt} {
		allowed := func(i, j int) bool { return !met[players[i]][players[j]] && strain(i, j) <= most }
		partners = match(len(players), allowed, cost)
		if partners != nil {
			break
		}
	}
	for i, j := range partners {
		switch {
		case j < i:
		case players[j] == theBye:
			round = append(round, bye(players[i]))
		default:
			round = append(round, seating.seat(players[i], players[j], len(round)))
		}
	}
	return round
}

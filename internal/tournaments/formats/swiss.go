package formats

import (
	"cmp"
	"slices"
)

// maxSwissSize bounds the players times the rounds.
const maxSwissSize = 20 * 1024

func swissRounds(f Field) int {
	players := max(1, len(f.Withdrawn))
	return min(cmp.Or(f.Asked, knockoutRounds(f)), (players+1)/2, maxSwissSize/players)
}

func opponentsPoints(f Field, tallies []Tally) [][2]int {
	return byPointsAnd(f, tallies, func(int) int { return 1 })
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
	tallies, seating, met, theBye := f.tallies(), f.seating(), f.met(), len(f.Withdrawn)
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
	// What counts is the difference in points; far less, that both are owed the same seat; and least, that the bye goes to a low seed.
	cost := func(i, j int) int64 {
		a, b := players[min(i, j)], players[max(i, j)]
		gap := int64(tallies[a].HalfPoints - tallies[b].HalfPoints)
		if b == theBye {
			return gap*gap<<32 + int64(theBye-a)
		}
		return gap*gap<<32 + int64(max(0, seating.lead[a]*seating.lead[b]))<<11
	}
	for i, j := range match(len(players), func(i, j int) bool { return !met[players[i]][players[j]] }, cost) {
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

package formats

import (
	"fmt"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// luck is how often, in a hundred pairings, each thing goes other than with a win.
type luck struct{ draws, doubleLosses, withdrawals, forfeits int }

var lucks = []luck{{}, {draws: 30}, {draws: 15, doubleLosses: 8, withdrawals: 8}, {draws: 10, doubleLosses: 40, withdrawals: 30}}

// play runs a tournament to its end, and shows check each round before it is played, and last an empty one.
func play(t testing.TB, format Format, f Field, l luck, seed uint64, check func(before Field, round []Pairing)) Field {
	rng := rand.New(rand.NewPCG(seed, uint64(len(f.Withdrawn))))
	for {
		round := format.Next(f)
		if check(f, round); round == nil {
			return f
		}
		for i, p := range round {
			switch n := rng.IntN(100); {
			case p.Scores != nil:
			case n < l.draws:
				round[i].Scores = &[2]int{Draw, Draw}
			case n < l.draws+l.doubleLosses:
				round[i].Scores = &[2]int{Lost, Lost}
			default:
				round[i].Scores = &[][2]int{{Won, Lost}, {Lost, Won}}[rng.IntN(2)]
			}
			if l.forfeits > 0 && p.Scores == nil && round[i].Scores[0] != Draw {
				round[i].Forfeit = rng.IntN(100) < l.forfeits
			}
			if rng.IntN(100) < l.withdrawals {
				f.Withdrawn[max(p.Players[0], p.Players[rng.IntN(2)])] = true
			}
		}
		if f.Rounds = append(f.Rounds, round); len(f.Rounds) > format.Rounds(f) {
			t.Fatalf("it goes on after its %d rounds", format.Rounds(f))
		}
	}
}

func fieldOf(players int) Field { return Field{Withdrawn: make([]bool, players)} }

// eachField gives every size up to 40 with several seeds, and larger ones on either side of a power of two.
func eachField(t *testing.T, most int, test func(t *testing.T, players int, l luck, seed uint64)) {
	t.Parallel()
	sizes := []int{63, 64, 65, 100, 257, 513, 1023, 1024}
	for players := 2; players <= 40; players++ {
		sizes = append(sizes, players)
	}
	for _, players := range slices.DeleteFunc(sizes, func(n int) bool { return n > most }) {
		for i, l := range lucks {
			if players > 500 && i != players%len(lucks) && i != 2 {
				continue
			}
			for seed := range uint64(max(1, 40/players)) {
				t.Run(fmt.Sprintf("%d players, luck %d, seed %d", players, i, seed), func(t *testing.T) { test(t, players, l, seed) })
			}
		}
	}
}

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}

// playersOf fails the test if anyone is in a round twice, or after they have withdrawn.
func playersOf(t *testing.T, f Field, round []Pairing) (players []int) {
	t.Helper()
	for _, p := range round {
		players = append(players, p.Players[0])
		if p.Players[1] != Nobody {
			players = append(players, p.Players[1])
		}
	}
	slices.Sort(players)
	for i, player := range players {
		if f.Withdrawn[player] || i > 0 && player == players[i-1] {
			t.Fatalf("player %d is paired in %v", player, round)
		}
	}
	return players
}

func stillIn(f Field) (players []int) {
	for player, withdrawn := range f.Withdrawn {
		if !withdrawn {
			players = append(players, player)
		}
	}
	return players
}

// meetings fails the test if two have met twice, or one has had two byes.
func meetings(t testing.TB, f Field) map[[2]int]bool {
	t.Helper()
	met := map[[2]int]bool{}
	for _, p := range slices.Concat(f.Rounds...) {
		if met[p.Players] {
			t.Fatalf("%v meet twice", p.Players)
		}
		met[p.Players], met[[2]int{p.Players[1], p.Players[0]}] = true, true
	}
	return met
}

// widestSeatGap gives how much more often anyone has had one seat than the other.
func widestSeatGap(f Field) int {
	lead := make([]int, len(f.Withdrawn))
	for _, p := range slices.Concat(f.Rounds...) {
		if p.Players[1] != Nobody {
			lead[p.Players[0]]++
			lead[p.Players[1]]--
		}
	}
	return max(slices.Max(lead), -slices.Min(lead))
}

// wantRanks holds the ranks by scores alone to merits that the test has worked out.
func wantRanks(t *testing.T, format Format, f Field, merits []float64) {
	t.Helper()
	f.ScoresOnly = true
	tallies, order := format.Standings(f)
	for player, merit := range merits {
		rank := 1
		for _, other := range merits {
			if other > merit {
				rank++
			}
		}
		if tallies[player].Rank != rank {
			t.Fatalf("player %d has rank %d, want %d", player, tallies[player].Rank, rank)
		}
	}
	inOrder := slices.IsSortedFunc(order, func(a, b int) int { return (tallies[a].Rank-tallies[b].Rank)*len(order) + a - b })
	same(t, "whether the order is by rank and seed", inOrder, true)
}

// pointsAnd gives points, in thousands, plus the share of each opponent's that goes with the score against them.
func pointsAnd(f Field, share [3]float64) []float64 {
	points, merits := map[int]float64{}, make([]float64, len(f.Withdrawn))
	for _, p := range slices.Concat(f.Rounds...) {
		points[p.Players[0]] += float64(p.Scores[0]) / 2
		points[p.Players[1]] += float64(p.Scores[1]) / 2
	}
	for _, p := range slices.Concat(f.Rounds...) {
		for side, player := range p.Players {
			if player != Nobody {
				merits[player] += 1000*float64(p.Scores[side])/2 + share[p.Scores[side]]*points[p.Players[1-side]]
			}
		}
	}
	return merits
}

func TestAKnockoutKeepsItsRules(t *testing.T) {
	knockout := ByName["knockout"]
	eachField(t, 1024, func(t *testing.T, players int, l luck, seed uint64) {
		rounds, reached := bits.Len(uint(players-1)), make([]float64, players)
		f := play(t, knockout, fieldOf(players), l, seed, func(f Field, round []Pairing) {
			through := stillIn(f)
			if len(f.Rounds) > 0 {
				through = nil
				for _, p := range f.Rounds[len(f.Rounds)-1] {
					for side, player := range p.Players {
						if score := p.Scores[side]; score == Won || score == Draw && player < p.Players[1-side] {
							if reached[player] += 0.5; !f.Withdrawn[player] {
								through = append(through, player)
							}
						}
					}
				}
			}
			for _, player := range through {
				reached[player] = float64(len(f.Rounds) + 1)
			}
			if slices.Sort(through); len(through) < 2 {
				through = nil
			}
			same(t, "who plays on", playersOf(t, f, round), through)
			for _, p := range round {
				if walkovers := l.doubleLosses > 0 && len(f.Rounds) > 0; !walkovers {
					same(t, fmt.Sprint("whether ", p.Players, " is a bye"), p.Players[1] == Nobody, len(f.Rounds) == 0 && p.Players[0] < 1<<rounds-players)
				}
				if p.Players[0]+p.Players[1] == 1 && p.Players[1] != Nobody {
					same(t, "the round in which the top seeds meet", len(f.Rounds)+1, rounds)
				}
			}
		})
		wantRanks(t, knockout, f, reached)
	})
}

func TestTheBestSeedsMeetAsLateAsCanBe(t *testing.T) {
	f := fieldOf(64)
	for left := 64; left > 1; left /= 2 {
		round := nextKnockout(f)
		for i, p := range round {
			same(t, "the sum of two seeds", p.Players[0]+p.Players[1], left-1)
			round[i].Scores = &[2]int{Draw, Draw}
		}
		f.Rounds = append(f.Rounds, round)
	}
	same(t, "the round after the final", len(nextKnockout(f)), 0)
}

func TestARoundRobinKeepsItsRules(t *testing.T) {
	robin := ByName["round_robin"]
	eachField(t, robin.MaxPlayers, func(t *testing.T, players int, l luck, seed uint64) {
		f := play(t, robin, fieldOf(players), l, seed, func(f Field, round []Pairing) { playersOf(t, f, round) })
		met := meetings(t, f)
		for _, a := range stillIn(f) {
			for _, b := range append(stillIn(f), Nobody) {
				same(t, fmt.Sprint("whether ", a, " met ", b), met[[2]int{a, b}], a != b && b != Nobody)
			}
		}
		if l.withdrawals == 0 {
			same(t, "the rounds", len(f.Rounds), players-1+players%2)
			same(t, "the widest gap between the seats", widestSeatGap(f), 1-players%2)
		}
		wantRanks(t, robin, f, pointsAnd(f, [3]float64{Draw: 0.5, Won: 1}))
	})
}

func TestTalliesCountAByeAsAWin(t *testing.T) {
	f := fieldOf(3)
	f.Rounds = [][]Pairing{
		{{Players: [2]int{0, 1}, Scores: &[2]int{Draw, Draw}}, bye(2)},
		{{Players: [2]int{2, 0}, Scores: &[2]int{Lost, Lost}}, bye(1)},
		{{Players: [2]int{1, 2}}},
	}
	tallies, order := ByName["swiss"].Standings(f)
	same(t, "the order", order, []int{1, 2, 0})
	for player, want := range [][5]int{{1, 0, 1, 1, 3}, {3, 1, 0, 1, 1}, {2, 1, 1, 0, 2}} {
		got := tallies[player]
		same(t, "a tally", [5]int{got.HalfPoints, got.Won, got.Lost, got.Draw, got.Rank}, want)
	}
}

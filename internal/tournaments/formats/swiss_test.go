package formats

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const impossible = math.MaxInt32

// cheapest tries every way to pair the numbers below n, and gives the least cost.
func cheapest(n int, cost func(i, j int) int) int {
	known := map[uint]int{0: 0}
	var of func(set uint) int
	of = func(set uint) int {
		least, found := known[set]
		if found {
			return least
		}
		least, i := impossible, bits.TrailingZeros(set)
		for j := i + 1; j < n; j++ {
			if set>>j&1 == 1 && cost(i, j) < least {
				least = min(least, cost(i, j)+of(set&^(1<<i|1<<j)))
			}
		}
		known[set] = least
		return least
	}
	return of(1<<n - 1)
}

func TestAMatchingIsFoundWheneverThereIsOne(t *testing.T) {
	t.Parallel()
	found := map[bool]int{}
	for seed := range uint64(3000) {
		rng := rand.New(rand.NewPCG(seed, seed))
		n, links := 2+2*rng.IntN(8), 1+3*rng.Float64() // so few for each that paths are long, and odd cycles matter
		var costs [16][16]int
		for i := range n {
			for j := range i {
				if costs[i][j] = rng.IntN(10); rng.Float64() > links/float64(n-1) {
					costs[i][j] = impossible
				}
				costs[j][i] = costs[i][j]
			}
		}
		partner := match(n, func(i, j int) bool { return costs[i][j] != impossible }, func(i, j int) int64 { return int64(costs[i][j]) })
		got, want := 0, cheapest(n, func(i, j int) int { return costs[i][j] })
		for i, j := range partner {
			same(t, "a partner's partner", partner[j] == i && i != j, true)
			got += costs[i][j]
		}
		if found[partner != nil]++; partner == nil && want != impossible || partner != nil && got != 2*want {
			t.Fatalf("seed %d: %v costs %d, want %d", seed, partner, got/2, want)
		}
	}
	if min(found[true], found[false]) < 500 {
		t.Fatalf("the graphs are too much alike: %v", found)
	}
}

// squaredGaps gives a round's sum of squared differences in half points, and the least that any round could have.
// The bye is an opponent just below the last player. Each seat that breaks a rule adds more than any differences can.
func squaredGaps(t testing.TB, f Field, round []Pairing) (got, least int) {
	players, met, tallies, points := stillIn(f), meetings(t, f), f.tallies(), map[int]int{Nobody: impossible}
	for _, player := range players {
		points[player], points[Nobody] = tallies[player].HalfPoints, min(points[Nobody], tallies[player].HalfPoints-1)
	}
	if len(players)%2 == 1 {
		players = append(players, Nobody)
	}
	const fault = 100_000
	var costs [32][32]int
	seats := seatsOf(f, true)
	for i, a := range players {
		for j, b := range players {
			if costs[i][j] = (points[a] - points[b]) * (points[a] - points[b]); met[[2]int{a, b}] {
				costs[i][j] = impossible
			} else if a != Nobody && b != Nobody {
				costs[i][j] += fault * min(seats.faults(a, b, swissLead), seats.faults(b, a, swissLead))
			}
		}
	}
	for _, p := range round {
		got += costs[slices.Index(players, p.Players[0])][slices.Index(players, p.Players[1])]
	}
	if round == nil {
		got = impossible
	}
	return got, cheapest(len(players), func(i, j int) int { return costs[i][j] })
}

func TestASwissKeepsItsRules(t *testing.T) {
	swiss := ByName["swiss"]
	eachField(t, 1024, func(t *testing.T, players int, l luck, seed uint64) {
		f, rounds := fieldOf(players), min(bits.Len(uint(players-1)), (players+1)/2)
		if seed%2 == 1 {
			f.Asked, rounds = 100, (players+1)/2
		}
		f = play(t, swiss, f, l, seed, func(f Field, round []Pairing) {
			if round != nil {
				same(t, "who is paired", playersOf(t, f, round), stillIn(f))
				same(t, "the pairings", len(round), (len(stillIn(f))+1)/2)
			}
			if left := len(stillIn(f)); left >= 2 && left <= 2*window && len(f.Rounds) < rounds {
				got, least := squaredGaps(t, f, round)
				same(t, "the squared differences in score", got, least)
			}
		})
		meetings(t, f)
		if l.withdrawals == 0 {
			same(t, "the rounds", len(f.Rounds), rounds)
		}
		if gap := widestSeatGap(f); gap > 3 {
			t.Errorf("someone has had one seat %d times more than the other", gap)
		}
		wantRanks(t, swiss, f, pointsAnd(f, [3]float64{1, 1, 1}))
	})
}

func TestASwissBeginsWithTheTopHalfAgainstTheBottom(t *testing.T) {
	var got [][2]int
	for _, p := range nextSwiss(fieldOf(7)) {
		got = append(got, p.Players)
	}
	same(t, "the round", got, [][2]int{{0, 3}, {4, 1}, {2, 5}, {6, Nobody}})
}

// BenchmarkSwissGap sets fields that are too large to be paired exactly beside the best that could be.
func BenchmarkSwissGap(b *testing.B) {
	var rounds, worse, sum, leastSum float64
	for seed := uint64(0); b.Loop(); seed++ {
		play(b, ByName["swiss"], fieldOf(2*window+1+int(seed%8)), lucks[seed/8%3], seed, func(f Field, round []Pairing) {
			if round != nil && len(f.Rounds) > 0 {
				got, least := squaredGaps(b, f, round)
				rounds, worse, sum, leastSum = rounds+1, worse+float64(min(1, got-least)), sum+float64(got), leastSum+float64(least)
			}
		})
	}
	b.ReportMetric(rounds, "rounds")
	b.ReportMetric(100*worse/rounds, "%-of-rounds-worse")
	b.ReportMetric(100*(sum/leastSum-1), "%-over-the-least")
}

func BenchmarkSwissRoundOf1024(b *testing.B) {
	var slowest time.Duration
	for seed := uint64(0); b.Loop(); seed++ {
		f, began := fieldOf(1024), time.Now()
		f.Asked = 20
		play(b, ByName["swiss"], f, lucks[seed%3], seed, func(Field, []Pairing) { slowest, began = max(slowest, time.Since(began)), time.Now() })
	}
	b.ReportMetric(float64(slowest.Milliseconds()), "ms-slowest-round")
}

package matchmaking

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/ratings"
	"github.com/parlor/parlor/internal/store"
)

const (
	population  = 1000
	matchesEach = 30
)

type simulated struct {
	strength float64
	rating   ratings.Rating
	played   int
}

// season is a simulation in which each player queues again one to ten minutes after being paired.
type season struct {
	rng      *rand.Rand
	players  []simulated
	arrivals map[int64][]int // by the look at the queue that first finds them

	// Sums over all matches.
	matches, strengthGap, ratingGap, waited float64
}

func simulate(deviation float64, byRating bool) *season {
	s := &season{rng: rand.New(rand.NewPCG(1, 2)), arrivals: map[int64][]int{}}
	for i := range population {
		s.players = append(s.players, simulated{strength: 1500 + deviation*s.rng.NormFloat64(), rating: ratings.New})
		s.comeBack(i, 0)
	}
	var queue []store.Ticket
	for look := int64(0); len(s.arrivals) > 0 || len(queue) > 1; look++ {
		now := look * lookEvery.Milliseconds()
		for _, i := range s.arrivals[look] {
			t := store.Ticket{ID: strconv.Itoa(i), Seats: 2, Since: now}
			if byRating {
				t.Rating = s.players[i].rating.Rating
			}
			queue = append(queue, t)
		}
		delete(s.arrivals, look)
		for _, table := range tables(queue, now) {
			queue = slices.DeleteFunc(queue, func(t store.Ticket) bool { return slices.Contains(table, t) })
			s.waited += float64(2*now-table[0].Since-table[1].Since) / 2000
			s.play(s.seat(table[0], look), s.seat(table[1], look))
		}
	}
	return s
}

func (s *season) comeBack(player int, look int64) {
	look += int64((time.Minute + time.Duration(s.rng.Int64N(int64(9*time.Minute)))) / lookEvery)
	s.arrivals[look] = append(s.arrivals[look], player)
}

func (s *season) seat(t store.Ticket, look int64) *simulated {
	i, _ := strconv.Atoi(t.ID)
	if s.players[i].played++; s.players[i].played < matchesEach {
		s.comeBack(i, look)
	}
	return &s.players[i]
}

// play decides a match by Elo's curve, with no draws.
func (s *season) play(a, b *simulated) {
	s.matches++
	s.strengthGap += math.Abs(a.strength - b.strength)
	s.ratingGap += math.Abs(a.rating.Rating - b.rating.Rating)
	if s.rng.Float64() > 1/(1+math.Pow(10, (b.strength-a.strength)/400)) {
		a, b = b, a
	}
	a.rating, b.rating = a.rating.After([]ratings.Outcome{{Against: b.rating, Score: 1}}), b.rating.After([]ratings.Outcome{{Against: a.rating}})
}

// rankCorrelation is Spearman's, between strengths and ratings.
func (s *season) rankCorrelation() float64 {
	byStrength := slices.SortedFunc(slices.Values(s.players), func(a, b simulated) int { return cmp.Compare(a.strength, b.strength) })
	byRating := slices.SortedFunc(slices.Values(s.players), func(a, b simulated) int { return cmp.Compare(a.rating.Rating, b.rating.Rating) })
	squares := 0.0
	for rank, player := range byStrength {
		squares += math.Pow(float64(rank-slices.Index(byRating, player)), 2)
	}
	return 1 - 6*squares/(population*(population*population-1))
}

// Run with -v, this prints the figures of docs/performance.md.
func TestASeasonRanksPlayersAndPairsThemClosely(t *testing.T) {
	for deviation, leastCorrelation := range map[float64]float64{200: 0.9, 300: 0.95, 400: 0.95} {
		rated, inOrder := simulate(deviation, true), simulate(deviation, false)
		for name, s := range map[string]*season{"by rating": rated, "in order": inOrder} {
			t.Logf("deviation %v, %s: %v matches, rank correlation %.3f; on average %.0f apart in strength and %.0f in rating, after %.1f s",
				deviation, name, s.matches, s.rankCorrelation(), s.strengthGap/s.matches, s.ratingGap/s.matches, s.waited/s.matches)
		}
		if rated.rankCorrelation() < leastCorrelation {
			t.Errorf("with a deviation of %v the rank correlation is under %v", deviation, leastCorrelation)
		}
		if rated.strengthGap > 0.8*inOrder.strengthGap {
			t.Errorf("with a deviation of %v opponents are hardly closer in strength than by first come, first served", deviation)
		}
	}
}

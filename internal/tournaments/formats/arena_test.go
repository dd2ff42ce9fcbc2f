package formats

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// drawFree draws players who are numbered by their place. Their last opponents need not be free, or remember them.
func drawFree(t *rapid.T, seats, most int) []Free {
	free := make([]Free, rapid.IntRange(0, most).Draw(t, "players"))
	for i := range free {
		others := rapid.IntRange(0, len(free)+seats).Filter(func(other int) bool { return other != i })
		free[i] = Free{
			Player: i,
			Score:  rapid.IntRange(0, 12).Draw(t, "score"),
			Last:   rapid.SliceOfNDistinct(others, 0, seats-1, rapid.ID).Draw(t, "last"),
			Seats:  rapid.SliceOfN(rapid.IntRange(0, seats-1), 0, 5).Draw(t, "seats"),
			Waited: time.Duration(rapid.IntRange(0, 6).Draw(t, "waited")) * 500 * time.Millisecond,
		}
	}
	return free
}

func forgetOpponents(free []Free) []Free {
	for i := range free {
		free[i].Last = nil
	}
	return free
}

func leftOut(free []Free, tables [][]int) []Free {
	seated := slices.Concat(tables...)
	return slices.DeleteFunc(slices.Clone(free), func(p Free) bool { return slices.Contains(seated, p.Player) })
}

func justMet(free []Free, a, b int) bool {
	return slices.Contains(free[a].Last, b) || slices.Contains(free[b].Last, a)
}

func TestAnArenaFillsEveryTableThatItCanAndSeatsNobodyTwice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seats := rapid.IntRange(2, 6).Draw(t, "seats")
		free := drawFree(t, seats, 30)
		before := fmt.Sprint(free)
		tables, again := PairArena(free, seats, false)
		if len(tables) != len(free)/seats || len(leftOut(free, tables)) != len(free)%seats || again != 0 {
			t.Fatalf("the tables are %v, and the next try is in %v", tables, again)
		}
		if slices.ContainsFunc(tables, func(table []int) bool { return len(table) != seats }) || fmt.Sprint(free) != before {
			t.Fatalf("the tables are %v, and the players are now %v", tables, free)
		}
		if shuffled, _ := PairArena(rapid.Permutation(free).Draw(t, "order"), seats, false); !reflect.DeepEqual(shuffled, tables) {
			t.Fatalf("the tables are %v, but %v in another order", tables, shuffled)
		}
	})
}

func TestNobodyInAnArenaIsHeldBackForLong(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seats := rapid.IntRange(2, 4).Draw(t, "seats")
		free := drawFree(t, seats, 20)
		for passed := time.Duration(0); len(free) >= seats; {
			tables, again := PairArena(free, seats, true)
			free = leftOut(free, tables)
			passed += again
			if (again > 0) != (len(free) >= seats) || passed > repeatHold {
				t.Fatalf("%v are still free, and the next try is in %v, which makes %v", free, again, passed)
			}
			for i := range free {
				free[i].Waited += again
			}
		}
	})
}

func TestLastOpponentsMeetAgainOnlyIfThereIsNoOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		free := forgetOpponents(drawFree(t, 2, 15))
		for couple := range slices.Chunk(rapid.Permutation(free).Draw(t, "couples"), 2) {
			if a, b := couple[0].Player, couple[len(couple)-1].Player; a != b {
				free[a].Last, free[b].Last = []int{b}, []int{a}
			}
		}
		tables, _ := PairArena(free, 2, false)
		if len(free) > 2 && slices.ContainsFunc(tables, func(table []int) bool { return justMet(free, table[0], table[1]) }) {
			t.Fatalf("last opponents meet again in %v", tables)
		}
		for _, out := range leftOut(free, tables) {
			if len(free) > 1 && !slices.ContainsFunc(free, func(p Free) bool { return p.Player != out.Player && p.Waited >= out.Waited }) {
				t.Fatalf("%d has waited longest, and is left out of %v", out.Player, tables)
			}
		}
	})
}

func TestNoExchangeWouldPartTwoWhoMeetAgain(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		free := drawFree(t, 2, 7)
		tables, _ := PairArena(free, 2, false)
		for _, table := range tables {
			a, b := table[0], table[1]
			if !justMet(free, a, b) {
				continue
			}
			for _, other := range tables {
				for _, o := range [][2]int{{other[0], other[1]}, {other[1], other[0]}} {
					if other[0] != a && !justMet(free, a, o[0]) && !justMet(free, b, o[1]) {
						t.Fatalf("%v could have changed partners with %v", table, other)
					}
				}
			}
			for _, out := range leftOut(free, tables) {
				if !justMet(free, a, out.Player) || !justMet(free, b, out.Player) {
					t.Fatalf("%d could have parted %v", out.Player, table)
				}
			}
		}
	})
}

func TestStrangersSitByScoreAndTheLatestAreLeftOver(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seats := rapid.IntRange(2, 4).Draw(t, "seats")
		free := forgetOpponents(drawFree(t, seats, 30))
		tables, _ := PairArena(free, seats, false)
		for i, table := range tables {
			for _, player := range table {
				if slices.ContainsFunc(slices.Concat(tables[i+1:]...), func(lower int) bool { return free[lower].Score > free[player].Score }) {
					t.Fatalf("%d sits above somebody with more points in %v", player, tables)
				}
				if slices.ContainsFunc(leftOut(free, tables), func(out Free) bool { return out.Waited > free[player].Waited }) {
					t.Fatalf("%d is in %v before somebody who has waited longer", player, tables)
				}
			}
		}
	})
}

func TestAPoorTableWaitsALittleForBetterCompany(t *testing.T) {
	const soon = 300 * time.Millisecond
	ada, lin := Free{Player: 0, Score: 2, Last: []int{1}, Waited: soon}, Free{Player: 1, Last: []int{0}, Waited: soon}
	for name, c := range map[string]struct {
		free          []Free
		othersPlaying bool
		want          string
	}{
		"last opponents":               {[]Free{ada, lin}, true, "[] 1.7s"},
		"with nobody else in a match":  {[]Free{ada, lin}, false, "[[0 1]] 0s"},
		"once two more are free":       {[]Free{ada, lin, {Player: 2, Last: []int{3}}, {Player: 3, Score: 2, Last: []int{2}}}, true, "[[0 3] [1 2]] 0s"},
		"far apart":                    {[]Free{ada, {Player: 2, Score: 5}}, true, "[] 700ms"},
		"with one who has waited long": {[]Free{ada, {Player: 2, Score: 5, Waited: time.Minute}}, true, "[[2 0]] 0s"},
	} {
		if got := fmt.Sprint(PairArena(c.free, 2, c.othersPlaying)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}

// evening is an arena in which all matches end together, and one player wins each.
type evening struct {
	players []Free
	seats   int
	rng     *rand.Rand
}

func newEvening(players, seats int, seed uint64) *evening {
	e := &evening{make([]Free, players), seats, rand.New(rand.NewPCG(seed, seed))}
	for i := range e.players {
		e.players[i].Player = i
	}
	return e
}

func (e *evening) playOnce() {
	tables, _ := PairArena(e.players, e.seats, false)
	for i := range e.players {
		e.players[i].Waited += time.Minute
	}
	for _, table := range tables {
		e.players[table[e.rng.IntN(e.seats)]].Score += Won
		for seat, player := range table {
			p := &e.players[player]
			p.Last, p.Seats, p.Waited = slices.Delete(slices.Clone(table), seat, seat+1), append(p.Seats, seat), 0
		}
	}
}

func TestSeatsAndMatchesEvenOutOverAnEvening(t *testing.T) {
	const matches = 40
	for _, seats := range []int{2, 4} {
		for players := seats; players < 30; players++ {
			e := newEvening(players, seats, uint64(players))
			for range matches {
				e.playOnce()
			}
			for _, p := range e.players {
				had := make([]int, seats)
				for _, seat := range p.Seats {
					had[seat]++
				}
				fair := matches * (players - players%seats) / players
				if slices.Max(had)-slices.Min(had) > 3 || len(p.Seats) < fair-2 {
					t.Errorf("among %d, player %d had the seats %v times, and %d matches would be fair", players, p.Player, had, fair)
				}
			}
		}
	}
}

// BenchmarkArena pairs 1,024 players who have all come free at once.
func BenchmarkArena(b *testing.B) {
	for _, seats := range []int{2, 4} {
		for _, played := range []int{1, 50} {
			b.Run(fmt.Sprintf("seats=%d/played=%d", seats, played), func(b *testing.B) {
				e := newEvening(1024, seats, 1)
				for range played {
					e.playOnce()
				}
				for b.Loop() {
					PairArena(e.players, seats, true)
				}
			})
		}
	}
}

package formats

import (
	"cmp"
	"slices"
	"time"
)

// While matches are under way, a poor table is held back in case one of them ends and brings better company.
// The holds leave time to open a room within the three seconds that a free player may have to wait.
const (
	// repeatHold is for a table at which somebody has their last opponent again.
	repeatHold = 2 * time.Second
	// gapHold is for a table whose scores are more than nearScore apart.
	gapHold   = time.Second
	nearScore = Won
)

// Free is a player in an arena who is ready for a match.
type Free struct {
	Player int
	// Score is in half points.
	Score int
	// Last has the others in the player's last pairing.
	Last []int
	// Seats has the seat of each of the player's matches, oldest first.
	Seats  []int
	Waited time.Duration
}

// PairArena puts free players at tables, each in the order of its seats. Its aims, in order, are that nobody has their
// last opponent again, that those left over have waited least, and that the scores at a table are close.
//
// othersPlaying says that a match is under way, and so lets a poor table be held back. If one is, again is above zero,
// and the caller must ask again after that long at the latest.
func PairArena(free []Free, seats int, othersPlaying bool) (tables [][]int, again time.Duration) {
	groups, spare := groupByScore(free, seats)
	partRepeats(groups, spare)
	for _, g := range groups {
		if hold := g.hold(); othersPlaying && hold > 0 {
			again = min(cmp.Or(again, hold), hold)
			continue
		}
		tables = append(tables, g.inSeats())
	}
	return tables, again
}

// group is some free players, such as those who are to share a table.
type group []*Free

// groupByScore gives full groups from the highest scores down, and the players left over. Those have waited least,
// and the one who has waited longest is first.
func groupByScore(free []Free, seats int) (groups []group, spare group) {
	all := make(group, len(free))
	for i := range free {
		all[i] = &free[i]
	}
	slices.SortFunc(all, func(a, b *Free) int {
		// Of two who came free together, the one with fewer matches plays.
		return cmp.Or(cmp.Compare(b.Waited, a.Waited), len(a.Seats)-len(b.Seats), a.Player-b.Player)
	})
	seated := all[:len(all)-len(all)%seats]
	slices.SortStableFunc(seated, func(a, b *Free) int { return b.Score - a.Score })
	return slices.Collect(slices.Chunk(seated, seats)), all[len(seated):]
}

// partRepeats exchanges players for as long as that parts last opponents. It tries the nearest groups first.
func partRepeats(groups []group, spare group) {
	for changed := true; changed; {
		changed = false
		for i, g := range groups {
			for g.repeats() > 0 && (exchangeNear(groups, i) || g.bringIn(spare)) {
				changed = true
			}
		}
	}
}

func exchangeNear(groups []group, i int) bool {
	for distance := 1; distance < len(groups); distance++ {
		for _, j := range [...]int{i + distance, i - distance} {
			if j >= 0 && j < len(groups) && groups[i].exchange(groups[j]) {
				return true
			}
		}
	}
	return false
}

// exchange makes the best exchange of a player between two groups, if there is one that leaves fewer repeats.
func (g group) exchange(other group) bool {
	return g.swapBest(other, func(_, _ *Free) [2]int {
		return [2]int{g.repeats() + other.repeats(), g.gap() + other.gap()}
	})
}

// bringIn seats a spare player if that leaves fewer repeats. Whoever has waited least makes way.
func (g group) bringIn(spare group) bool {
	return g.swapBest(spare, func(out, in *Free) [2]int {
		return [2]int{g.repeats(), int((out.Waited - in.Waited).Milliseconds())}
	})
}

// swapBest tries each swap of a player of g with one of other, and keeps the cheapest if it lowers the first part of
// the cost. The second part settles ties. The cost is asked while the swap is in place.
func (g group) swapBest(other group, cost func(out, in *Free) [2]int) bool {
	before := cost(g[0], g[0])
	best, mine, theirs := before, -1, -1
	for i := range g {
		for j := range other {
			g[i], other[j] = other[j], g[i]
			if c := cost(other[j], g[i]); c[0] < before[0] && slices.Compare(c[:], best[:]) < 0 {
				best, mine, theirs = c, i, j
			}
			g[i], other[j] = other[j], g[i]
		}
	}
	if mine < 0 {
		return false
	}
	g[mine], other[theirs] = other[theirs], g[mine]
	return true
}

// repeats counts the couples in which one was the other's last opponent.
func (g group) repeats() (n int) {
	for i, a := range g {
		for _, b := range g[:i] {
			if slices.Contains(a.Last, b.Player) || slices.Contains(b.Last, a.Player) {
				n++
			}
		}
	}
	return n
}

// gap is the distance from the lowest score to the highest.
func (g group) gap() int {
	low, high := g[0].Score, g[0].Score
	for _, p := range g {
		low, high = min(low, p.Score), max(high, p.Score)
	}
	return high - low
}

// hold is how much longer the group may wait for better company. It is not above zero if the group is to play now.
func (g group) hold() time.Duration {
	waited := slices.MaxFunc(g, func(a, b *Free) int { return cmp.Compare(a.Waited, b.Waited) }).Waited
	switch {
	case g.repeats() > 0:
		return repeatHold - waited
	case g.gap() > nearScore:
		return gapHold - waited
	}
	return 0
}

// inSeats orders the players so that no two of them would do better by changing seats.
func (g group) inSeats() []int {
	for changed := true; changed; {
		changed = false
		for i := range g {
			for j := range i {
				if g[i].surfeit(j)+g[j].surfeit(i) < g[i].surfeit(i)+g[j].surfeit(j) {
					g[i], g[j] = g[j], g[i]
					changed = true
				}
			}
		}
	}
	players := make([]int, len(g))
	for seat, p := range g {
		players[seat] = p.Player
	}
	return players
}

// surfeit is higher the more often that the player has had a seat. Having had it last only settles ties.
func (p *Free) surfeit(seat int) (n int) {
	for i, had := range p.Seats {
		if had != seat {
			continue
		}
		n += 3
		if i == len(p.Seats)-1 {
			n++
		}
	}
	return n
}

package matchmaking

import (
	"cmp"
	"slices"

	"github.com/parlor/parlor/internal/store"
)

// The ratings at a table may differ by firstRange, and by rangePerSecond more for each whole second of its longest wait.
const (
	firstRange     = 100
	rangePerSecond = 50
)

// entrant is a ticket and its position in the queue.
type entrant struct {
	*store.Ticket
	position int
}

// tables says who meets whom now, given the queue in its order.
// Tickets without ratings are all equally close, so they meet in that order.
func tables(queue []store.Ticket, now int64) (found [][]store.Ticket) {
	pools := map[string][]entrant{}
	for i, t := range queue {
		pools[t.Pool()] = append(pools[t.Pool()], entrant{&queue[i], i})
	}
	for _, t := range queue {
		found = append(found, tablesOfPool(pools[t.Pool()], t.Seats, now)...)
		delete(pools, t.Pool())
	}
	return found
}

// tablesOfPool looks only at neighbours by rating: any other table has a closer one around its longest wait.
func tablesOfPool(pool []entrant, seats int, now int64) (found [][]store.Ticket) {
	slices.SortStableFunc(pool, func(a, b entrant) int { return cmp.Compare(a.Rating, b.Rating) })
	for {
		at, best := -1, fit{}
		for i := 0; i+seats <= len(pool); i++ {
			if f, inRange := fitOf(pool[i:i+seats], now); inRange && (at < 0 || f.beats(best)) {
				at, best = i, f
			}
		}
		if at < 0 {
			return found
		}
		table := make([]store.Ticket, seats)
		for i := range table {
			table[i] = *pool[at+i].Ticket
		}
		found, pool = append(found, table), slices.Delete(pool, at, at+seats)
	}
}

// fit is what decides between two possible tables.
type fit struct {
	front    bool // someone at it was sent to the front of the queue
	spread   float64
	position int // of the foremost at it
}

func fitOf(table []entrant, now int64) (f fit, inRange bool) {
	f = fit{spread: table[len(table)-1].Rating - table[0].Rating, position: table[0].position}
	since := now
	for _, e := range table {
		f.front, f.position, since = f.front || e.Front, min(f.position, e.position), min(since, e.Since)
	}
	return f, f.spread <= float64(firstRange+rangePerSecond*((now-since)/1000))
}

func (f fit) beats(other fit) bool {
	if f.front != other.front {
		return f.front
	}
	return cmp.Or(cmp.Compare(f.spread, other.spread), cmp.Compare(f.position, other.position)) < 0
}

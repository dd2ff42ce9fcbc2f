package matchmaking

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/parlor/parlor/internal/store"
)

const now = 1_000_000

// queueOf reads lines of a name, a pool, a rating, the milliseconds waited, and perhaps "front".
func queueOf(seats int, lines ...string) (queue []store.Ticket) {
	for _, line := range lines {
		t := store.Ticket{Seats: seats, Front: strings.HasSuffix(line, "front")}
		_, _ = fmt.Sscan(line, &t.ID, &t.Game, &t.Rating, &t.Since)
		t.Since = now - t.Since
		queue = append(queue, t)
	}
	return queue
}

func TestWhoMeetsWhom(t *testing.T) {
	for scene, c := range map[string]struct {
		queue []store.Ticket
		want  string
	}{
		"without ratings, in order": {queueOf(2, "A x 0 0", "B x 0 0", "C x 0 0", "D x 0 0", "E x 0 0"), "AB CD"},
		"only within a pool":        {queueOf(2, "A x 0 0", "B y 0 0", "C z 0 0", "D y 0 0", "E x 0 0"), "AE BD"},
		"100 apart at once":         {queueOf(2, "A x 1500 0", "B x 1600 0"), "AB"},
		"no further in a second":    {queueOf(2, "A x 1500 999", "B x 1600.01 0"), ""},
		"by the longest wait":       {queueOf(2, "A x 1750 3000", "B x 1500 0"), "BA"},
		"and no further":            {queueOf(2, "A x 1751 3999", "B x 1500 3999"), ""},
		"by a clock that lags":      {queueOf(2, "A x 1500 -2000", "B x 1600 -2000"), "AB"},
		"the closest first":         {queueOf(2, "A x 1500 9000", "B x 1560 0", "C x 1570 0"), "BC"},
		"then those around them":    {queueOf(2, "A x 1500 9000", "B x 1560 0", "C x 1570 0", "D x 1900 0"), "BC AD"},
		"equally close, in order":   {queueOf(2, "A x 1600 0", "B x 1550 0", "C x 1500 0"), "BA"},
		"the front before closer":   {queueOf(2, "A x 1500 0 front", "B x 1560 0", "C x 1570 0"), "AB"},
		"the front within range":    {queueOf(2, "A x 1400 0 front", "B x 1560 0", "C x 1570 0"), "BC"},
		"four, by their extremes":   {queueOf(4, "A x 1400 0", "B x 1460 0", "C x 1520 0", "D x 1580 1000"), ""},
		"the closest four":          {queueOf(4, "A x 1400 9000", "B x 1500 0", "C x 1520 0", "D x 1510 0", "E x 1530 0"), "BDCE"},
	} {
		var got []string
		for _, table := range tables(c.queue, now) {
			var names []string
			for _, ticket := range table {
				names = append(names, ticket.ID)
			}
			got = append(got, strings.Join(names, ""))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: the tables are %q, want %q", scene, got, c.want)
		}
	}
}

// spreadOf is infinite for tickets that may not meet.
func spreadOf(table []store.Ticket) float64 {
	low, high, longest := math.Inf(1), math.Inf(-1), int64(0)
	for _, t := range table {
		low, high, longest = min(low, t.Rating), max(high, t.Rating), max(longest, now-t.Since)
	}
	if high-low > float64(100+50*(longest/1000)) {
		return math.Inf(1)
	}
	return high - low
}

// closestOfAll tries every choice of tickets.
func closestOfAll(queue []store.Ticket, seats int) float64 {
	closest := math.Inf(1)
	for choice := range uint(1) << len(queue) {
		if bits.OnesCount(choice) != seats {
			continue
		}
		var table []store.Ticket
		for i, t := range queue {
			if choice>>i&1 == 1 {
				table = append(table, t)
			}
		}
		closest = min(closest, spreadOf(table))
	}
	return closest
}

func TestEachTableIsTheClosestLeftAndNoneIsMissed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seats, queue := rapid.IntRange(2, 4).Draw(t, "seats"), make([]store.Ticket, rapid.IntRange(0, 10).Draw(t, "tickets"))
		for i := range queue {
			rating, waited := rapid.IntRange(0, 40).Draw(t, "rating"), rapid.Int64Range(0, 20).Draw(t, "waited")
			queue[i] = store.Ticket{ID: fmt.Sprint(i), Seats: seats, Rating: float64(1000 + 25*rating), Since: now - 500*waited}
		}
		for _, table := range tables(queue, now) {
			closest, before := closestOfAll(queue, seats), len(queue)
			queue = slices.DeleteFunc(queue, func(t store.Ticket) bool { return slices.Contains(table, t) })
			if spreadOf(table) != closest || math.IsInf(closest, 1) || before-len(queue) != seats {
				t.Fatalf("%v meet, where the closest table spreads over %v", table, closest)
			}
		}
		if closest := closestOfAll(queue, seats); !math.IsInf(closest, 1) {
			t.Fatalf("a table that spreads over %v is left among %v", closest, queue)
		}
	})
}

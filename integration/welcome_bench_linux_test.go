//go:build integration

package integration

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/parlor/parlor/internal/testbed"
)

// BenchmarkWelcome gives the server's CPU for each room in a welcome, just after a restart.
func BenchmarkWelcome(b *testing.B) {
	const players, rooms, moves = 20, 200, 6
	for store, newStore := range storeFlags {
		b.Run(store, func(b *testing.B) {
			cost := func() float64 {
				node := testbed.StartNode(b, newStore(b)...)
				defer node.Kill()
				regulars := seatRegulars(b, node.Site, players, rooms, moves)
				node.Stop()
				node.Restart()
				conns := dialAll(b, node.Site, players)
				before := cpuTime(b, node)
				welcomeAll(b, conns, regulars, rooms)
				return float64((cpuTime(b, node) - before).Microseconds()) / (players * rooms)
			}
			var total float64
			for b.Loop() {
				total += cost()
			}
			b.ReportMetric(total/float64(b.N), "µs/room")
		})
	}
}

// BenchmarkWelcomeFromOneAddress brings 120 players with 200 rooms each back under the default limits.
// It fails if one is refused, or the address is afterwards.
func BenchmarkWelcomeFromOneAddress(b *testing.B) {
	const players, rooms = 120, 200
	for store, newStore := range storeFlags {
		b.Run(store, func(b *testing.B) {
			flags := newStore(b)
			first := testbed.StartNode(b, flags...)
			regulars := seatRegulars(b, first.Site, players, rooms, 0)
			first.Stop()
			for b.Loop() {
				b.StopTimer()
				node := testbed.StartNode(b, slices.Concat(flags, []string{"--rate", "20", "--max-conns-per-ip", "256"})...)
				b.StartTimer()
				welcomeAll(b, dialAll(b, node.Site, players), regulars, rooms)
				node.Get(b, "/api/games")
				node.Kill()
			}
		})
	}
}

// seatRegulars gives players who have each a seat in so many rooms, two to a room. With no moves, no match starts.
func seatRegulars(b *testing.B, site testbed.Site, players, rooms, moves int) (regulars []*testbed.Client) {
	var pairs errgroup.Group
	for range players / 2 {
		pair := [2]*testbed.Client{site.Hello(b, "Ada"), site.Hello(b, "Lin")}
		regulars = append(regulars, pair[:]...)
		pairs.Go(func() (err error) {
			defer pair[0].Close()
			defer pair[1].Close()
			for i := 0; i < rooms && err == nil; i++ {
				err = openRoom(b.Context(), pair, moves)
			}
			return err
		})
	}
	testbed.Must(b, pairs.Wait())
	return regulars
}

func openRoom(ctx context.Context, pair [2]*testbed.Client, moves int) (err error) {
	ctx, cancel := context.WithTimeout(ctx, testbed.Patience)
	defer cancel()
	ask := func(seat int, kind string, fields testbed.Fields) {
		if err == nil {
			_, err = expect(ctx, pair[seat].Conn, kind, fields, "ok")
		}
	}
	var earlier string
	if states := pair[0].States(); len(states) > 0 {
		earlier = states[len(states)-1].Room
	}
	if ask(0, "create", testbed.Fields{"game": "dice", "clock": 3600}); err != nil {
		return err
	}
	state, err := pair[0].StateWhere(ctx, func(s testbed.State) bool { return s.Room != earlier })
	ask(1, "join", testbed.Fields{"room": state.Room})
	if moves > 0 {
		ask(0, "ready", nil)
		ask(1, "ready", nil)
	}
	for i := range moves {
		ask(i%2, "move", testbed.Fields{"n": i / 2, "move": "roll"})
	}
	return err
}

func expect(ctx context.Context, conn *testbed.Conn, kind string, fields testbed.Fields, outcome string) (testbed.Message, error) {
	reply, err := conn.Request(ctx, kind, fields)
	if err == nil && reply.Outcome() != outcome {
		err = fmt.Errorf("%s got %s", kind, reply.Raw)
	}
	return reply, err
}

func dialAll(b *testing.B, site testbed.Site, count int) (conns []*testbed.Conn) {
	for range count {
		conns = append(conns, site.Dial(b).Conn)
	}
	return conns
}

func welcomeAll(b *testing.B, conns []*testbed.Conn, regulars []*testbed.Client, rooms int64) {
	var hellos errgroup.Group
	for i, player := range regulars {
		hellos.Go(func() error {
			welcome, err := expect(b.Context(), conns[i], "hello", testbed.Fields{"name": player.Name, "token": player.Token}, "welcome")
			if listed := welcome.Get("rooms.#").Int(); err == nil && listed != rooms {
				err = fmt.Errorf("a welcome has %d rooms, not %d", listed, rooms)
			}
			return err
		})
	}
	testbed.Must(b, hellos.Wait())
}

// cpuTime adds up the scheduler's count for each thread, which is finer than the process's ticks.
func cpuTime(b testing.TB, node *testbed.Node) (total time.Duration) {
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", node.PID()))
	testbed.Must(b, err)
	for _, thread := range threads {
		text, err := os.ReadFile(thread)
		testbed.Must(b, err)
		var ran time.Duration
		_, err = fmt.Sscan(string(text), &ran)
		testbed.Must(b, err)
		total += ran
	}
	return total
}

//go:build integration

package matchmaking

import (
	"fmt"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/protocol"
	"github.com/parlor/parlor/internal/store"
	"github.com/parlor/parlor/internal/store/storetest"
	"github.com/parlor/parlor/internal/testbed"
)

// counter is a connection that only counts its pairings.
type counter struct {
	sync.Mutex
	id  string
	met *atomic.Int64
}

func (c *counter) Player() protocol.Player                 { return protocol.Player{ID: c.id, Name: "Ada Lovelace"} }
func (c *counter) Meet(store.Ticket, *store.Pairing) error { c.met.Add(1); return nil }
func (*counter) Displaced(error)                           {}

// BenchmarkRedisWith500Waiting gives Redis's share of a core while 500 wait in 50 pools on three
// nodes, each of which also reads the lobby once a second, and while others come and are paired.
func BenchmarkRedisWith500Waiting(b *testing.B) {
	const span = 10 * time.Second
	for _, perSecond := range []int{0, 50} {
		b.Run(fmt.Sprint("arrivals=", perSecond), func(b *testing.B) {
			server := testbed.StartRedis(b)
			nodes := []*Queue{openNode(b, server), openNode(b, server), openNode(b, server)}
			var met atomic.Int64
			players := 0
			arrive := func(pool store.Ticket) {
				players++
				conn := &counter{id: fmt.Sprintf("%022d", players), met: &met}
				place := nodes[players%len(nodes)].Place(conn)
				b.Cleanup(func() { conn.Lock(); defer conn.Unlock(); place.Leave() })
				pool.Game, pool.Clock = "chess", `{"bank":300,"increment":3}`
				pool.Rated, pool.Rating = true, 1500.25+float64(players%50)
				conn.Lock()
				defer conn.Unlock()
				testbed.Must(b, place.Take(pool, false))
			}
			for i := range 500 {
				arrive(store.Ticket{Options: fmt.Sprintf(`{"pool":%d}`, i%50), Seats: 12})
			}

			began, before := time.Now(), cpuSeconds(server)
			for b.Loop() {
				var arrivals <-chan time.Time
				if perSecond > 0 {
					arrivals = time.Tick(time.Second / time.Duration(perSecond))
				}
				for end, lobbies := time.Now().Add(span), time.Tick(time.Second); time.Now().Before(end); {
					select {
					case <-arrivals:
						arrive(store.Ticket{Options: "{}", Seats: 2})
					case <-lobbies:
						for _, node := range nodes {
							_, err := node.store.Census()
							testbed.Must(b, err)
						}
					}
				}
			}
			seconds := time.Since(began).Seconds()
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(100*(cpuSeconds(server)-before)/seconds, "%core")
			b.ReportMetric(float64(met.Load())/seconds, "paired/s")
		})
	}
}

func cpuSeconds(server *testbed.Redis) (total float64) {
	for _, found := range regexp.MustCompile(`used_cpu_(?:sys|user):([\d.]+)`).FindAllStringSubmatch(server.Do("INFO", "cpu"), -1) {
		seconds, _ := strconv.ParseFloat(found[1], 64)
		total += seconds
	}
	return total
}

func openNode(t testing.TB, server *testbed.Redis) *Queue {
	q := NewQueue(storetest.Join(t, server))
	t.Cleanup(q.Wait)
	return q
}

func TestPlayersOnTwoNodesMeet(t *testing.T) {
	server := testbed.StartRedis(t)
	var met atomic.Int64
	for _, player := range []string{"ada", "lin"} {
		conn := &counter{id: player, met: &met}
		place := openNode(t, server).Place(conn)
		conn.Lock()
		testbed.Must(t, place.Take(store.Ticket{Game: "dice", Seats: 2}, false))
		conn.Unlock()
	}
	testbed.Eventually(t, "both to meet", func() bool { return met.Load() == 2 })
}

//go:build integration

package integration

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

var soakLength = flag.Duration("soak", 4*time.Second, "how long players come and go in TestSoak")

const (
	// An empty room leaves memory once its last clock has run out and it has lingered.
	settling = 3 * time.Minute
	// Pools, caches and the buckets of maps keep a little.
	spareGoroutines, spareHeap = 5, 4 << 20
)

type footprint struct{ goroutines, heap int }

func footprintOf(t *testing.T, node *testbed.Node) footprint {
	t.Helper()
	node.Admin.Get(t, "/debug/pprof/heap?gc=1")
	return footprint{int(node.Admin.Metric(t, "go_goroutines")), int(node.Admin.Metric(t, "go_memstats_heap_alloc_bytes"))}
}

func TestSoak(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	start := func(flags ...string) *testbed.Node {
		return testbed.StartHastyNode(t, testbed.Waits{"linger": 5 * time.Second}, flags...)
	}
	cluster, single := []*testbed.Node{start("--redis", redis.URL()), start("--redis", redis.URL())}, start()
	nodes := append(slices.Clone(cluster), single)
	testbed.Eventually(t, "the nodes' first probe", func() bool { return redis.Says("probe", "KEYS", "*") })
	keysBefore, before := keysOf(t, redis), map[*testbed.Node]footprint{}
	for _, node := range nodes {
		before[node] = footprintOf(t, node)
	}

	config := crowd.Config{Sites: sites(cluster), Tables: 20, Think: 200 * time.Millisecond, Restless: true}
	onCluster := crowd.Start(t, config)
	config.Sites = []testbed.Site{single.Site}
	onSingle := crowd.Start(t, config)
	visits := comeAndGo(t, nodes)
	t.Logf("%d matches played and %d visits broken off", onCluster.Finish(cluster[0].Site).Matches+onSingle.Finish(single.Site).Matches, visits)

	for _, node := range nodes {
		var after footprint
		testbed.Within(t, settling, "the node to be as it began", func() bool {
			outlast(time.Second)
			after = footprintOf(t, node)
			return node.Admin.Metric(t, "parlor_rooms") == 0 &&
				after.goroutines <= before[node].goroutines+spareGoroutines && after.heap <= before[node].heap+spareHeap
		})
		t.Logf("%+v before, %+v after", before[node], after)
	}
	wantKeysBackInTwoDays(t, redis, keysBefore)
}

// wantKeysBackInTwoDays runs out the time of the keys that would expire within two days.
func wantKeysBackInTwoDays(t *testing.T, redis *testbed.Redis, before map[string]time.Duration) {
	t.Helper()
	client, keys := redis.Client(), keysOf(t, redis)
	for key, life := range keys {
		if _, old := before[key]; !old && life != forEver && life <= 48*time.Hour {
			testbed.Must(t, client.PExpire(t.Context(), key, time.Millisecond).Err())
		}
	}
	outlast(2 * time.Second) // A node would renew what it still believes in.

	left := keysOf(t, redis)
	maps.DeleteFunc(left, func(key string, _ time.Duration) bool {
		_, old := before[key]
		return old || keptForGood(key)
	})
	t.Logf("%d keys before, %d after, and %d more than before two days later, records and standings aside", len(before), len(keys), len(left))
	if len(left) > 0 {
		t.Errorf("keys are left over: %.1000s", fmt.Sprint(left))
	}
}

// comeAndGo has visitors start something and vanish, and counts the visits.
func comeAndGo(t *testing.T, nodes []*testbed.Node) int64 {
	t.Helper()
	type request struct {
		kind   string
		fields testbed.Fields
	}
	hello := request{"hello", testbed.Fields{"name": "Kim"}}
	plans := [][]request{
		{hello, {"lobby", nil}, {"queue", testbed.Fields{"game": "rps"}}},
		{hello, {"create", testbed.Fields{"game": "dice", "public": true}}, {"chat", testbed.Fields{"text": "anyone?"}}, {"leave", nil}},
		{hello, {"create", testbed.Fields{"game": "dice", "bots": 1, "clock": 1}}, {"ready", nil}},
		{hello, {"create", testbed.Fields{"game": "treasure", "seats": 1, "clock": 1}}, {"ready", nil}, {"resign", nil}},
		{hello, {"join", testbed.Fields{"room": "K7QW2M"}}},
	}

	ctx, cancel := context.WithTimeout(t.Context(), *soakLength)
	defer cancel()
	var visits atomic.Int64
	var visitors sync.WaitGroup
	for _, node := range slices.Repeat(nodes, 3) {
		visitors.Go(func() {
			for ctx.Err() == nil {
				conn, err := node.Connect(t.Context())
				if err != nil {
					t.Error(err)
					return
				}
				plan := plans[rand.IntN(len(plans))]
				for _, step := range plan[:rand.IntN(len(plan)+1)] {
					_, _ = conn.Post(ctx, step.kind, step.fields) // A visitor doesn't care how it goes.
				}
				outlast(rand.N(300 * time.Millisecond))
				conn.Close()
				visits.Add(1)
			}
		})
	}
	visitors.Wait()
	return visits.Load()
}

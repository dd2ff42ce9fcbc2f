//go:build integration

package integration

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

var (
	chaosLength = flag.Duration("chaos", 20*time.Second, "how long TestChaos goes on breaking things")
	chaosSeed   = flag.Uint64("seed", 0, "the seed of TestChaos's faults; 0 picks one")
	unchecked   = flag.Bool("unchecked", false, "run TestChaos without the check in append.lua, which must fail it")
)

// fault begins when it is called, and gives the way to end it, if it lasts.
type fault struct {
	name  string
	begin func() (end func())
}

// victim is a node or Redis, which has one fault at a time.
type victim struct {
	faults []fault
	end    func()
	until  int // the step at which its fault ends
}

func (v *victim) heal() {
	if v.end != nil {
		v.end()
		v.end = nil
	}
}

func redisVictim(redis *testbed.Redis) *victim {
	return &victim{faults: []fault{
		{"Redis killed", func() func() { redis.Kill(); return redis.Restart }},
		{"Redis frozen", func() func() { redis.Freeze(); return redis.Thaw }},
	}}
}

func nodeVictim(t *testing.T, node *testbed.Node, network *testbed.Relay, redis *victim) *victim {
	// A node does not start without Redis.
	restart := func() { redis.heal(); node.Restart() }
	passing := func(do func()) func() func() { return func() func() { do(); return nil } }
	return &victim{faults: []fault{
		{"node killed", func() func() { node.Kill(); return restart }},
		{"node drained", func() func() { wantEqual(t, "the exit code", node.Stop(), 0); return restart }},
		{"node frozen", func() func() { node.Freeze(); return node.Thaw }},
		{"network frozen", func() func() { network.Freeze(); return network.Thaw }},
		{"network cut", passing(network.Cut)},
		{"network silent", passing(network.Silence)},
		{"subscription cut", passing(network.CutSubscriptions)},
		{"subscription silent", passing(network.SilenceSubscriptions)},
		{"reply lost", passing(func() { network.LoseReplyTo(":journal") })},
	}}
}

func chaosBinary(t *testing.T) string {
	t.Helper()
	if *unchecked {
		const check = "if string.sub(last, 1, 16) ~= after then return 0 end"
		return testbed.PatchedBinary(t, testbed.Path("internal/store/redis/append.lua"), map[string]string{check: ""})
	}
	return testbed.Binary(t)
}

// TestChaos has the machine to itself: it is not parallel.
func TestChaos(t *testing.T) {
	seed := cmp.Or(*chaosSeed, rand.Uint64())
	t.Logf("seed %d", seed)
	// Replaying a long append-only file would make each of Redis's restarts a long outage.
	binary, redis := chaosBinary(t), testbed.StartRedis(t, "--auto-aof-rewrite-min-size", "4mb", "--auto-aof-rewrite-percentage", "25")
	victims := []*victim{redisVictim(redis)}
	var nodes []*testbed.Node
	for range 3 {
		network := testbed.StartRelay(t, redis.Addr)
		node := testbed.StartNodeAs(t, []string{binary}, "--redis", "redis://"+network.Addr)
		nodes, victims = append(nodes, node), append(victims, nodeVictim(t, node, network, victims[0]))
	}
	load := crowd.Start(t, crowd.Config{Sites: sites(nodes), Tables: 200, Think: time.Second, Restless: true, Seed: seed})

	faults := breakThings(victims, rand.New(rand.NewPCG(seed, seed)))

	for _, node := range nodes {
		testbed.Eventually(t, "every node to be ready", node.Ready)
	}
	report := load.Finish(nodes[0].Site)
	total := 0
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		t.Logf("%4d × %s", faults[name], name)
		total += faults[name]
	}
	t.Logf("%d moves in %d matches got through %d faults", report.Moves, report.Matches, total)
}

// breakThings counts the faults that it causes. They overlap, and last up to about 6 s.
func breakThings(victims []*victim, rng *rand.Rand) map[string]int {
	const stepLength, longestFault = 500 * time.Millisecond, 12
	// Redis's faults stop every table, so they get the smallest share of the steps.
	chance := []float64{0.02, 0.1, 0.1, 0.1}
	faults := map[string]int{}
	for step := range int(*chaosLength / stepLength) {
		for i, v := range victims {
			if step >= v.until {
				v.heal()
			}
			if v.end == nil && rng.Float64() < chance[i] {
				f := v.faults[rng.IntN(len(v.faults))]
				v.end, v.until = f.begin(), step+1+rng.IntN(longestFault)
				faults[f.name]++
			}
		}
		outlast(stepLength)
	}
	for _, v := range victims {
		v.heal()
	}
	return faults
}

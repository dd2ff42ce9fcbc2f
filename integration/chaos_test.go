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

const (
	shortestChaos = 20 * time.Second
	stepLength    = 500 * time.Millisecond
	longestFault  = 12 // steps
	arenaThink    = 200 * time.Millisecond
)

var (
	chaosLength = flag.Duration("chaos", shortestChaos, "how long TestChaos goes on breaking things")
	chaosTables = flag.Int("tables", 100, "how many matches TestChaos has at once")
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
	faults      []fault
	longestRest int // steps between two faults

	end   func()
	until int // the step at which its fault ends
}

func (v *victim) heal() {
	if v.end != nil {
		v.end()
		v.end = nil
	}
}

func redisVictim(redis *testbed.Redis) *victim {
	// Redis's faults stop every table, so it has the longest rests.
	return &victim{longestRest: 100, faults: []fault{
		{"Redis killed", func() func() { redis.Kill(); return redis.Restart }},
		{"Redis frozen", func() func() { redis.Freeze(); return redis.Thaw }},
	}}
}

func nodeVictim(t *testing.T, node *testbed.Node, network *testbed.Relay, redis *victim) *victim {
	// A node does not start without Redis.
	restart := func() { redis.heal(); node.Restart() }
	passing := func(do func()) func() func() { return func() func() { do(); return nil } }
	return &victim{longestRest: 12, faults: []fault{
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

// TestChaos is not parallel, since its load would slow the other tests.
func TestChaos(t *testing.T) {
	seed := cmp.Or(*chaosSeed, rand.Uint64())
	t.Logf("seed %d", seed)
	// Replaying a long append-only file would make each of Redis's restarts a long outage.
	binary, redis := chaosBinary(t), testbed.StartRedis(t, "--auto-aof-rewrite-min-size", "4mb", "--auto-aof-rewrite-percentage", "25")
	victims := []*victim{redisVictim(redis)}
	rivals := newRivals(t)
	var nodes []*testbed.Node
	for range 3 {
		network := testbed.StartRelay(t, redis.Addr)
		node := testbed.StartNodeAs(t, []string{binary}, "--redis", "redis://"+network.Addr, "--push-origin", rivals.service.URL)
		nodes, victims = append(nodes, node), append(victims, nodeVictim(t, node, network, victims[0]))
	}
	rivals.gather(nodes[0].Site, 6+int(*chaosLength/(10*time.Second)))
	load := crowd.Start(t, crowd.Config{Sites: sites(nodes), Tables: *chaosTables, Think: time.Second, Restless: true, Chess: true, Histories: true, Seed: seed})
	cup := organize(t, sites(nodes), 9, testbed.Fields{"format": "swiss", "rounds": 5, "wait": 30}).begin(*chaosLength / 100)
	arena := organize(t, sites(nodes), 5, testbed.Fields{"format": "arena", "minutes": 360, "wait": 30}).begin(arenaThink).addLatecomers(4, *chaosLength*3/4, arenaThink)
	club := startClub(t, sites(nodes))
	rivals.start(sites(nodes), *chaosLength)

	faults := breakThings(victims, int(*chaosLength/stepLength), rand.New(rand.NewPCG(seed, seed)))

	for _, node := range nodes {
		testbed.Eventually(t, "every node to be ready", node.Ready)
	}
	arena.stopArena(nodes[0].Site)
	report := load.Finish(nodes[0].Site)
	cup.finish(nodes[0].Site, 5)
	arena.finish(nodes[0].Site, 1)
	arenaMatches := nodes[0].JSON(t, arena.path).Get("rounds.0.#").Int()
	rivals.finish(nodes[0].Site)
	rated := club.finish(nodes[0].Site)
	if *chaosLength >= shortestChaos && (faults["Redis killed"] == 0 || faults["Redis frozen"] == 0) {
		t.Errorf("Redis was not both killed and frozen: %v", faults)
	}
	total := 0
	for _, name := range slices.Sorted(maps.Keys(faults)) {
		t.Logf("%4d × %s", faults[name], name)
		total += faults[name]
	}
	t.Logf("%d moves in %d matches, %d rated matches and %d in an arena got through %d faults", report.Moves, report.Matches, rated, arenaMatches, total)
}

// breakThings counts the faults that it causes. They overlap, and last up to about 6 s.
func breakThings(victims []*victim, steps int, rng *rand.Rand) map[string]int {
	faults, plan := map[string]int{}, planFaults(victims, steps, rng)
	for step := range steps {
		for _, v := range victims {
			if step >= v.until {
				v.heal()
			}
		}
		for _, blow := range plan[step] {
			blow.victim.end, blow.victim.until = blow.begin(), step+blow.steps
			faults[blow.name]++
		}
		outlast(stepLength)
	}
	for _, v := range victims {
		v.heal()
	}
	return faults
}

// blow is a fault that is planned for a victim, and the number of steps that it lasts.
type blow struct {
	fault
	victim *victim
	steps  int
}

// planFaults gives the blows that begin at each step. A victim has each of its
// faults once before it has any again, and those of Redis fit in the shortest run.
func planFaults(victims []*victim, steps int, rng *rand.Rand) map[int][]blow {
	plan := map[int][]blow{}
	for _, v := range victims {
		for step, round := 0, 0; step < steps; round++ {
			for _, i := range rng.Perm(len(v.faults)) {
				rest := v.longestRest
				if round == 0 {
					rest = longestFault
				}
				step += rng.IntN(rest)
				next := blow{v.faults[i], v, 1 + rng.IntN(longestFault)}
				plan[step] = append(plan[step], next)
				step += next.steps
			}
		}
	}
	return plan
}

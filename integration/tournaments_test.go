//go:build integration

package integration

import (
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
)

func TestTournamentGoesOnWithoutItsHostWhileEveryNodeIsKilled(t *testing.T) {
	t.Parallel()
	for store, newStore := range storeFlags {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			flags := newStore(t)
			nodes := []*testbed.Node{testbed.StartNode(t, flags...)}
			if store == "redis" {
				nodes = append(nodes, testbed.StartNode(t, flags...))
			}
			c := organize(t, sites(nodes), 7, testbed.Fields{"format": "swiss", "rounds": 4}).begin(100 * time.Millisecond)
			for round := range 4 {
				node := nodes[round%len(nodes)]
				testbed.Eventually(t, "the next round", func() bool { return node.JSON(t, c.path).Get("round").Int() > int64(round) })
				outlast(time.Duration(round) * 500 * time.Millisecond) // from before the matches to about their end
				node.Restart()
			}
			c.finish(nodes[0].Site, 4)
		})
	}
}

func TestRoomsOfARoundWhoseNodeDiedAreMadeByAnother(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	network := testbed.StartRelay(t, redis.Addr)
	nodes := []*testbed.Node{testbed.StartNode(t, "--redis", "redis://"+network.Addr), testbed.StartNode(t, "--redis", redis.URL())}
	// All enter by the first node. If it were behind, the reply that is lost would be a refusal.
	c := organize(t, sites(nodes[:1]), 4, testbed.Fields{"format": "swiss"})
	c.sites = sites(nodes[1:])

	network.LoseReplyTo(`"phase":"running"`)
	c.host.Begin("begin", c.at)
	testbed.Eventually(t, "the round to be sent", network.Sprung)
	nodes[0].Kill()
	testbed.Eventually(t, "the round to be stored", func() bool { return nodes[1].JSON(t, c.path).Get("phase").Str == "running" })
	wantEqual(t, "the journals", len(redis.Client().Keys(t.Context(), "*:journal").Val()), 1)

	c.play(0).finish(nodes[1].Site, 2)
	wantEqual(t, "the journals at the end", len(redis.Client().Keys(t.Context(), "*:journal").Val()), 1+4)
}

func TestNobodyIsANoShowBecauseOfAnOutage(t *testing.T) {
	t.Parallel()
	const wait = 8 * time.Second
	// Each ends after the wait would have. The players are on the first node, and have not joined their room.
	for name, outage := range map[string]func(*testbed.Redis, []*testbed.Node){
		"their node dies": func(_ *testbed.Redis, nodes []*testbed.Node) {
			outlast(wait / 2)
			nodes[0].Kill()
			outlast(wait/2 + 2*time.Second)
		},
		"every node dies": func(_ *testbed.Redis, nodes []*testbed.Node) {
			nodes[0].Kill()
			nodes[1].Kill()
			outlast(wait)
			nodes[1].Restart()
		},
		"Redis dies": func(redis *testbed.Redis, _ []*testbed.Node) { redis.Kill(); outlast(wait); redis.Restart() },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testbed.StartRedis(t)
			nodes := startNodes(t, 2, redis.URL())
			c := organize(t, sites(nodes[:1]), 2, testbed.Fields{"format": "swiss", "wait": wait.Seconds()})
			c.host.Send("begin", c.at).WantOK()
			c.host.Gets("tournament", "live.#", "1")

			outage(redis, nodes)

			c.sites = sites(nodes[1:])
			c.play(0).finish(nodes[1].Site, 1)
		})
	}
}

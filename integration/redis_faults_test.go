//go:build integration

package integration

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func TestPlayWaitsOutARedisOutage(t *testing.T) {
	t.Parallel()
	for name, outage := range map[string]struct{ begin, end func(*testbed.Redis) }{
		"killed": {func(r *testbed.Redis) { r.Kill() }, (*testbed.Redis).Restart},
		"frozen": {func(r *testbed.Redis) { r.Freeze() }, func(r *testbed.Redis) { r.Thaw() }},
		"full": {
			func(r *testbed.Redis) { r.Do("CONFIG", "SET", "maxmemory", 1) },
			func(r *testbed.Redis) { r.Do("CONFIG", "SET", "maxmemory", 0) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testbed.StartRedis(t)
			nodes := startNodes(t, 2, redis.URL())
			load := startLoad(t, nodes...)
			moving := startTable(t, nodes[0].Site, nodes[1].Site, shortClock).play(2)
			thinking := startTable(t, nodes[0].Site, nodes[1].Site, shortClock).play(1)

			outage.begin(redis)
			wantUnavailable(t, moving)
			for _, node := range nodes {
				testbed.Eventually(t, "/readyz to fail", func() bool { return !node.Ready() })
				wantEqual(t, "/healthz", node.Status("/healthz"), http.StatusOK)
			}
			wantUnavailable(t, moving)
			outlast(shortClock)
			outage.end(redis)
			back := time.Now()

			moving.play(1)
			thinking.play(1)
			promptly(t, "resuming", time.Since(back), 4*time.Second)
			moving.finish(nodes[0].Site)
			thinking.finish(nodes[1].Site)
			testbed.Eventually(t, "/readyz to pass", nodes[0].Ready)
			load.Finish(nodes[0].Site)
		})
	}
}

func TestFullRedisServesRecordsAndIsFreedByKeep(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	first := testbed.StartNode(t, "--redis", redis.URL())
	tb := quickTable(t, first.Site, first.Site)
	tb.finish(first.Site)
	match := tb.ada.Await("the end", testbed.State.Finished).Match
	wantArchive := func(site testbed.Site) {
		t.Helper()
		wantEqual(t, "the record", site.Status("/api/matches/"+match), http.StatusOK)
		wantEqual(t, "Ada's matches", site.JSON(t, "/api/players/"+tb.ada.ID+"/matches").Get("matches.#").Int(), 1)
		wantEqual(t, "the standings", site.JSON(t, "/api/leaderboard?game=dice").Get("players.#").Int(), 2)
	}

	// One swollen record stands for years of them.
	redis.Do("ZADD", "parlor:{index:dates}:lines", 0, "0000000000001  record:old")
	redis.Do("SETRANGE", "parlor:{document:record:old}:data", 12<<20, "}")
	redis.Do("CONFIG", "SET", "maxmemory", 10<<20)
	testbed.Eventually(t, "/readyz to fail", func() bool { return !first.Ready() })
	wantArchive(first.Site)

	second := testbed.Site{URL: "http://" + testbed.FreeAddr(t)}
	serve := []string{testbed.Binary(t), "--redis", redis.URL(), "--addr", strings.TrimPrefix(second.URL, "http://")}
	started := testbed.Start(t, serve...)
	testbed.Eventually(t, "a node to start", func() bool { return second.Status("/healthz") == http.StatusOK })
	wantArchive(second)
	wantText(t, started.Output(), "Redis is full", "--keep")
	started.Stop()

	pruning := testbed.StartNode(t, "--redis", redis.URL(), "--keep", "2s")
	testbed.Eventually(t, "the standings to go", func() bool {
		return first.JSON(t, "/api/leaderboard?game=dice").Get("players.#").Int() == 0
	})
	testbed.Eventually(t, "/readyz to pass", first.Ready)
	startTable(t, first.Site, pruning.Site, 0).play(2)
}

func wantUnavailable(t *testing.T, tb *table) {
	t.Helper()
	asked := time.Now()
	tb.begin()().WantError("unavailable")
	promptly(t, "answering unavailable", time.Since(asked), 3*time.Second)
}

func TestViewersCatchUpAfterASubscriptionIsLost(t *testing.T) {
	t.Parallel()
	for name, lose := range map[string]func(*testbed.Relay){
		"cut":                     (*testbed.Relay).CutSubscriptions,
		"silent":                  (*testbed.Relay).SilenceSubscriptions,
		"every connection silent": (*testbed.Relay).Silence,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			redis := testbed.StartRedis(t)
			network := testbed.StartRelay(t, redis.Addr)
			near, far := testbed.StartNode(t, "--redis", redis.URL()), testbed.StartNode(t, "--redis", "redis://"+network.Addr)
			load := startLoad(t, near, far)
			tb := startTable(t, near.Site, near.Site, 0)
			sam := tb.spectator(far.Site)

			lose(network)
			lost := time.Now()
			tb.play(3).wantSeenBy(sam)
			promptly(t, "catching up", time.Since(lost), 5*time.Second)

			tb.finish(near.Site)
			tb.wantSeenBy(sam)
			load.AwaitMoves(crowd.Everyone)
			load.Finish(near.Site)
		})
	}
}

//go:build integration

package integration

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/parlor/parlor/internal/testbed"
	"github.com/parlor/parlor/internal/testbed/crowd"
)

func TestRoomsGoOnWholeWhenRedisComesBackEmpty(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 3, redis.URL())
	load := startLoad(t, nodes...)
	tb := startTable(t, nodes[0].Site, nodes[1].Site, time.Minute).play(4)

	redis.RestartEmpty()
	back := time.Now()
	load.ExcuseRecords()

	tb.play(1)
	promptly(t, "resuming", time.Since(back), 5*time.Second)
	// A node that never held the room has only Redis to go by.
	tb.returnTo(nodes[2].Site).finish(nodes[2].Site)
	load.AwaitMoves(crowd.Everyone)
	load.Finish(nodes[0].Site)
}

func TestRoomsGoOnWholeAfterAFailoverThatLosesWrites(t *testing.T) {
	t.Parallel()
	sentinel := testbed.StartSentinel(t)
	nodes := startNodes(t, 3, sentinel.URL())
	load := startLoad(t, nodes...)
	behind := startTable(t, nodes[0].Site, nodes[1].Site, 0).play(2)

	sentinel.Replication.Silence()
	behind.play(3)
	unknown := startTable(t, nodes[0].Site, nodes[1].Site, 0).play(3)
	if strings.Contains(sentinel.Replica.Do("KEYS", "*"), unknown.room) {
		t.Fatal("the replica has lost nothing")
	}
	sentinel.FailOver()
	promoted := time.Now()
	load.ExcuseRecords()

	behind.play(1)
	promptly(t, "resuming after the promotion", time.Since(promoted), 5*time.Second)
	behind.returnTo(nodes[2].Site).finish(nodes[2].Site)
	unknown.returnTo(nodes[2].Site).finish(nodes[2].Site)
	load.AwaitMoves(crowd.Everyone)
	load.Finish(nodes[0].Site)
}

func TestMasterThatWakesAfterAFailoverIsIgnored(t *testing.T) {
	t.Parallel()
	sentinel := testbed.StartSentinel(t)
	nodes := startNodes(t, 2, sentinel.URL())
	load := startLoad(t, nodes...)
	tb := startTable(t, nodes[0].Site, nodes[1].Site, 0).play(2)

	sentinel.Master.Freeze()
	wantUnavailable(t, tb)
	sentinel.AwaitPromotion()
	sentinel.Master.Thaw()
	load.ExcuseRecords()

	tb.play(4)
	newcomer := testbed.StartNode(t, "--redis", sentinel.URL())
	tb.returnTo(newcomer.Site).finish(newcomer.Site)
	load.AwaitMoves(crowd.Everyone)
	load.Finish(newcomer.Site)
}

func TestRoomsGoOnWholeAfterAShardsFailover(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t, "--cluster-node-timeout", "2000")
	nodes := startNodes(t, 2, cluster.URL())
	shard := shardWhere(cluster, true)
	replica := cluster.AddReplica(shard)
	load := startLoad(t, nodes...)

	shard.Kill()
	load.ExcuseRecords()
	testbed.Eventually(t, "the replica's promotion", func() bool { return replica.Says("master", "ROLE") })
	promoted := time.Now()

	load.AwaitMoves(crowd.Everyone)
	testbed.Eventually(t, "/readyz to pass", nodes[0].Ready)
	promptly(t, "resuming after the promotion", time.Since(promoted), 5*time.Second)
	quickTable(t, nodes[0].Site, nodes[1].Site).finish(nodes[1].Site)
	load.Finish(nodes[0].Site)
}

func TestForkEndsTheRoomOnBothBranches(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	nodes := startNodes(t, 2, redis.URL())
	first := startTable(t, nodes[0].Site, nodes[0].Site, 0).play(2)
	match := first.ada.State().Match
	earlier, second := t.TempDir(), *first
	testbed.Must(t, os.CopyFS(earlier, os.DirFS(redis.Dir)))
	first.play(3)

	// The only node that could restore the lost moves sleeps while play goes on without them.
	nodes[0].Freeze()
	redis.Dir = earlier
	redis.Restart()
	second.returnTo(nodes[1].Site).play(1)
	nodes[0].Thaw()

	for _, player := range []*testbed.Client{first.ada, first.lin, second.ada, second.lin} {
		wantEqual(t, "why "+player.Name+" is out", player.Next("left").Get("reason").Str, "failed")
	}
	for _, node := range append(nodes, testbed.StartNode(t, "--redis", redis.URL())) {
		first.ada.Again(node.Site).Insist("join", testbed.Fields{"room": first.room}).WantError("room_not_found")
		wantEqual(t, "the record's status", node.Status("/api/matches/"+match), http.StatusNotFound)
	}
}

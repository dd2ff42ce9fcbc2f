//go:build integration

package integration

import (
	"net"
	"strconv"
	"strings"
	"testing"

	"github.com/parlor/parlor/internal/testbed"
)

func awaitLog(t *testing.T, node *testbed.Node, level, text string) {
	t.Helper()
	testbed.Eventually(t, "the log to say "+text, func() bool {
		for line := range strings.Lines(node.Output()) {
			if strings.Contains(line, `"level":"`+level+`"`) && strings.Contains(line, text) {
				return true
			}
		}
		return false
	})
}

func wantQuietLog(t *testing.T, node *testbed.Node) {
	t.Helper()
	if log := node.Output(); strings.Contains(log, `"warn"`) || strings.Contains(log, `"error"`) {
		t.Errorf("the log complains:\n%s", log)
	}
}

func TestRedisThatMayForgetIsRefusedUnlessAllowed(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	testbed.StartNode(t, "--data", data).Stop()
	for remedy, settings := range map[string][]string{
		"appendonly yes":              {"--appendonly", "no"},
		"maxmemory-policy noeviction": {"--maxmemory", "1gb", "--maxmemory-policy", "volatile-lru"},
	} {
		redis := testbed.StartRedis(t, settings...)
		wantRefusal(t, []string{"--redis", redis.URL()}, remedy, "--redis-may-forget")
		copying := testbed.Start(t, testbed.Binary(t), "copy", "--data", data, "--redis", redis.URL())
		wantEqual(t, "the exit code of copy", copying.ExitCode(), 1)
		wantText(t, copying.Output(), remedy, "--redis-may-forget")
		wantEqual(t, "the keys", redis.Do("KEYS", "*"), "[]")

		copying = testbed.Start(t, testbed.Binary(t), "copy", "--data", data, "--redis", redis.URL(), "--redis-may-forget")
		wantEqual(t, "the exit code of copy", copying.ExitCode(), 0)
		node := testbed.StartNode(t, "--redis", redis.URL(), "--redis-may-forget")
		awaitLog(t, node, "warn", remedy)
		startTable(t, node.Site, node.Site, 0).finish(node.Site)
		wantRefusal(t, []string{"--redis", redis.URL()}, remedy)
	}
}

func TestOneShardThatMayForgetIsRefused(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t)
	cluster.Shards[1].Do("CONFIG", "SET", "appendonly", "no")
	cluster.AddReplica(cluster.Shards[0])
	wantRefusal(t, []string{"--redis", cluster.URL()}, "appendonly yes")
}

func TestRedisThatHasOnlyLostItsReplicaIsAnErrorAndNoRefusal(t *testing.T) {
	t.Parallel()
	master := testbed.StartRedis(t, "--appendonly", "no")
	host, port, _ := net.SplitHostPort(master.Addr)
	replica := testbed.StartRedis(t, "--appendonly", "no", "--replicaof", host, port)
	testbed.Eventually(t, "the replica to catch up", func() bool { return replica.Says("master_link_status:up", "INFO", "replication") })
	first := testbed.StartNode(t, "--redis", master.URL())
	wantQuietLog(t, first)
	testbed.Eventually(t, "the replica to have the mark", func() bool { return replica.Says("replicated", "KEYS", "*") })

	replica.Do("REPLICAOF", "NO", "ONE")

	awaitLog(t, first, "error", "replica")
	awaitLog(t, testbed.StartNode(t, "--redis", replica.URL()), "error", "replica")
	replica.Do("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
	wantRefusal(t, []string{"--redis", replica.URL()}, "noeviction")
}

func TestRedisThatHasLostItsAppendOnlyFileIsRefused(t *testing.T) {
	t.Parallel()
	redis := testbed.StartRedis(t)
	wantQuietLog(t, testbed.StartNode(t, "--redis", redis.URL()))
	redis.Do("CONFIG", "SET", "appendonly", "no")
	wantRefusal(t, []string{"--redis", redis.URL()}, "appendonly yes")
}

func TestRedisWhosePublishIsShardedIsRefused(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t,
		"--rename-command", "publish", "", "--rename-command", "spublish", "publish",
		"--rename-command", "subscribe", "", "--rename-command", "ssubscribe", "subscribe")
	wantRefusal(t, []string{"--redis", cluster.URL()}, "PUBLISH is not sharded")
}

func TestNodeWarnsWellBeforeRedisIsFull(t *testing.T) {
	t.Parallel()
	cluster := testbed.StartCluster(t, "--maxmemory", "40mb")
	node := testbed.StartNode(t, "--redis", cluster.URL())
	if share := node.Admin.Metric(t, "parlor_store_used_ratio"); share <= 0 || share > 0.5 {
		t.Errorf("an empty Redis is %v full", share)
	}
	wantQuietLog(t, node)

	shard := cluster.Shards[1]
	shard.Do("SETRANGE", "{c}ballast", 20<<20, "x") // a key of the second shard
	used, err := strconv.Atoi(shard.Client().InfoMap(t.Context(), "memory").Item("Memory", "used_memory"))
	testbed.Must(t, err)
	shard.Do("CONFIG", "SET", "maxmemory", used*100/85)

	awaitLog(t, node, "warn", "filling up")
	if share := node.Admin.Metric(t, "parlor_store_used_ratio"); share < 0.8 || share >= 1 {
		t.Errorf("a shard that is nearly full is %v full", share)
	}
	startTable(t, node.Site, node.Site, 0).finish(node.Site)
}
